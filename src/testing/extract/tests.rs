use std::collections::BTreeMap;
use std::path::Path;

use super::*;
use crate::files::Disk;
use crate::job::finish;
use crate::{Action, Catalogue, vec2};

/// Up to four moments of each edge that fires in a built-in scenario, from different seeds.
fn moments() -> BTreeMap<[&'static str; 4], Vec<Prospect>> {
    let mut moments = BTreeMap::<_, Vec<Prospect>>::new();
    for seed in 1..=3 {
        for name in Catalogue::builtin().scenario_names().filter(|name| !name.contains("bridge") && *name != "swarm") {
            let mut world = Scenario::builtin(name).unwrap().build(seed).unwrap();
            for _ in 0..45 {
                play(&mut world);
                let start = world.clone();
                for wait in 0..60 {
                    world.process();
                    for it in world.transitions() {
                        let kept = moments.entry([it.species, it.from, it.to, it.reason]).or_default();
                        if kept.len() < 4 && kept.iter().filter(|it| it.world.seed() == seed).count() < seed as usize {
                            let mut before = start.clone();
                            for _ in 0..wait {
                                before.process();
                            }
                            kept.push(finish(Prospect::next(&before, it.id)).unwrap());
                        }
                    }
                }
            }
        }
    }
    moments
}

/// A player who makes a noise, walks at the guards, and shoots.
fn play(world: &mut World) {
    let Some(player) = world.players().next() else { return };
    let guard = world.entities().find(|it| it.side() == crate::Side::Nest).map_or(vec2(0.0, 0.0), |it| it.location());
    let way = (guard - player.location).normalize_or_zero().rotate(vec2(1.0, 0.3 * world.seed() as f32 - 0.6));
    world.apply(&Action::steer(way, Some(guard), true)).unwrap();
    world.apply(&Action::send(player.id, "call")).unwrap();
}

#[test]
fn every_extracted_test_passes_and_most_are_tiny() {
    let folder = tempfile::tempdir().unwrap();
    let catalogue = Catalogue::builtin();
    let path = folder.path().join("test.toml");
    let mut sizes = Vec::new();
    let mut saves = Vec::new();
    let mut sample = String::new();
    for ([species, from, _, reason], moments) in moments() {
        for (number, moment) in moments.iter().enumerate() {
            let extract = finish(Extract::new(moment, None));
            let save = Path::new("test.save");
            match &extract.scene {
                Some(scene) => sizes.push(scene["entities"].as_array().unwrap().len()),
                None => {
                    moment.world.save(folder.path().join(save)).unwrap();
                    saves.push((species, from, reason));
                }
            }
            let text = extract.toml(save, true).unwrap();
            finish(extract.verify(&text, &path, &Disk)).unwrap();
            if ["ant", "spider", "soldier"].contains(&species) {
                let list = if reason == "no health left" {
                    "from_any_state".into()
                } else {
                    format!("states.{from}.check_conditions")
                };
                let off = format!("{text}\n[species.{species}]\n{list} = [{{ reason = {reason:?}, off = true }}]");
                let file = Scenario::read(&Disk, Document::new(Origin::File(path.clone()), &off), &catalogue).unwrap();
                assert!(finish(file.tests[0].run(&file, &Disk, None)).is_err(), "{off}");
            }
            if number == 0 && !extract.needs_a_save() && ["ant", "soldier", "sentry", "queen"].contains(&species) {
                sample += &format!("\n{}", extract.rust(save, true).unwrap());
            }
        }
    }
    sizes.sort_unstable();
    let all = sizes.len() + saves.len();
    println!("{all} tests, with a median of {} entities. These needed a save: {saves:?}", sizes[sizes.len() / 2]);
    assert!(all >= 200 && 10 * saves.len() <= all && sizes[sizes.len() / 2] <= 3);

    let sample = format!(
        "//! What `antnest extract --rust` writes. `UPDATE_DOCS=1 cargo test extracted` writes it again.\n{sample}"
    );
    let kept = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/suite/extracted.rs");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&kept, &sample).unwrap();
    }
    assert!(std::fs::read_to_string(kept).unwrap().replace("\r\n", "\n") == sample, "the sample is stale");
}
