//! An action for each word, with the dearest arguments. It goes by what `antnest words` prints, so no word is left out.

use crate::program::Program;

/// A name as long as any that is searched for misspellings, and one that is much like it.
pub const SENT: &str = "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa'";
const HEARD: &str = "'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab'";

/// The memories that the actions use, and what they start as. Each type has one of its own name, to keep a result in.
pub const MEMORY: &str = "number = 'number', text = 'text', point = 'point', entity = 'entity', region = 'region', \
    moment = 'moment', span = 'span', points = 'points', entities = 'entities', numbers = 'numbers', copy = 'numbers', \
    vast = 'number', tiny = 'number', some = 'number', far = 'point', long = 'text', other = 'entity'";

pub fn born() -> Vec<String> {
    let numbers = ["vast = 3e38", "tiny = 1e-37", "some = 1999.5", "far = vec2(9e7, 8e7)", "other = id()"];
    numbers.map(str::to_owned).into_iter().chain([format!("long = '{}'", "a".repeat(980))]).collect()
}

/// How large its numbers and points are. Vast ones make long rays and slow sums, but a move by one is refused.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Vast,
    Field,
}

fn argument(name: &str, kind: &str, species: &str, scale: Scale) -> String {
    let argument = match (name, kind, scale) {
        ("who", ..) => return format!("'{species}'"),
        (_, "search", _) => return format!("look_for('{species}', some).in_cone(359).reachable()"),
        ("b", "number", Scale::Vast) => "tiny",
        (_, "number", Scale::Vast) => "vast",
        (_, "number", Scale::Field) => "some",
        (_, "point", Scale::Vast) => "far",
        (_, "point", Scale::Field) => "point_in(nest().field)",
        ("state", ..) => "'busy'",
        ("behaviour", ..) => "'patrol'",
        ("species", ..) => "'ant'",
        ("word", ..) => "'done'",
        ("pick", ..) => "'oldest'",
        ("heard", ..) => HEARD,
        (_, "text", _) => "long",
        (_, "flag", _) => "(some > 1)",
        (_, "entity", _) => "other",
        (_, "message", _) => "message()",
        (_, "scent", _) => "'food'",
        (_, "pose", _) => "'fly'",
        (_, "nest", _) => "nest()",
        (_, "region", _) => "nest().field",
        (_, "controls", _) => "controls()",
        (_, "moment", _) => "now()",
        (_, "span", _) => "span(tiny, some)",
        (_, "points" | "entities" | "numbers", _) => kind,
        _ => panic!("the benchmark has no argument of the type `{kind}`"),
    };
    argument.to_owned()
}

/// Puts an argument in the place of each parameter of a usage. Any other name in it is the word's own.
fn call(usage: &str, kinds: &[&str], species: &str, scale: Scale) -> String {
    let is_in_a_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut kinds = kinds.iter();
    let mut call = String::new();
    for piece in usage.split_inclusive(|letter| !is_in_a_name(letter)) {
        let name = piece.trim_end_matches(|letter| !is_in_a_name(letter));
        let is_the_word = piece.ends_with('(') || call.ends_with('.') || ["", "and", "or", "not", "in"].contains(&name);
        match if is_the_word { None } else { kinds.next() } {
            Some(kind) => call += &(argument(name, kind, species, scale) + &piece[name.len()..]),
            None => call += piece,
        }
    }
    call
}

fn as_an_action(call: String, gives: &str) -> String {
    match gives {
        "action" => call,
        "flag" => format!("pass if {call}"),
        "search" => format!("number = {call}.count()"),
        "message" => format!("send(other, {call})"),
        "nest" => format!("number = {call}.radius"),
        "controls" => format!("point = {call}.walk"),
        kept => format!("{kept} = {call}"),
    }
}

/// One action for each word, for a creature of this species.
pub fn actions(program: &Program, species: &str, scale: Scale) -> Vec<String> {
    let page = program.run("words").printed;
    let action = |row: &str| {
        let cells = Vec::from_iter(row.strip_prefix("| `")?.split('|').map(|cell| cell.trim_matches([' ', '`'])));
        let kinds = Vec::from_iter(cells[1].split(", ").filter(|kind| !kind.is_empty()));
        Some(as_an_action(call(cells[0], &kinds, species, scale), cells[2]))
    };
    page.lines().filter_map(action).collect()
}
