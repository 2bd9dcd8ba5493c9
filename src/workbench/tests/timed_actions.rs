//! Timed actions name entities by id, and must reach the same ones after the level is edited.

use super::*;

/// Two leaves that are written alike, a third, one ant, and a leaf that is added at the start: ids 1 to 5.
const LEVEL: &str = r#"
base = "empty"
ant.count = 1
entities = [
    { species = "leaf", at = [10, 10] },
    { species = "leaf", at = [10, 10] },
    { species = "leaf", at = [30, 10] },
]
"#;

const ACTIONS: &str = r#"
[[actions]]
seconds = 0
do = "add"
species = "leaf"
at = [50, 10]

[[actions]]
seconds = 1
do = "move"
id = 1
to = [10, 20]

[[actions]]
seconds = 1
do = "remove"
id = 3 # the third leaf

[[actions]]
seconds = 1
do = "send"
id = 4
message = "look"
entity = 3

[[actions]]
seconds = 1
do = "hurt"
id = 5
damage = 1
"#;

fn id(number: u64) -> Id {
    Id::new(number).unwrap()
}

fn after(level: &str, edit: Action) -> Driver {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.toml");
    std::fs::write(&path, level).unwrap();
    let mut session = session_on(&path);
    session.act(edit);
    session
}

fn aims(session: &Driver) -> Vec<String> {
    let aim = |kind: &ActionKind| match kind {
        ActionKind::Move { id, .. } => Some(format!("move {id}")),
        ActionKind::Remove { id } => Some(format!("remove {id}")),
        ActionKind::Hurt { id, .. } => Some(format!("hurt {id}")),
        ActionKind::Send { id, entity: None, .. } => Some(format!("send {id}")),
        ActionKind::Send { id, entity: Some(entity), .. } => Some(format!("send {id} about {entity}")),
        _ => None,
    };
    session.scenario().plan.actions.iter().filter_map(|timed| aim(&timed.kind)).collect()
}

#[test]
fn removing_an_entity_drops_its_actions_and_renumbers_the_later_ones() {
    let level = [LEVEL, ACTIONS].concat();
    let without = |number| aims(&after(&level, Action::remove(id(number))));
    assert_eq!(without(1), ["remove 2", "send 3 about 2", "hurt 4"]);
    assert_eq!(without(2), ["move 1", "remove 2", "send 3 about 2", "hurt 4"]);
    assert_eq!(without(3), ["move 1", "send 3", "hurt 4"]);
    assert_eq!(without(5), ["move 1", "remove 3", "send 4 about 3"]);
}

#[test]
fn a_renumbered_action_keeps_its_comment_and_reaches_its_entity_after_a_restart() {
    let mut session = after(&[LEVEL, ACTIONS].concat(), Action::remove(id(2)));
    assert!(session.scenario().document.text().contains("id = 2 # the third leaf"));
    session.restart();
    assert_eq!(session.world().get(id(2)).unwrap().location(), vec2(30.0, 10.0));
}

#[test]
fn dropping_an_entity_renumbers_those_that_are_born_after_it() {
    let drop_one = || Action::add(Placement::of("leaf").at(vec2(70.0, 10.0)));
    let session = after(&[LEVEL, ACTIONS].concat(), drop_one());
    assert_eq!(aims(&session), ["move 1", "remove 3", "send 5 about 3", "hurt 6"]);

    // Two tiles begin with eight entities and the added leaf, so the dropped one is the tenth.
    let later = "[[actions]]\nseconds = 3\ndo = 'remove'\nid = 10\n";
    let session = after(&[LEVEL, "world.tiles = [2, 1]\n", ACTIONS, later].concat(), drop_one());
    assert_eq!(aims(&session), ["move 1", "remove 3", "send 4 about 3", "hurt 5", "remove 11"]);
}
