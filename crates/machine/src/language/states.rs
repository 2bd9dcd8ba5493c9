//! From a machine's states and edges to its chart, and the code of each.

use glam::Vec2;

use super::checker::{Actions, Checker, Test};
use super::datum::Text;
use super::dialect::Dialect;
use super::host::Host;
use super::node::Node;
use crate::chart::{Chart, ChartEdge, ChartState, StateIndex, Target, usual_colour};
use crate::error::{Error, Result};
use crate::limits;

/// A machine's chart, and its code in the chart's order.
pub struct Code<H: Host> {
    /// The machine's shape.
    pub chart: Chart,
    /// The code of each state.
    pub states: Vec<StateCode<Test<H>, Actions<H>>>,
    /// The code of each edge.
    pub edges: Vec<EdgeCode<Test<H>, Actions<H>>>,
    /// Runs once, before the first `entry`.
    pub born: Option<Actions<H>>,
}

impl<H: Host> Code<H> {
    /// The most work that one tick can be, by its [dialect's reckoning](Dialect::called).
    pub fn work(&self) -> u64 {
        let of = |actions: &Option<Actions<H>>| actions.as_ref().map_or(0, |it| it.work);
        let most = |work: &dyn Fn(StateIndex) -> u64| self.chart.all_states().map(work).max().unwrap_or(0);
        let along_a_path = |work: &dyn Fn(&StateCode<_, _>) -> u64| {
            most(&|state| self.chart.path_to(state).iter().map(|level| work(&self.states[level.index()])).sum())
        };
        let asking =
            most(&|state| self.chart.ways_out(state).iter().map(|way| self.edges[way.edge.index()].when.work).sum());
        let leaving = along_a_path(&|state| of(&state.exit));
        let crossing = self.edges.iter().map(|edge| of(&edge.then)).chain([of(&self.born)]).max().unwrap_or(0);
        let entering = along_a_path(&|state| of(&state.entry));
        let thinking = along_a_path(&|state| {
            of(&state.think) + state.abilities.iter().map(|it| it.test.work + it.action.work).sum::<u64>()
        });
        asking + leaving + crossing + entering + thinking
    }
}

/// The parts of one state.
pub struct StateCode<Test, Action> {
    /// Runs as the state is entered.
    pub entry: Option<Action>,
    /// Runs on every tick in the state.
    pub think: Option<Action>,
    /// These are tried in order, after `think`.
    pub abilities: Vec<AbilityCode<Test, Action>>,
    /// Runs as the state is left.
    pub exit: Option<Action>,
}

/// Something that a state does whenever a test holds, with no change of state.
pub struct AbilityCode<Test, Action> {
    /// What explanations call it.
    pub name: &'static str,
    /// Whether it can be used.
    pub test: Test,
    /// What it does.
    pub action: Action,
}

/// The parts of one edge.
pub struct EdgeCode<Test, Action> {
    /// Whether the edge is taken.
    pub when: Test,
    /// Runs between the exits and the entries.
    pub then: Option<Action>,
}

/// The longest that `at_most` may be, in seconds.
const LONGEST_STAY: f32 = 1e7;

const EDGE_KEYS: [&str; 6] = ["to", "back", "reason", "when", "then", "off"];

const STATE_KEYS: [&str; 16] = [
    "entry",
    "think",
    "can",
    "check_conditions",
    "exit",
    "within",
    "first",
    "remembers",
    "defers",
    "off",
    "about",
    "colour",
    "final",
    "patient",
    "at_most",
    "at",
];

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    /// Reads and checks a machine's states and edges, and its `born`.
    pub fn code(&mut self, machine: &Node) -> Result<Code<H>> {
        let states = States::read(machine, &[&STATE_KEYS, self.dialect.state_keys()].concat())?;
        let mut edges = Vec::new();
        let mut edge_code = Vec::new();
        let owners = states.on.iter().enumerate().map(|(place, (_, node))| (Some(StateIndex::new(place)), node));
        for (owner, node) in [(None, machine)].into_iter().chain(owners) {
            let key = if owner.is_some() { "check_conditions" } else { "from_any_state" };
            for (reason, edge) in node.named_items_of(key, "reason", &EDGE_KEYS)? {
                if let Some(to) = states.target_of(&edge)? {
                    edges.push(ChartEdge { owner, to, reason });
                    let when = self.test(&edge.need("when", "\"after(2)\"")?)?;
                    edge_code.push(EdgeCode { when, then: self.actions(&edge, "then")? });
                }
            }
        }
        let shapes =
            (0..states.on.len()).map(|place| states.shape_of(StateIndex::new(place))).collect::<Result<_>>()?;
        Ok(Code {
            chart: Chart::new(shapes, edges).map_err(|error| machine.blame_within(error))?,
            states: states.on.iter().map(|(_, node)| self.state_code(node)).collect::<Result<_>>()?,
            edges: edge_code,
            born: self.actions(machine, "born")?,
        })
    }

    fn state_code(&mut self, state: &Node) -> Result<StateCode<Test<H>, Actions<H>>> {
        let mut abilities = Vec::new();
        for (name, node) in state.named_items_of("can", "name", &["name", "when", "do", "off"])? {
            let test = self.test(&node.need("when", "\"chance(1)\"")?)?;
            node.need("do", "[\"stop()\"]")?;
            abilities.push(AbilityCode { name, test, action: self.actions(&node, "do")?.unwrap_or(Actions::none()) });
        }
        limits::ABILITIES.check(abilities.len() as u64, "").map_err(|error| state.blame(error))?;
        let [entry, think, exit] = ["entry", "think", "exit"].map(|part| self.actions(state, part));
        Ok(StateCode { entry: entry?, think: think?, abilities, exit: exit? })
    }
}

