//! The crate as a 3-D shooter uses it: with types of its own, squads, saves and reloads.

mod constants;
mod kinds;
mod messages;
mod reloads;
mod squads;
mod ticks;
mod trials;
mod values;

use antnest_machine::{Brain, Game, Machine, MessagePart, Shared, Step, Words, value};
use glam::Vec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Entity(u64);

const PLAYER: Entity = Entity(1 << 32 | 7);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Weapon {
    Knife,
    Rifle,
}

#[derive(Default)]
struct Enemy {
    at: Vec3,
    foe: Option<Entity>,
    serial: u64,
    squad: Option<Shared>,
    /// What its actions have been handed.
    log: Vec<String>,
}

impl Game for Enemy {
    type Me<'a> = Enemy;

    fn shared<'x>(me: &'x Self::Me<'_>) -> Option<&'x Shared> {
        me.squad.as_ref()
    }
}

value!(Enemy, Entity, "entity" / "entities", "A player or an enemy.");
value!(Enemy, Vec3, "place" / "places", "A place in the level.");
value!(Enemy, Weapon, "weapon", "Something to fight with.");

const ATTACKER: MessagePart<Entity> = MessagePart::new("attacker");
const ORIGIN: MessagePart<Vec3> = MessagePart::new("origin");

fn words() -> Words<Enemy> {
    Words::<Enemy>::standard()
        .sense("here()", "Where it is.", |me: &Enemy| me.at)
        .sense("foe()", "Whom it sees.", |me: &Enemy| me.foe)
        .sense("serial()", "A large integer.", |me: &Enemy| me.serial)
        .sense("alive(entity)", "Holds if that lives.", |_: &Enemy, _: Entity| true)
        .sense("is_clear(place)", "Holds if nothing is there.", |_: &Enemy, _: Vec3| true)
        .function("a + b", "The sum.", |a: Vec3, b: Vec3| a + b)
        .function("-a", "The opposite.", |a: Vec3| -a)
        .function("place.y", "Its height.", |place: Vec3| place.y)
        .action("go_to(place)", "Moves there.", |me: &mut Enemy, place: Vec3| me.at = place)
        .action("shoot(entity)", "Fires.", |me: &mut Enemy, at: Entity| me.log.push(format!("{at:?}")))
        .action("wield(weapon)", "Arms it.", |me: &mut Enemy, weapon: Weapon| me.log.push(format!("{weapon:?}")))
        .action("say(text)", "Speaks.", |me: &mut Enemy, text: &'static str| me.log.push(text.to_owned()))
        .action("count(number)", "Counts.", |me: &mut Enemy, number: u64| me.log.push(number.to_string()))
        .action("crash()", "Panics.", |_: &mut Enemy| panic!("the game has a bug"))
        .message_part(ATTACKER, "Who made the hit.")
        .message_part(ORIGIN, "Where it came from.")
}

fn parse(text: &str) -> Machine<Enemy> {
    Machine::parse("enemy.toml", text, &words()).unwrap()
}

fn refusal(text: &str) -> String {
    Machine::parse("enemy.toml", text, &words()).unwrap_err().to_string()
}

/// One enemy, with its machine and its brain.
struct Played {
    machine: Machine<Enemy>,
    brain: Brain,
    me: Enemy,
}

impl Played {
    fn new(text: &str) -> Self {
        Self::by(Enemy::default(), text)
    }

    fn by(mut me: Enemy, text: &str) -> Self {
        let machine = parse(text);
        Self { brain: machine.start(&mut me, 1), machine, me }
    }

    fn tick(&mut self) -> Option<Step> {
        self.machine.tick(&mut self.brain, &mut self.me, 0.25)
    }

    fn recall<T: serde::de::DeserializeOwned>(&self, name: &str) -> T {
        self.machine.recall(&self.brain, name).unwrap()
    }

    /// Saves the brain and reads it back, in a format that has names and then in one that has none.
    fn save_and_load(&mut self) {
        let from_json: Brain = serde_json::from_str(&serde_json::to_string(&self.brain).unwrap()).unwrap();
        let loaded: Brain = rmp_serde::from_slice(&rmp_serde::to_vec(&from_json).unwrap()).unwrap();
        assert_eq!(loaded, self.brain);
        self.brain = loaded;
    }

    fn slip(&self) -> &'static str {
        self.brain.slip().unwrap_or_default()
    }
}
