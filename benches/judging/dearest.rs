//! The dearest files that we know of: each word as often as a turn allows, and other ways to make work.

use crate::program::Program;
use crate::words::{self, MEMORY, SENT, Scale};

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Lesson 8's goal.
    Harvest,
    /// A game among walls, as lesson 9 and a match both play it.
    Arena,
    /// A learner's own tests for lesson 6, which has no fair play, and lets them choose the scene.
    Tests,
}

impl Place {
    pub fn lesson(self) -> u32 {
        match self {
            Self::Harvest => 8,
            Self::Arena => 9,
            Self::Tests => 6,
        }
    }

    pub fn species(self) -> &'static str {
        match self {
            Self::Harvest => "ant",
            Self::Arena => "entrant",
            Self::Tests => "walker",
        }
    }
}

/// Actions that are dear for some reason other than a word's own.
const OTHER_ACTIONS: [&str; 14] = [
    "pass",
    "pass if numbers == numbers",
    "pass if long == long",
    "copy = numbers; copy[0] = 1",
    "copy = [some, some, some, some, some, some, some, some]",
    "pass if some in [1, 2, 3, 4, 5, 6, 7, 8]",
    "number = some + some + some + some + some + some + some + some",
    "number = some / 0",
    "pass if look_for(text, some).any()",
    "number = look_for('friends', some).count()",
    "common = numbers; common[0] = 1",
    "total += 1",
    "send(id(), new_message('soon').delayed(random() * 99))",
    "spawn('walker'); number = look_for('walker', some).count()",
];

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    format!("[{}]", Vec::from_iter((0..count).map(item)).join(", "))
}

/// A machine whose creatures gather in one crowd, fill any list that they need, and then think this in every tick.
fn machine(place: Place, think: &[String]) -> String {
    let uses = |word: &str| think.iter().any(|action| action.contains(word));
    let mut born = words::born();
    born.extend(["walk_at(90)", "head_for(nest().field.centre())"].map(str::to_owned));
    let lists = [("numbers", "random()"), ("points", "far"), ("entities", "other")];
    let filled = lists.into_iter().filter(|(name, _)| uses(name));
    let fill = Vec::from_iter(filled.flat_map(|(name, item)| vec![format!("{name}.append({item})"); 8]));
    let talk = (uses("hears") || uses("message")).then(|| format!("send(id(), {SENT})"));
    let think = Vec::from_iter(talk.iter().chain(think));
    let (species, ready) = (place.species(), if fill.is_empty() { 0.0 } else { 4.2 });
    format!(
        "[species.{species}]\nstart = 'filling'\nmemory = {{ {MEMORY} }}\nborn = {born:?}\n\
         shared = {{ common = 'numbers', total = 'number' }}\nstates.busy.think = {think:?}\nstates.filling.can = \
         [{{ name = 'fill', when = 'age() < {ready}', do = {fill:?} }}]\n\
         states.filling.check_conditions = [{{ to = 'busy', reason = 'ready', when = 'after({ready})' }}]\n"
    )
}

/// A whole file whose creatures do an action, or several with `; ` between them, so many times in each tick.
fn thinking(place: Place, action: &str, times: usize) -> String {
    let once = Vec::from_iter(action.split("; ").map(str::to_owned));
    machine(place, &vec![once; times].concat()) + &if place == Place::Tests { long_test("") } else { String::new() }
}

/// A test of ten minutes, with a crowd among walls that cross, in as large a world as is allowed.
fn long_test(more: &str) -> String {
    let crowd = list(20, |place| format!("{{ species = 'walker', at = [{}, 2500] }}", 2490 + place));
    let walls = list(20, |place| format!("{{ from = [{0}, 2300], to = [2900, {0}] }}", 2600 + 9 * place));
    format!(
        "[[tests]]\nname = 'long'\nset = {{ 'world.size' = [5000, 5000] }}\nentities = {crowd}\nwalls = {walls}\n\
         expect = {{ holds = 'true', within = 600 }}\n{more}\n"
    )
}

/// How often a turn may do an action. A file that is refused for its work is told how much that is.
fn most_times(program: &Program, place: Place, action: &str) -> usize {
    let work_with = |times: usize| {
        let ballast = vec!["number = look_for('leaf', 1).count()".to_owned(); 14];
        let think = [ballast, vec![Vec::from_iter(action.split("; ").map(str::to_owned)); times].concat()].concat();
        let refusal = program.mark(place.lesson(), &machine(place, &think), "--seeds 1").printed;
        refusal.split("that makes ").nth(1)?.split(' ').next()?.parse::<usize>().ok()
    };
    // The rest of the machine, such as `born`, takes some of a turn's 4,000.
    work_with(2).zip(work_with(1)).map_or(1, |(twice, once)| (2_800 / (twice - once).max(1)).max(1))
}

