//! No machine, damaged or merely absurd, brings a panic, a hang or a NaN.

use antnest::{Catalogue, Scenario, World};
use proptest::prelude::*;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::support::{Folder, files_under, seeded};

fn run_and_check(mut world: World, folder: &Folder) {
    world.run_for(0.4);
    for entity in world.entities() {
        assert!(entity.location().is_finite() && entity.destination().is_finite() && entity.facing().is_normalized());
        assert!(
            !world.explain(entity.id()).unwrap().ways_out.iter().any(|way| way.check.to_string().contains("panics"))
        );
    }
    world.save(folder.path("a.save")).unwrap();
    assert_eq!(World::load(folder.path("a.save"), &Catalogue::builtin()).unwrap().checksum(), world.checksum());
}

#[test]
fn a_damaged_machine_is_refused_or_runs() {
    let folder = Folder::new();
    let files = files_under("resources/machines", "toml");
    let pieces =
        ["", "(", ")", "'", "\"", ".", ",", "=", "é", " none ", " not ", "1e38", "0", "-", "[", "true", " if "];
    let damage = (0..files.len(), any::<prop::sample::Index>(), 0..6_usize, prop::sample::select(pieces.to_vec()));
    let check = |(file, at, length, piece): (usize, prop::sample::Index, usize, &str)| {
        let mut text = files[file].1.clone();
        let at = at.index(text.len() - length);
        text.replace_range(at..at + length, piece);
        match Scenario::from_toml(&text, &Catalogue::builtin()).and_then(|scenario| scenario.build(1)) {
            Ok(world) => run_and_check(world, &folder),
            Err(error) => assert!(error.is_bad_input() && error.to_string().starts_with("scenario:"), "{error}"),
        }
        Ok(())
    };
    seeded(500).run(&damage, check).unwrap();
}

/// A row of the reference page.
pub struct Word {
    pub usage: String,
    takes: Vec<String>,
    gives: String,
}

/// A random expression of a type, made of any of the words.
pub fn expression(kind: &str, name: &str, depth: u32, words: &[Word], dice: &mut impl rand::Rng) -> String {
    let plain: &[&str] = match (kind, name) {
        (_, "species") => &["'leaf'", "'shot'"],
        (_, "behaviour") => &["'jump'", "'patrol'"],
        (_, "pick") => &["'nearest'"],
        ("number", _) => &["0", "1", "(-1)", "0.001", "40", "1e7", "3e38", "(-3e38)", "number", "time_since_hurt()"],
        ("flag", _) => &["true", "flag", "(number < 5)", "(entity == none)"],
        ("point", _) => &["point", "location()", "vec2(9e7, -9e7)", "hurt_from()"],
        ("text" | "message", _) => &["'hi'"],
        ("who", _) => &["'x'", "'enemies'", "'leaf'"],
        ("scent", _) => &["'food'"],
        ("pose", _) => &["'fly'"],
        ("search", _) => &["look_for('x', 1e9)"],
        ("nest", _) => &["nest()"],
        ("controls", _) => &["controls()"],
        ("action", _) => &[],
        _ => &[kind],
    };
    let fitting = Vec::from_iter(words.iter().filter(|word| word.gives == kind && kind != "text"));
    let Some(word) = fitting.choose(dice).filter(|_| plain.is_empty() || (depth > 0 && dice.random_bool(0.7))) else {
        return plain.choose(dice).unwrap().to_string();
    };
    let mut text = String::new();
    let mut takes = word.takes.iter();
    for piece in word.usage.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_') {
        let name = piece.trim_end_matches(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let is_a_parameter =
            !["", "and", "or", "not", "in"].contains(&name) && !piece.ends_with('(') && !text.ends_with('.');
        match takes.clone().next().filter(|_| is_a_parameter).and_then(|_| takes.next()) {
            Some(kind) => text += &(expression(kind, name, depth - 1, words, dice) + &piece[name.len()..]),
            None => text += piece,
        }
    }
    format!("({text})")
}

pub const KINDS: [&str; 10] =
    ["number", "flag", "point", "entity", "moment", "span", "region", "points", "entities", "numbers"];

pub fn every_word() -> Vec<Word> {
    let word = |row: &str| {
        let cells = Vec::from_iter(row.split(" | "));
        let takes = cells[1].split(", ").filter(|it| !it.is_empty()).map(str::to_owned).collect();
        Word { usage: cells[0].trim_matches(['|', ' ', '`']).to_owned(), takes, gives: cells[2].to_owned() }
    };
    Folder::new().ok("words").lines().filter(|row| row.starts_with("| `")).map(word).collect()
}

#[test]
fn any_valid_machine_runs_and_saves() {
    let folder = Folder::new();
    let words = every_word();
    for seed in 0..300 {
        let dice = &mut <rand::rngs::Xoshiro256PlusPlus as rand::SeedableRng>::seed_from_u64(seed);
        let mut any = |kind: &str| expression(kind, "", 3, &words, dice);
        let mut text = format!(
            "base = 'empty'\nx.count = 3\nleaf.count = 3\nnests = [{{}}]\nwalls = [{{ from = [99, 0], to = [99, 300] }}]\n\
             [species.x]\nstart = 'a'\nhealth = 5\nside = 'wild'\narrival = \"{}\"\nmemory = {{ {} }}\n",
            any("point"),
            KINDS.map(|kind| format!("{kind} = '{kind}'")).join(", ")
        );
        for (state, other) in [("a", "b"), ("b", "a")] {
            let mut actions = Vec::from(KINDS.map(|kind| format!("{kind} = {}", any(kind))));
            actions.extend((0..6).map(|_| any("action")));
            let edge = format!("{{ to = '{other}', reason = 'why not', when = \"{}\" }}", any("flag"));
            text += &format!("states.{state} = {{ think = {actions:?}, check_conditions = [{edge}] }}\n");
        }
        let world = Scenario::from_toml(&text, &Catalogue::builtin()).and_then(|scenario| scenario.build(seed));
        let run = std::panic::AssertUnwindSafe(|| run_and_check(world.unwrap(), &folder));
        assert!(std::panic::catch_unwind(run).is_ok(), "{text}");
    }
}