fn place_of(state: &Node) -> Result<Option<Vec2>> {
    let Some(node) = state.get("at") else { return Ok(None) };
    let wanted = "[x, y], each from -10000 to 10000";
    let at = Vec2::from_array(node.read(wanted)?);
    if at.abs().cmple(Vec2::splat(1e4)).all() { Ok(Some(at)) } else { node.not(wanted) }
}

fn check_keys(name: &str, state: &Node, keys: &[&str]) -> Result<()> {
    state.only(keys).map_err(|error| {
        let entries = state.entries().unwrap_or_default();
        match entries.iter().find(|(key, _)| !keys.contains(key)) {
            Some(("transitions" | "edges" | "on", _)) => error.with_fix("its edges go under `check_conditions`"),
            Some((key, child)) if child.value.is_table() && Error::suggestion(key, keys.iter().copied()).is_none() => {
                error.with_fix(format!("to nest a state, put it beside the others, with `within = \"{name}\"`"))
            }
            _ => error,
        }
    })
}

struct States<'a> {
    /// The start comes first.
    on: Vec<(Text, Node<'a>)>,
    /// Those that are switched off, and those within them.
    off: Vec<Text>,
}

impl<'a> States<'a> {
    fn read(machine: &Node<'a>, keys: &[&str]) -> Result<Self> {
        let all = machine.entries_of("states")?;
        let mut states = Self { on: Vec::new(), off: Vec::new() };
        limits::STATES.check(all.len() as u64, "").map_err(|error| machine.blame(error))?;
        let parent = |node: &&Node| {
            all.iter().find(|it| node.value.get("within").and_then(|it| it.as_str()) == Some(it.0)).map(|it| &it.1)
        };
        for (name, node) in &all {
            check_keys(name, node, keys)?;
            // A circle of parents is refused later.
            let levels = std::iter::successors(Some(node), parent).take(Chart::DEEPEST + 1);
            let are_off = levels.map(|level| level.flag("off")).collect::<Result<Vec<_>>>()?;
            if are_off.contains(&true) {
                states.off.push(node.keep(name)?);
            } else {
                states.on.push((node.keep(name)?, node.clone()));
            }
        }
        let start = states.named(&machine.need("start", "\"STATE\"")?)?;
        states.on[..=start.index()].rotate_right(1);
        Ok(states)
    }

    fn named(&self, node: &Node) -> Result<StateIndex> {
        let name = node.name()?;
        if self.off.contains(&name) {
            return node.refuse(format!("the state `{name}` is switched off"), "choose another");
        }
        let place = self.on.iter().position(|&(other, _)| other == name);
        place
            .map(StateIndex::new)
            .ok_or_else(|| node.blame(Error::unknown("state", name, self.on.iter().map(|it| it.0))))
    }

    /// Where an edge leads, or `None` if that state is switched off.
    fn target_of(&self, edge: &Node) -> Result<Option<Target>> {
        match (edge.get("to"), edge.flag("back")?) {
            (None, true) => Ok(Some(Target::Back)),
            (Some(to), false) if self.off.contains(&to.name()?) => Ok(None),
            (Some(to), false) => Ok(Some(Target::State(self.named(&to)?))),
            (Some(to), true) => to.refuse("a back edge has no `to`", "keep one of the two"),
            (None, false) => edge.refuse(
                "the edge leads nowhere",
                "add `to = \"STATE\"`, or `back = true`. A changed edge is written out whole",
            ),
        }
    }

    fn shape_of(&self, state: StateIndex) -> Result<ChartState> {
        let (name, node) = &self.on[state.index()];
        let named = |key: &str| node.get(key).map(|node| self.named(&node)).transpose();
        Ok(ChartState {
            name,
            about: node.about()?,
            colour: node.colour()?.unwrap_or(usual_colour(state)),
            parent: named("within")?,
            first: named("first")?,
            remembers: node.flag("remembers")?,
            is_final: node.flag("final")?,
            defers: node.names_of("defers")?,
            is_patient: node.flag("patient")?,
            at: place_of(node)?,
            at_most: node.number_in("at_most", 0.0, LONGEST_STAY)?,
        })
    }
}
