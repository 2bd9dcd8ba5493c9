//! Taking a machine home with `antnest machine --for-game`.

use antnest::{Catalogue, Scenario};
use antnest_machine::{Game, Machine, Vec2, Words, value, vec2};
use serde::{Deserialize, Serialize};

use crate::support::{Folder, repository};

const FRAME: f32 = 1.0 / 30.0;

/// The lesson `calm-the-guard` as a game of its own: a guard, and an intruder that stands still.
struct Yard {
    guard: Vec2,
    goal: Vec2,
    speed: f32,
    intruder: Vec2,
}

impl Game for Yard {
    type Me<'a> = Yard;
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Who {
    Intruder,
}

#[derive(Clone, Serialize, Deserialize)]
struct Search {
    range: f32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Intruder;

value!(Yard, Who, "who", "A side.");
value!(Yard, Search, "search", "A search.");
value!(Yard, Intruder, "entity", "The intruder.");

fn words() -> Words<Yard> {
    let finds = |me: &Yard, search: Search| me.guard.distance(me.intruder) < search.range;
    Words::<Yard>::standard()
        .sense("is_within(range, point)", "", |me: &Yard, range: f32, point: Vec2| me.guard.distance(point) < range)
        .function("look_for(who, range)", "", |_: Who, range: f32| Search { range })
        .sense("search.any()", "", finds)
        .sense("search.nearest()", "", move |me: &Yard, search: Search| finds(me, search).then_some(Intruder))
        .action("walk_at(speed)", "", |me: &mut Yard, speed: f32| me.speed = speed)
        .action("head_for(point)", "", |me: &mut Yard, point: Vec2| me.goal = point)
        .action("follow(entity)", "", |me: &mut Yard, _: Intruder| me.goal = me.intruder)
        .sense("location()", "", |me: &Yard| me.guard)
}

#[test]
fn a_lesson_s_answer_takes_the_same_steps_in_a_game_that_supplies_the_listed_words() {
    let folder = Folder::new();
    folder.write(
        "answer.toml",
        std::fs::read(repository().join("resources/lessons/calm-the-guard.answer.toml")).unwrap(),
    );
    let text = folder.ok("machine guard answer.toml --for-game");

    let listed = text.lines().filter(|line| line.contains(" -> ")).map(|line| line.trim_start_matches(['#', ' ']));
    let standard = Words::<Yard>::standard().iter().count();
    let words = words();
    let supplied = words.iter().skip(standard).map(|word| {
        let takes = String::from_iter(word.takes.iter().map(|kind| format!(" {},", kind.name())));
        format!("{}:{} -> {}", word.usage, takes.trim_end_matches(','), word.gives.name())
    });
    assert_eq!(Vec::from_iter(listed), Vec::from_iter(supplied));
    for said in ["Holds if it is strictly within a range", "#   search: ", "`side`, `radius`, `look`, `senses`"] {
        assert!(text.contains(said), "{said} is not in {text}");
    }

    let mut world = Scenario::open(folder.path("answer.toml"), &Catalogue::builtin()).unwrap().build(1).unwrap();
    let machine = Machine::parse("guard.toml", &text, &words).unwrap();
    let post = vec2(120.0, 120.0);
    let mut yard = Yard { guard: post, goal: post, speed: 0.0, intruder: vec2(275.0, 120.0) };
    let mut brain = machine.start(&mut yard, 1);
    let mut in_the_ant_world = Vec::new();
    let mut in_the_game = Vec::new();
    for tick in 0..900 {
        world.process();
        in_the_ant_world.extend(world.transitions().map(|step| (tick, step.from, step.to, step.reason)));
        in_the_game
            .extend(machine.tick(&mut brain, &mut yard, FRAME).map(|step| (tick, step.from, step.to, step.reason)));
        yard.guard = yard.guard.move_towards(yard.goal, yard.speed * FRAME);
    }
    assert!(in_the_game.len() > 20);
    assert_eq!(in_the_game, in_the_ant_world);
}

#[test]
fn an_heir_goes_home_whole_with_its_scenario_s_values_and_its_text_as_text() {
    let folder = Folder::new();
    folder.write(
        "a.toml",
        r#"cub.patience = 7
        [species.bear]
        start = "a\"b"
        constants.patience = 2
        shared.seen = "entities"
        states."a\"b" = { about = "One\n# two", look = { like = "ant" }, think = "seen.clear()" }
        [species.cub]
        extends = "bear""#,
    );
    let text = folder.ok("machine cub a.toml --for-game");
    for said in ["`states.a\"b.look`", "\"entity\" / \"entities\"", "#   entity: ", "`Shared`"] {
        assert!(text.contains(said), "{said} is not in {text}");
    }

    struct Forest;
    impl Game for Forest {
        type Me<'a> = Forest;
    }
    value!(Forest, Intruder, "entity" / "entities", "An animal.");
    let machine = Machine::parse("cub.toml", &text, &Words::<Forest>::standard().with_type::<Intruder>()).unwrap();
    assert_eq!(machine.constant::<u32>("patience").unwrap(), 7);
    assert_eq!(machine.start(&mut Forest, 1).state(), "a\"b");
}

#[test]
fn a_built_in_machine_needs_no_scenario_and_one_with_no_file_is_refused() {
    let folder = Folder::new();
    for species in ["ant", "spider", "soldier", "entrant"] {
        let file: toml::Table = folder.ok(&format!("machine {species} --for-game")).parse().unwrap();
        assert!(file.contains_key("states") && !file.contains_key("side"), "{species}");
    }
    folder.run("machine leaf --for-game").fails_with(2, &["no file"]);
    folder.run("machine atn classic --for-game").fails_with(2, &["did you mean `ant`?"]);
    folder.run("machine ant classic").fails_with(2, &["--for-game"]);
}
