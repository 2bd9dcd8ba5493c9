//! Edits in the workbench and from outside, saves, restarts and undo, mixed at random.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus as Dice;

use super::document::{Desk, SNAIL};
use super::*;

const LISTS: &str = r#"
entities = [
    # Above the frog.
    { species = "frog", at = [600, 470] },  # Beside the frog.
    { species = "beetle", at = [610.0, 470] },  # Beside the beetle.
]

# Above the fence.
[[walls]]
name = "fence"  # Beside its name.
from = [1000, 9]
to = [1000, 99]

[lesson]"#;

/// Each comment, with what must be on its own line or the next. No edit below touches these.
const ANCHORS: [(&str, &str); 16] = [
    ("# At the top.\n", "about = "),
    ("# Two of them.", "snail.count"),
    ("# Above the frog.\n", "\"frog\""),
    ("# Beside the frog.", "\"frog\""),
    ("# Beside the beetle.", "\"beetle\""),
    ("# Above the fence.\n[[walls]]\n", "\"fence\"  # Beside its name."),
    ("# It begins here.", "start = "),
    ("# The first state.\n", "states.out]"),
    ("# Above stepping.\n", "step("),
    ("# Beside stepping.", "step("),
    ("# Beside saying.", "say("),
    ("# Beside the bracket.", "check_conditions = ["),
    ("# Above tired.\n", "'naps == 0'"),
    ("# Beside tired.", "\"tired\""),
    ("# Beside late.", "\"late\""),
    ("# The test.\n[[tests]]\n", "it goes in"),
];

fn assert_nothing_is_lost(text: &str) {
    for (comment, anchor) in ANCHORS {
        let end = text.find(comment).unwrap_or_else(|| panic!("{comment} is lost from\n{text}")) + comment.len();
        let line = text[text[..end].rfind('\n').map_or(0, |it| it + 1)..].lines().next().unwrap();
        assert!(line.contains(anchor), "{comment} has left {anchor} in\n{text}");
    }
    assert!(text.contains("task = \"Watch.\"") && text.contains("# At the end."), "{text}");
}

fn edit_the_machine(session: &mut Driver, dice: &mut Dice, number: u32) {
    let machine = session.scenario().machine("snail").unwrap();
    let second = machine.states.keys().nth(1).unwrap().clone();
    let reasons = WhichList::Edges.names(&machine, Some("out"));
    let edge = |reason: &str| Place::Item(Some("out".into()), WhichList::Edges, reason.into());
    let mut actions = Vec::from_iter(machine.states["out"].think.iter().map(|it| it.text.clone()));
    actions.insert(dice.random_range(0..=actions.len()), format!("walk_at({number})"));
    let edit = match (dice.random_range(0..6), reasons.iter().find(|it| it.starts_with("new"))) {
        (0, _) => {
            Edit::MoveItem(edge(reasons[dice.random_range(0..reasons.len())]), dice.random_range(-2..3_i32) as isize)
        }
        (1, Some(reason)) => Edit::Delete(edge(reason)),
        (2, _) => Edit::Rename(Place::State(second), format!("in {number}")),
        (3, _) => Edit::Set(Place::State("out".into()), NewValue::Actions(Part::Think, actions)),
        (4, _) => Edit::AddState(format!("spare {number}")),
        _ => Edit::AddItem(edge(&format!("new {number}")), Some(second)),
    };
    session.edit("snail", edit).unwrap();
}

fn edit_the_world(session: &mut Driver, dice: &mut Dice) {
    let [at, to] = [(); 2].map(|()| vec2(dice.random_range(0..500) as f32, dice.random_range(0..400) as f32));
    let placed = Vec::from_iter(session.run.level_now().placed.clone());
    let (id, placement) = &placed[dice.random_range(0..placed.len())];
    match dice.random_range(0..8) {
        0 => session.act(Action::add_wall(at, to, 10.0)),
        1 => session.act(Action::add(Placement::of("sentry").at(at))),
        2 => session.act(Action::move_to(*id, to)),
        3 if placement.species == "sentry" => session.act(Action::remove(*id)),
        4 => session.act(Action::erase(at.min(vec2(40.0, 60.0)), 60.0)),
        5 => session.place(Fixture::Gate { from: at, to: to + 0.5 }),
        6 => session.place(Fixture::Goal(Region::between(at, to))),
        _ => session.set("ant.sight", ConstantValue::Number(at.x.into())),
    }
}

/// Returns a line that it has added.
fn edit_from_outside(path: &Path, dice: &mut Dice, number: u32) -> String {
    let line = match dice.random_range(0..3) {
        0 => format!("# Outside {number}."),
        1 => format!("[[spawners]]\nspecies = 'leaf'\nper_second = 0.{number:03}"),
        _ => format!("[[tests]]\nname = 'outside {number}'\nexpect.no_findings = true"),
    };
    fs::write(path, format!("{}\n{line}\n", fs::read_to_string(path).unwrap())).unwrap();
    line
}

#[test]
fn reopening_the_saved_file_gives_the_open_level_with_every_comment_on_its_own_item() {
    let text = SNAIL.replace("\"empty\"", "\"base.toml\"").replace("memory =", "look.sprite = 'dot.svg'\nmemory =");
    for seed in 0..20 {
        let dice = &mut Dice::seed_from_u64(seed);
        let Desk { mut session, folder, mut path } = Desk::with(text.replace("\n[lesson]", LISTS));
        let mut outside = Vec::new();
        for number in 1..40 {
            let choice = dice.random_range(0..14);
            match choice {
                0..3 => edit_the_machine(&mut session, dice, number),
                3..7 => edit_the_world(&mut session, dice),
                7 | 8 => {
                    outside.push(edit_from_outside(&path, dice, number));
                    if choice == 7 {
                        session.reload().unwrap();
                    }
                }
                9 => session.restart(),
                10 => [Driver::undo, Driver::undo, Driver::redo][dice.random_range(0..3)](&mut session),
                11 => session.skip(dice.random_range(-3..2)),
                12 => session.save_as(&path),
                _ => {
                    // What the old file has gained unnoticed stays in that file.
                    session.reload().unwrap();
                    path = folder.path().join(format!("{}{number}.toml", ["", "level/"][dice.random_range(0..2)]));
                    session.save_as(&path);
                }
            }
            for _ in 0..dice.random_range(0..3) {
                session.step();
            }
            let on_disk = fs::read_to_string(&path).unwrap();
            assert!(outside.iter().all(|line| on_disk.contains(line)), "seed {seed}: {outside:?}\n{on_disk}");
            assert_nothing_is_lost(&on_disk);
            assert_nothing_is_lost(session.scenario().document.text());
            if choice >= 12 {
                assert!(
                    session.notices.problem().is_none() && !session.has_unsaved_work(),
                    "seed {seed}: {:?}",
                    session.notices.problem()
                );
                assert_eq!(on_disk, session.scenario().document.text());
                assert!(session.run.level_now().scenario.plan.walls == session.world().walls());
                session.restart();
                assert_eq!(session.world().checksum(), session_on(&path).world().checksum(), "seed {seed}");
            }
        }
    }
}
