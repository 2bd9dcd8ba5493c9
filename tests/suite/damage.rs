//! Damaged scenario files and saves are run or refused, and never cause a panic or a hang.

use std::cell::Cell;

use antnest::{Catalogue, Error, Scenario, World};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::saves::resealed;
use crate::support::{Folder, files_under, seeded};

thread_local! {
    /// How many worlds this test has opened, as one that refused everything would prove nothing.
    static OPENED: Cell<u32> = const { Cell::new(0) };
}

fn runs_or_is_refused(opened: Result<World, Error>) -> Result<(), TestCaseError> {
    match opened {
        Ok(mut world) => {
            OPENED.set(OPENED.get() + 1);
            world.run_for(0.2);
            prop_assert_eq!(world.summary().checksum, world.checksum());
            prop_assert!(world.entities().all(|entity| entity.location().is_finite()));
        }
        Err(error) => prop_assert!(error.is_bad_input() && error.to_string().contains("fix: "), "{error}"),
    }
    Ok(())
}

#[test]
fn a_damaged_scenario_runs_or_is_refused() {
    let folder = Folder::new();
    let catalogue = Catalogue::builtin();
    let mut files = files_under("resources/scenarios", "toml");
    files.retain(|(path, _)| !path.ends_with("swarm.toml"));
    files.sort();
    let scraps = select(vec![
        "",
        "0",
        "-",
        "9e99",
        "nan",
        "\"",
        "[",
        "]",
        "{",
        ",",
        ".",
        "=",
        "\n",
        "#",
        "é",
        "\u{0}",
        "[[walls]]\n",
        "1979-05-27",
    ]);
    let check = |(file, cuts): (Index, Vec<(Index, usize, &str)>)| {
        let mut bytes = file.get(&files).1.clone().into_bytes();
        for (place, length, scrap) in cuts {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), scrap.bytes());
        }
        folder.write("a.toml", bytes);
        runs_or_is_refused(Scenario::open(folder.path("a.toml"), &catalogue).and_then(|scenario| scenario.build(1)))
    };
    seeded(600)
        .run(&(any::<Index>(), prop::collection::vec((any::<Index>(), 0..4_usize, scraps), 1..3)), check)
        .unwrap();
    assert!(OPENED.take() > 20);
}

fn saves() -> Vec<String> {
    let mut saves = files_under("tests/saves", "save");
    saves.sort();
    saves.into_iter().map(|(_, text)| text).collect()
}

#[test]
fn a_save_with_any_byte_changed_or_cut_anywhere_is_refused() {
    let folder = Folder::new();
    let catalogue = Catalogue::builtin();
    let saves = saves();
    let check = |(save, place, flip): (Index, Index, u8)| {
        let mut bytes = save.get(&saves).clone().into_bytes();
        let place = place.index(bytes.len() - 1);
        if flip < 64 {
            bytes.truncate(place)
        } else {
            bytes[place] ^= flip - 63
        }
        folder.write("a.save", bytes);
        prop_assert!(World::load(folder.path("a.save"), &catalogue).is_err_and(|error| error.is_bad_input()));
        Ok(())
    };
    seeded(300).run(&any::<(Index, Index, u8)>(), check).unwrap();
}

#[test]
fn a_damaged_save_with_a_good_checksum_runs_or_is_refused() {
    let folder = Folder::new();
    let catalogue = Catalogue::builtin();
    let saves = saves();
    let odd = select(vec![
        json!(0),
        json!(-1),
        json!(7),
        json!(1e11),
        json!(1e39),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(null),
        json!("ant"),
        json!([]),
        json!({}),
    ]);
    let check = |(save, is_entity, path, odd): (Index, bool, [Index; 7], Value)| {
        let damage = |lines: &mut Vec<Value>| {
            let line = if is_entity { path[0].index(lines.len()) } else { 0 };
            let mut node = &mut lines[line];
            for step in &path[1..] {
                let pointer = match &*node {
                    Value::Array(items) if !items.is_empty() => step.index(items.len()).to_string(),
                    Value::Object(fields) if !fields.is_empty() => {
                        fields.keys().nth(step.index(fields.len())).unwrap().clone()
                    }
                    _ => break,
                };
                node = node.pointer_mut(&format!("/{pointer}")).unwrap();
            }
            *node = odd;
        };
        folder.write("a.save", resealed(&saves[save.index(saves.len())], damage));
        runs_or_is_refused(World::load(folder.path("a.save"), &catalogue))
    };
    seeded(700).run(&(any::<Index>(), any::<bool>(), any::<[Index; 7]>(), odd), check).unwrap();
    assert!(OPENED.take() > 20);
}
