//! A duel in the terminal, on `hecs`. Reach the `$` at the right-hand edge before the grunts shoot you down.
//!
//! Type `w`, `a`, `s` or `d` and Enter to walk that way, or just Enter to stop. Each grunt has two brains: `legs.toml`
//! and `gun.toml`. Edit those as it runs. Below the field, the first grunt says why it does what it does.
//!
//! With `--tape FILE`, the player walks by itself for 30 seconds, and the grunts' brains are recorded for `antnest FILE`.

use std::fs::File;
use std::time::{Duration, Instant};

use antnest_machine::{Brain, Error, Game, Machine, Message, Recorder, Vec2, Words, value, vec2};
use hecs::{Entity, World};

const FIELD: Vec2 = vec2(40.0, 11.0);
const POSTS: [Vec2; 2] = [vec2(30.0, 2.0), vec2(36.0, 9.0)];
const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/duel");
const FILES: [&str; 2] = ["legs.toml", "gun.toml"];

struct Place(Vec2);
struct Health(u32);
struct Ammo(u32);
/// A grunt's two brains: the first for its legs, and the second for its gun.
struct Brains([Brain; 2]);

/// One grunt in its turn, which is what the words are handed.
struct Grunt<'a> {
    world: &'a World,
    id: Entity,
    seconds: f32,
    for_legs: Vec<Message>,
}

struct Duel;

impl Game for Duel {
    type Me<'a> = Grunt<'a>;

    fn place(me: &Grunt) -> Option<[f32; 2]> {
        me.place_of(me.id).map(Vec2::into)
    }
}

value!(Duel, Entity, "fighter", "The player or a grunt.");

fn words() -> Words<Duel> {
    Words::<Duel>::standard()
        .sense("place()", "Where it is.", |me: &Grunt| me.place_of(me.id))
        .sense("fighter.place", "Where a fighter is.", |me: &Grunt, fighter: Entity| me.place_of(fighter))
        .sense("nearest_foe(range)", "The nearest foe within a range, or none.", |me: &Grunt, range: f32| me.foe(range))
        .sense("ammo()", "Rounds left in its gun.", |me: &Grunt| me.world.get::<&Ammo>(me.id).ok().map(|it| it.0))
        .action("walk_to(point, speed)", "Takes a step.", |me: &mut Grunt, to: Vec2, speed: f32| me.walk_to(to, speed))
        .action("shoot(fighter)", "Spends a round, and hits.", |me: &mut Grunt, fighter: Entity| me.shoot(fighter))
        .action("load()", "Fills its gun.", |me: &mut Grunt| me.change(me.id, |ammo: &mut Ammo| ammo.0 = 3))
        .action("tell_legs(message)", "Tells its other brain.", |me: &mut Grunt, it: Message| me.for_legs.push(it))
}

impl<'a> Grunt<'a> {
    fn new(world: &'a World, id: Entity, seconds: f32) -> Self {
        Self { world, id, seconds, for_legs: Vec::new() }
    }

    fn place_of(&self, fighter: Entity) -> Option<Vec2> {
        Some(self.world.get::<&Place>(fighter).ok()?.0)
    }

    fn foe(&self, range: f32) -> Option<Entity> {
        let here = self.place_of(self.id)?;
        let mut foes = self.world.query::<(Entity, &Place)>().with::<&Health>();
        let distances = foes.iter().map(|(foe, place)| (foe, place.0.distance(here)));
        distances.filter(|it| it.1 < range).min_by(|one, other| one.1.total_cmp(&other.1)).map(|it| it.0)
    }

    fn walk_to(&self, point: Vec2, speed: f32) {
        self.change(self.id, |place: &mut Place| place.0 = place.0.move_towards(point, speed * self.seconds));
    }

    fn shoot(&self, fighter: Entity) {
        self.change(self.id, |ammo: &mut Ammo| ammo.0 = ammo.0.saturating_sub(1));
        self.change(fighter, |health: &mut Health| health.0 = health.0.saturating_sub(1));
    }

    fn change<T: hecs::Component>(&self, id: Entity, change: impl FnOnce(&mut T)) {
        if let Ok(mut component) = self.world.get::<&mut T>(id) {
            change(&mut component);
        }
    }
}

fn add_grunt(world: &mut World, machines: &[Machine<Duel>; 2], at: Vec2) -> Entity {
    let id = world.spawn((Place(at), Ammo(3)));
    let brains = machines.each_ref().map(|machine| machine.start(&mut Grunt::new(world, id, 0.0), id.id().into()));
    world.insert_one(id, Brains(brains)).expect("it has just been spawned");
    id
}

