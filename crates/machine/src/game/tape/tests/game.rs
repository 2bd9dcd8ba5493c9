//! A game that has a word of every shape.

use std::cell::RefCell;
use std::panic::resume_unwind;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Game, Message, MessagePart, Shared, Value, Words, value};

#[derive(Clone, Default)]
pub struct Arena {
    pub levels: [f32; 3],
    pub foe: Option<Entity>,
    pub weapon: Weapon,
    pub place: Option<[f32; 2]>,
    pub squad: Shared,
    pub is_fragile: bool,
}

impl Game for Arena {
    type Me<'a> = Self;

    fn shared(me: &Self) -> Option<&Shared> {
        Some(&me.squad)
    }

    fn place(me: &Self) -> Option<[f32; 2]> {
        me.place
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Entity(pub u64);

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weapon {
    #[default]
    Knife,
    Rifle,
}

/// It is too large to pack, and has a `null` in its JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Orders {
    text: String,
    until: Option<f32>,
}

/// A type that no memory can keep.
#[derive(Clone)]
struct Scan(f32);

impl Value<Arena> for Scan {
    const NAME: &'static str = "scan";
    const ABOUT: &'static str = "What a radar sees.";
}

value!(Arena, Entity, "entity" / "entities", "A fighter.");
value!(Arena, Vec3, "place" / "places", "A place.");
value!(Arena, Weapon, "weapon", "Something to fight with.");
value!(Arena, Orders, "orders", "What it has been told.");
pub const ORIGIN: MessagePart<Vec3> = MessagePart::new("origin");

/// What this thread's words have been asked.
#[derive(Default)]
pub struct Calls {
    /// What each action was handed, as an explanation would say it.
    pub actions: Vec<String>,
    /// Each sense with how many actions came before it, and each function.
    pub questions: Vec<String>,
    /// If there are any, a word refuses every other question.
    pub allowed: Option<Vec<String>>,
}

thread_local! {
    pub static CALLS: RefCell<Calls> = RefCell::default();
}

fn works_out<T>(question: String, answer: T) -> T {
    let is_refused = CALLS.with_borrow_mut(|calls| {
        calls.questions.push(question.clone());
        calls.allowed.as_ref().is_some_and(|allowed| !allowed.contains(&question))
    });
    if is_refused { resume_unwind(Box::new(())) } else { answer }
}

fn senses<T>(question: impl std::fmt::Debug, answer: T) -> T {
    works_out(format!("{question:?} after {}", CALLS.with_borrow(|calls| calls.actions.len())), answer)
}

fn acts(arguments: impl ToString) {
    CALLS.with_borrow_mut(|calls| calls.actions.push(arguments.to_string()));
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap().replace("null", "none")
}

pub fn words() -> Words<Arena> {
    let place_of = |me: &Arena, Entity(id)| (id % 3 > 0).then(|| Vec3::new(me.levels[1], 0.0, id as f32));
    let orders = |me: &Arena| Orders { text: "hold".to_owned(), until: Some(me.levels[2]).filter(|&it| it > 0.0) };
    Words::<Arena>::standard()
        .sense("level(number)", "A gauge.", |me: &Arena, number: u8| senses(number, me.levels[usize::from(number % 3)]))
        .sense("clamped(number)", "It slips.", |_: &Arena, number: u8| senses(("clamped", number), number))
        .sense("ratio()", "It may be NaN.", |me: &Arena| senses("ratio", me.levels[1].floor() / me.levels[2].floor()))
        .sense("is_wet()", "A flag.", |me: &Arena| senses("wet", me.levels[1] > 2.0))
        .sense("foe()", "Its foe.", |me: &Arena| senses("foe", me.foe))
        .sense("is_near(entity)", "A flag.", |me: &Arena, it: Entity| senses(("near", it), me.levels[0] < it.0 as f32))
        .sense("entity.place", "Where it is.", move |me: &Arena, it: Entity| senses(it, place_of(me, it)))
        .sense("weapon()", "What it holds.", |me: &Arena| senses("weapon", me.weapon))
        .sense("foes()", "A list.", |me: &Arena| senses("foes", Vec::from_iter(me.foe.into_iter().chain([Entity(4)]))))
        .sense("mood()", "Some text.", |me: &Arena| senses("mood", if me.levels[2] > 1.0 { "calm" } else { "wild" }))
        .sense("orders()", "A large value.", move |me: &Arena| senses("orders", orders(me)))
        .sense("scan()", "A hidden value.", |me: &Arena| senses("scan", Scan(me.levels[0])))
        .sense("scan.count", "What is in it.", |_: &Arena, scan: Scan| senses("count", scan.0))
        .function("vec3(x, y, z)", "A place.", |x: f32, y: f32, z: f32| works_out(json([x, y, z]), Vec3::new(x, y, z)))
        .function("a + b", "The sum.", |a: Vec3, b: Vec3| works_out(json([a, b]), a + b))
        .function("place.x", "A coordinate.", |place: Vec3| works_out(format!("x of {place}"), place.x))
        .function("message.origin", "A part.", |it: Message| {
            works_out(format!("origin of {}", it.name), it.get(ORIGIN))
        })
        .function("message.with_origin(place)", "It has that part.", |it: Message, place: Vec3| it.with(ORIGIN, place))
        .action("bump(amount)", "Raises the first gauge.", |me: &mut Arena, amount: f32| {
            assert!(!me.is_fragile, "it breaks");
            me.levels[0] = (me.levels[0] + amount) % 5.0;
            acts(amount);
        })
        .action("aim(place)", "Aims.", |_: &mut Arena, place: Vec3| acts(json(place)))
        .action("mark(entity)", "Takes none too.", |_: &mut Arena, it: Option<Entity>| acts(json(it)))
        .action("tell(message)", "Sends.", |_: &mut Arena, _: Message| acts("…"))
        .action("wield(weapon)", "Changes weapon.", |me: &mut Arena, weapon: Weapon| {
            me.weapon = weapon;
            acts(json(weapon));
        })
}

pub const ACTIONS: [&str; 5] = ["bump(", "aim(", "mark(", "tell(", "wield("];
