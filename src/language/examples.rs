//! An example of each word, and the words that people type when they mean another.

use antnest_machine::language::syntax::Style;
use antnest_machine::language::{Usage, Word};

use super::host::FromFile;

pub(crate) const COMMONEST_ACTIONS: [&str; 6] = [
    "step(facing() * 40)",
    "walk_at(50)",
    "head_for(nest().centre)",
    "follow(look_for('leaf', 60).nearest())",
    "shout('friends', 200, 'danger')",
    "say('Hello!')",
];

pub(crate) const COMMONEST_CONDITIONS: [&str; 6] =
    ["after(2)", "look_for('leaf', 60).any()", "is_carrying()", "is_in_nest()", "hears('danger')", "chance(0.5)"];

/// What people type, and what does that here.
pub(crate) const EXPECTED: [(&str, &str); 15] = [
    ("move walk go run forward move_forward", "step(facing() * 40)"),
    ("move_to go_to goto walk_to", "head_for(nest().centre)"),
    ("chase", "follow(look_for('leaf', 60).nearest())"),
    ("see sees near nearby detect sense is_close distance distance_to", "look_for('spider', 60).any()"),
    ("get_close_entity", "look_for('leaf', 100).nearest()"),
    ("arrive arrived has_arrived reached", "is_within(10, destination())"),
    ("wait sleep timer delay", "after(2)"),
    ("turn rotate", "face(bearing(90))"),
    ("flee run_away", "run_from(look_for('spider', 60).nearest().location)"),
    ("attack fight", "bite(look_for('enemies', 15).nearest(), 1)"),
    ("take grab collect", "pick_up(look_for('leaf', 10).nearest())"),
    ("tell warn yell broadcast", "shout('friends', 200, 'danger')"),
    ("print speak", "say('Hello!')"),
    ("hear heard listen", "hears('danger')"),
    ("gone missing is_missing taken", "is_gone(look_for('leaf', 60).nearest())"),
];

/// The parts of a state, which are keys and not words: how each is written, what it is, and something to put in it. Those
/// who come from the book search for them by its names.
pub(crate) const PARTS_OF_A_STATE: [[&str; 3]; 5] = [
    ["think = [\"…\"]", "A state's actions for every tick. The book calls this `do_actions`.", "step(facing() * 40)"],
    [
        "entry = [\"…\"]",
        "A state's actions for once, on the way in. The book calls this `entry_actions`.",
        "walk_at(50)",
    ],
    [
        "exit = [\"…\"]",
        "A state's actions for once, on the way out. The book calls this `exit_actions`.",
        "say('Bye!')",
    ],
    [
        "check_conditions = [{ to = \"…\", reason = \"…\", when = \"…\" }]",
        "A state's edges. The first whose `when` holds is taken.",
        "after(2)",
    ],
    ["then = [\"…\"]", "An edge's actions, which run as it is taken. It goes after the edge's `when`.", "say('Go!')"],
];

pub(crate) fn example_of(word: &Word<FromFile>) -> String {
    let Usage { style, name, parameters } = &word.usage;
    let samples = parameters.iter().zip(&word.takes).enumerate().map(|(place, (parameter, kind))| {
        let is_its_owner = place == 0 && word.usage.is_dotted();
        match (kind.name(), parameter.as_str()) {
            ("number", _) => number_for(parameter, place),
            ("text", _) => text_for(parameter),
            ("point", "velocity") => "facing() * 40",
            ("point", "way") => "bearing(90)",
            ("point", _) if is_its_owner || (place == 0 && word.takes.get(1) == Some(kind)) => "location()",
            ("point", _) => "nest().centre",
            ("entity", "pile") => "look_for('food', 60).nearest()",
            ("entity", _) if parameters.iter().any(|other| other == "damage") => "look_for('enemies', 15).nearest()",
            ("entity", _) => "look_for('leaf', 60).nearest()",
            ("who", _) if name == "shout" => "'friends'",
            ("who", _) => "'leaf'",
            ("search", _) => "look_for('leaf', 60)",
            ("message", _) if *style == Style::Field => "message()",
            ("message", _) if is_its_owner => "new_message('danger')",
            ("message", _) => "'danger'",
            ("flag", _) => ["is_carrying()", "is_in_nest()"][place % 2],
            ("nest", _) => "nest()",
            ("controls", _) => "controls()",
            ("region", _) => "nest().field",
            ("scent", _) => "'food'",
            ("pose", _) => "'fly'",
            ("span", _) => "span(1, 3)",
            ("moment", _) => "now()",
            // A list is a memory, and these are called after their types.
            (list, _) => list,
        }
    });
    Usage { parameters: samples.map(str::to_owned).collect(), ..word.usage.clone() }.to_string()
}

fn number_for(parameter: &str, place: usize) -> &'static str {
    match parameter {
        "range" => "60",
        "speed" | "distance" | "x" | "y" | "half" => "50",
        "degrees" | "rate" => "90",
        "per_second" => "0.5",
        "radius" | "height" => "15",
        "damage" | "amount" | "loads" | "cost" => "1",
        "place" => "0",
        _ => ["2", "3"][place % 2],
    }
}

fn text_for(parameter: &str) -> &'static str {
    match parameter {
        "state" => "'lying'",
        "pick" => "'nearest'",
        "behaviour" => "'patrol'",
        "species" => "'leaf'",
        "word" => "'meals'",
        "heard" | "sent" | "cancelled" => "'danger'",
        _ => "'Hello!'",
    }
}

#[test]
fn every_example_is_accepted() {
    let others = COMMONEST_ACTIONS.into_iter().chain(COMMONEST_CONDITIONS).chain(EXPECTED.map(|(_, example)| example));
    let others = others.chain(PARTS_OF_A_STATE.map(|[.., example]| example));
    for example in super::words::WORDS.iter().map(example_of).chain(others.map(str::to_owned)) {
        let file = format!(
            "[species.x]\nstart = 'a'\nstates.a = {{}}\nlet.example = \"{example}\"\n\
             memory = {{ points = 'points', numbers = 'numbers', entities = 'entities' }}"
        );
        crate::Scenario::from_toml(&file, &crate::Catalogue::builtin()).unwrap();
    }
}