fn think(world: &World, [legs, gun]: &[Machine<Duel>; 2], seconds: f32) {
    for (id, Brains([legs_brain, gun_brain])) in world.query::<(Entity, &mut Brains)>().iter() {
        let mut me = Grunt::new(world, id, seconds);
        legs.tick(legs_brain, &mut me, seconds);
        gun.tick(gun_brain, &mut me, seconds);
        for message in me.for_legs {
            legs_brain.send(message);
        }
    }
}

fn draw(world: &World) {
    let mut rows = vec![[vec!['.'; FIELD.x as usize], vec!['$']].concat(); FIELD.y as usize + 1];
    for (place, health) in world.query::<(&Place, Option<&Health>)>().iter() {
        let cell = place.0.clamp(Vec2::ZERO, FIELD).round();
        rows[cell.y as usize][cell.x as usize] = if health.is_some() { '@' } else { 'g' };
    }
    println!("\x1b[H\x1b[J{}", Vec::from_iter(rows.iter().map(String::from_iter)).join("\n"));
}

fn read(file: &str) -> String {
    std::fs::read_to_string(format!("{FOLDER}/{file}")).unwrap_or_default()
}

fn load() -> Result<[Machine<Duel>; 2], Error> {
    let [legs, gun] = FILES.map(|file| Machine::parse(file, &read(file), &words()));
    Ok([legs?, gun?])
}

fn main() -> Result<(), Error> {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [] => play(),
        [flag, path] if flag == "--tape" => {
            record(Recorder::new(File::create(path).map_err(|why| Error::writing(path.as_ref(), why))?))
        }
        _ => Err(Error::input("those arguments are not the duel's", "give none, or `--tape FILE`")),
    }
}

/// Plays at once, with a player who can't be shot down, and who walks up to the grunts and away again.
fn record(recorder: Recorder) -> Result<(), Error> {
    const FRAME: f32 = 1.0 / 60.0;
    let machines = load()?;
    let mut world = World::new();
    let player = world.spawn((Place(Vec2::ZERO), Health(u32::MAX)));
    let mut ids = 1..;
    for at in POSTS {
        let grunt = add_grunt(&mut world, &machines, at);
        let Brains(brains) = world.query_one_mut::<&mut Brains>(grunt).expect("it has just been spawned");
        for ((brain, label), id) in brains.iter_mut().zip(["legs", "gun"]).zip(&mut ids) {
            recorder.follow(brain, id, label);
        }
    }
    for frame in 0..1800 {
        let angle = frame as f32 * FRAME * 0.45;
        let place = world.query_one_mut::<&mut Place>(player).expect("the player stays");
        place.0 = vec2(15.0 - 14.0 * angle.cos(), 5.5 + 4.0 * angle.sin());
        recorder.advance(FRAME);
        think(&world, &machines, FRAME);
    }
    recorder.finish()
}

fn play() -> Result<(), Error> {
    let mut machines = load()?;
    let mut texts = FILES.map(read);
    let mut mistakes = [None, None];
    let mut world = World::new();
    let player = world.spawn((Place(vec2(1.0, 5.0)), Health(8)));
    let grunts = POSTS.map(|at| add_grunt(&mut world, &machines, at));

    let (typed, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || std::io::stdin().lines().map_while(Result::ok).try_for_each(|line| typed.send(line)));
    let mut way = Vec2::ZERO;
    let mut last_frame = Instant::now();
    loop {
        std::thread::sleep(Duration::from_millis(50));
        let seconds = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32();
        for (number, text) in FILES.map(read).into_iter().enumerate() {
            if text != texts[number] {
                mistakes[number] = machines[number].reload(&text).err();
                texts[number] = text;
            }
        }
        for line in lines.try_iter() {
            let held = |key| f32::from(line.contains(key));
            way = vec2(held('d') - held('a'), held('s') - held('w')).normalize_or_zero();
        }
        think(&world, &machines, seconds);
        draw(&world);

        let (place, health) = world.query_one_mut::<(&mut Place, &Health)>(player).expect("the player stays");
        place.0 = (place.0 + way * 5.0 * seconds).clamp(Vec2::ZERO, FIELD);
        if health.0 == 0 || place.0.x == FIELD.x {
            println!("{}", if health.0 == 0 { "You were shot down." } else { "You made it!" });
            return Ok(());
        }
        println!("Health {}. Type w, a, s or d, and Enter.", health.0);
        let brains = world.get::<&Brains>(grunts[0]).expect("the grunts stay");
        for (machine, brain) in machines.iter().zip(&brains.0) {
            println!("\n{}", machine.explain(brain, &Grunt::new(&world, grunts[0], 0.0)));
        }
        for mistake in mistakes.iter().flatten() {
            println!("\n{mistake}");
        }
    }
}

#[cfg(test)]
mod tests;
