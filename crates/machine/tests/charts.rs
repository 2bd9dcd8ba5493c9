//! The machine alone, with a list of strings for its parts.

use antnest_machine::chart::{Chart, ChartEdge, ChartState, EdgeIndex, Parts, StateIndex, StateMachine, Target};
use antnest_machine::error::Result;
use antnest_machine::{Game, Machine, Words};
use serde::Deserialize;

type Tick = u32;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Written {
    name: &'static str,
    within: Option<&'static str>,
    first: Option<&'static str>,
    remembers: bool,
    is_final: bool,
    edges: Vec<WrittenEdge>,
}

/// It holds when the machine is given the letter `on`.
#[derive(Clone, Deserialize)]
struct WrittenEdge {
    on: &'static str,
    to: &'static str,
}

/// The first state is the start.
fn chart(states: &[Written], from_any_state: &[WrittenEdge]) -> Result<Chart> {
    let index = |name: &str| StateIndex::new(states.iter().position(|state| state.name == name).unwrap());
    let edge = |owner, &WrittenEdge { on, to }: &_| ChartEdge {
        owner,
        to: if to == "back" { Target::Back } else { Target::State(index(to)) },
        reason: on,
    };
    let own = states.iter().flat_map(|state| state.edges.iter().map(|it| edge(Some(index(state.name)), it)));
    let node = |&Written { name, within, first, remembers, is_final, .. }: &_| ChartState {
        name,
        parent: within.map(index),
        first: first.map(index),
        remembers,
        is_final,
        ..ChartState::default()
    };
    Chart::new(states.iter().map(node).collect(), from_any_state.iter().map(|it| edge(None, it)).chain(own).collect())
}

/// A state to a line: `NAME in:PARENT first:CHILD remembers final LETTER>TARGET`.
fn parse(text: &'static str) -> Result<Chart> {
    let state = |line: &'static str| {
        let words = || line.split_whitespace();
        Written {
            name: words().next().unwrap(),
            within: words().find_map(|word| word.strip_prefix("in:")),
            first: words().find_map(|word| word.strip_prefix("first:")),
            remembers: line.contains("remembers"),
            is_final: line.contains("final"),
            edges: words().filter_map(|word| word.split_once('>')).map(|(on, to)| WrittenEdge { on, to }).collect(),
        }
    };
    let (any, states): (Vec<_>, Vec<_>) = text.lines().map(state).partition(|state| state.name == "any");
    chart(&states, any.first().map_or(&[], |any| &any.edges))
}

struct Diary<'a> {
    chart: &'a Chart,
    now: Tick,
    letter: char,
    steps: Vec<String>,
    /// Each condition and each `think`, with its clock.
    clocks: Vec<String>,
}

impl Parts<Tick> for Diary<'_> {
    fn now(&self) -> Tick {
        self.now
    }

    fn holds(&mut self, edge: EdgeIndex, _: usize, since: Tick) -> bool {
        self.clocks.push(format!("{}?{}", self.chart.edge(edge).reason, since));
        self.chart.edge(edge).reason.starts_with(self.letter)
    }

    fn exit(&mut self, state: StateIndex, _: Tick) {
        self.steps.push(format!("-{}", self.chart.state(state).name));
    }

    fn then(&mut self, edge: EdgeIndex, _: Tick) {
        let owner = self.chart.edge(edge).owner;
        let number = self.chart.edges_of(owner).position(|other| other == edge).unwrap();
        self.steps.push(format!("{}/{number}", owner.map_or("any", |owner| self.chart.state(owner).name)));
    }

    fn entry(&mut self, state: StateIndex) {
        self.steps.push(format!("+{}", self.chart.state(state).name));
    }

    fn think(&mut self, state: StateIndex, _: usize, since: Tick) {
        self.clocks.push(format!("{}@{}", self.chart.state(state).name, since));
    }
}

/// Gives the machine one letter a tick, from tick 1. Returns the steps of its start and of each tick, and the last
/// tick's clocks. Between ticks it goes through its named records, as it would through a save.
fn run(chart: &Chart, letters: &str) -> (Vec<String>, String) {
    let mut diary = Diary { chart, now: 0, letter: ' ', steps: Vec::new(), clocks: Vec::new() };
    let mut machine = StateMachine::start(chart, &mut diary);
    let mut steps = vec![diary.steps.join(" ")];
    for (tick, letter) in (1..).zip(letters.chars()) {
        let records = machine.records(chart).unwrap_or_default();
        machine = StateMachine::resume(chart, machine.current(), machine.entered(), &records);
        diary = Diary { chart, now: tick, letter, steps: Vec::new(), clocks: Vec::new() };
        let transition = machine.tick(chart, &mut diary);
        assert!(transition.is_none_or(|transition| chart.transitions.contains(&transition)));
        steps.push(diary.steps.join(" "));
    }
    (steps, diary.clocks.join(" "))
}

/// The innermost state after each letter.
fn states(text: &'static str, letters: &str) -> String {
    let (steps, _) = run(&parse(text).unwrap(), letters);
    let landings = steps[1..].iter().map(|step| step.rsplit_once('+').map_or("stays", |(_, state)| state));
    landings.collect::<Vec<_>>().join(" ")
}