/// Machines that are dear for their shape.
fn shapes(place: Place) -> Vec<(&'static str, String)> {
    let head = format!("[species.{}]\nstart = 's0'\n", place.species());
    let edges = |count, to: &dyn Fn(usize) -> usize, when: &str| {
        list(count, |edge| format!("{{ to = 's{}', reason = 'r{edge}', when = '{when}' }}", to(edge)))
    };
    let maze = (0..256).map(|state| {
        format!("states.s{state}.check_conditions = {}\n", edges(16, &|edge| (state * 7 + edge) % 256, "chance(9)"))
    });
    let names = |count, stem: &str| list(count, |name| format!("'{stem}{name}'"));
    let talk = list(20, |_| "\"send(id(), 'x')\"".to_owned());
    let long_stem = "a".repeat(44);
    let sum = ["age()"; 60].join(" + ");
    let code = (0..256).map(|state| format!("states.s{state}.think = {}\n", list(7, |_| format!("'walk_at({sum})'"))));
    let shapes = [
        ("edges that never hold", format!("states.s0.check_conditions = {}\n", edges(3900, &|_| 0, "false"))),
        ("a new transition in each tick", maze.collect()),
        ("deferred names", format!("hears = ['x']\nstates.s0 = {{ think = {talk}, defers = {} }}\n", names(9999, "m"))),
        ("unheard names", format!("hears = {}\nstates.s0.think = {talk}\n", names(50_000, "m"))),
        (
            "misspelt names",
            format!("sends = {}\nhears = {}\nstates.s0 = {{}}\n", names(999, &long_stem), names(999, &"b".repeat(44))),
        ),
        ("most of a mebibyte of code", code.collect()),
    ];
    let test = if place == Place::Tests { long_test("") } else { String::new() };
    shapes.map(|(name, body)| (name, format!("{head}{body}{test}"))).into()
}

/// Tests that are dear for what they do themselves.
fn scenes() -> Vec<(&'static str, String)> {
    let timed = |action: &str| {
        let actions = list(60, |second| format!("{{ seconds = {second}, {action} }}"));
        long_test(&format!("actions = {actions}")).repeat(50)
    };
    let short =
        |expect: &str| format!("[[tests]]\nname = 't'\nentities = [{{ species = 'walker' }}]\nexpect = {expect}\n");
    let walls =
        list(9000, |wall| format!("{{ from = [{}, 2400], to = [2600, {}] }}", 2400 + wall % 95, 2400 + wall / 95));
    let replace = format!(
        "actions = [{{ seconds = 0, do = 'replace-wall', old = {{ from = [0, 0], to = [1, 1] }}, new = {walls} }}]"
    );
    let nests = format!("nests = {}\n", list(16, |nest| format!("{{ name = 'n{nest}' }}")));
    let scenes = [
        ("timed paint", timed("do = 'paint', scent = 'food', at = [2500, 2500], radius = 2000, amount = 1")),
        ("timed erase", timed("do = 'erase', at = [2500, 500], radius = 1500")),
        ("timed set", timed("do = 'set', key = 'ant.sight', value = 9").replace("walls =", &format!("{nests}walls ="))),
        ("timed add", timed("do = 'add', species = 'soldier', at = [2500, 2500]")),
        ("timed add-wall", timed("do = 'add-wall', from = [2400, 2400], to = [2600, 2600]")),
        ("timed replace-wall", long_test(&replace)),
        ("many tests", (short("{ is_in = 'filling' }") + &nests).repeat(200)),
        ("explained ticks", short("[{ to = 'busy' }, { stays = true, within = 600 }]").repeat(200)),
        ("many conditions", short(&list(40_000, |_| "{ holds = 'some > 1' }".to_owned()))),
        ("many memories", short(&list(20_000, |_| "{ memory.some = 1, holds = 'true' }".to_owned()))),
    ];
    let machine = machine(Place::Tests, &["head_for(point_in(nest().field))".to_owned()]);
    scenes.map(|(name, tests)| (name, format!("{machine}{tests}"))).into()
}

/// Each file that is wanted, with its name.
pub fn files(program: &Program, place: Place, is_wanted: &dyn Fn(&str) -> bool) -> Vec<(String, String)> {
    let mut actions = Vec::from(OTHER_ACTIONS.map(str::to_owned));
    for action in [Scale::Vast, Scale::Field].into_iter().flat_map(|it| words::actions(program, place.species(), it)) {
        if !actions.contains(&action) {
            actions.push(action);
        }
    }
    let of_words = actions.into_iter().filter(|action| is_wanted(action)).map(|action| {
        let times = most_times(program, place, &action);
        (format!("{times} × {action}"), thinking(place, &action, times))
    });
    let others = shapes(place).into_iter().chain(if place == Place::Tests { scenes() } else { Vec::new() });
    others.filter(|(name, _)| is_wanted(name)).map(|(name, file)| (name.to_owned(), file)).chain(of_words).collect()
}