/// The traces are of 60 random machines, as XState 5.33 ran them. Guards made it ask the outermost state first.
#[test]
fn exits_and_entries_come_in_xstate_s_order() {
    #[derive(Deserialize)]
    struct Case {
        start: &'static str,
        from_any_state: Vec<WrittenEdge>,
        states: Vec<Written>,
        messages: &'static str,
        steps: Vec<String>,
    }
    let cases: Vec<Case> = serde_json::from_str(include_str!("xstate.json")).unwrap();
    assert_eq!(cases.len(), 60);
    for (number, mut case) in cases.into_iter().enumerate() {
        case.states.sort_by_key(|state| state.name != case.start);
        let chart = chart(&case.states, &case.from_any_state).unwrap();
        assert_eq!(run(&chart, case.messages).0, case.steps, "machine {number}");
        let text = as_a_file(case.start, &case.from_any_state, &case.states);
        assert_eq!(run_in_a_game(&text, case.messages), case.steps, "machine {number}, from a file");
    }
}

/// A machine whose edges fire on messages, and whose parts each write a line in the log.
fn as_a_file(start: &str, from_any_state: &[WrittenEdge], states: &[Written]) -> String {
    let edges = |owner: &str, edges: &[WrittenEdge]| {
        let edge = |(number, WrittenEdge { on, to }): (usize, &_)| {
            format!(
                r#"{{ to = "{to}", reason = "{number}", when = "hears('{on}')", then = "log('{owner}/{number}')" }}"#
            )
        };
        format!("[{}]", Vec::from_iter(edges.iter().enumerate().map(edge)).join(", "))
    };
    let mut text = format!("start = '{start}'\nfrom_any_state = {}\n", edges("any", from_any_state));
    for Written { name, within, first, remembers, is_final, edges: own } in states {
        text += &format!("[states.{name}]\nremembers = {remembers}\nfinal = {is_final}\n");
        text += &format!("entry = \"log('+{name}')\"\nexit = \"log('-{name}')\"\n");
        text += &format!("check_conditions = {}\n", edges(name, own));
        text.extend(within.map(|parent| format!("within = '{parent}'\n")));
        text.extend(first.map(|child| format!("first = '{child}'\n")));
    }
    text
}

/// Between ticks, the brain goes through a save.
fn run_in_a_game(text: &str, letters: &'static str) -> Vec<String> {
    struct Logger;
    impl Game for Logger {
        type Me<'a> = Vec<&'static str>;
    }
    let words = Words::<Logger>::standard().action("log(line)", "Notes a step.", Vec::push);
    let machine = Machine::parse("traced", text, &words).unwrap();
    let mut log = Vec::new();
    let mut brain = machine.start(&mut log, 1);
    let mut steps = vec![std::mem::take(&mut log).join(" ")];
    for place in 0..letters.len() {
        brain = serde_json::from_str(&serde_json::to_string(&brain).unwrap()).unwrap();
        brain.send(&letters[place..=place]);
        machine.tick(&mut brain, &mut log, 0.1);
        steps.push(std::mem::take(&mut log).join(" "));
    }
    steps
}

const INTERRUPTED: &str = "patrol n>listen t>fight
    listen n>listen t>fight b>back
    fight first:chase n>listen h>heal b>back
    chase in:fight a>attack r>reload
    attack in:fight r>reload
    reload in:fight d>back
    heal b>back t>fight";

#[test]
fn back_edges_within_back_edges_unwind_in_order() {
    assert_eq!(states(INTERRUPTED, "ntarhbdbb"), "listen chase attack reload heal reload attack listen patrol");
}

#[test]
fn a_record_is_kept_on_entering_from_within_or_from_a_state_that_leads_back() {
    assert_eq!(states(INTERRUPTED, "nnb"), "listen listen patrol");
    assert_eq!(states(INTERRUPTED, "ntnb"), "listen chase listen patrol");
    assert_eq!(states(INTERRUPTED, "nthnnb"), "listen chase heal stays stays chase");
    assert_eq!(states(INTERRUPTED, "thtb"), "chase heal chase patrol");
}

#[test]
fn a_back_edge_with_no_record_does_not_hold() {
    assert_eq!(states("one b>back b>two\ntwo a>one", "bab"), "two one two");
}

#[test]
fn each_level_has_its_own_clock_and_any_state_goes_by_the_innermost() {
    let text = "any x>end\nouter first:middle o>end\nmiddle in:outer first:left m>middle
        left in:middle l>right\nright in:middle r>left\nend";
    assert_eq!(run(&parse(text).unwrap(), ".m.l.").1, "x?4 o?0 m?2 r?4 outer@0 middle@2 right@4");
}

#[test]
fn a_final_state_at_the_top_heeds_only_its_own_edges_and_a_final_child_heeds_all() {
    let text = "any x>other\nlife first:well p>other\nwell in:life d>dead\ndead in:life final r>well\nother";
    assert_eq!(states(text, "drdp"), "dead well dead other");
    assert_eq!(states(text, "dx"), "dead other");
    let at_the_top = "any x>other\nlife first:well p>other\nwell in:life d>dead\ndead final r>well\nother";
    assert_eq!(states(at_the_top, "dxprp"), "dead stays stays well other");
}

#[test]
fn a_malformed_chart_is_refused_by_the_names_of_its_states() {
    for (text, words) in [
        ("a in:b first:b\nb in:a first:a", "a circle: `a` is within `b` is within `a`"),
        ("a first:b\nb", "the first child of `a` is `b`, which is not within it"),
        ("a\nb in:a", "`b` is within `a`, which names no first child"),
        ("a remembers", "`a` remembers its last child, but has no children"),
        ("a\na", "two states are called `a`"),
        ("any b>back\na", "a back edge from any state"),
        (
            "j in:i\ni in:h\nh in:g\ng in:f\nf in:e\ne in:d\nd in:c\nc in:b\nb in:a\na",
            "at most 8 parents round it, and `j` is within `i`",
        ),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
