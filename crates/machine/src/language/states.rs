//! From a machine's states and edges to its chart, and the code of each.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::checker::Checker;
use super::code::{AbilityCode, Actions, Code, EdgeCode, Listening, StateCode, Test, Weight};
use super::datum::Text;
use super::dialect::Dialect;
use super::host::Host;
use super::origin::Makeup;
use super::types::Type;
use crate::chart::{Chart, ChartEdge, ChartState, StateIndex, Target, usual_colour};
use crate::check::Check;
use crate::error::{Error, KeyPath, Result};
use crate::file::{EdgeFile, Expression, MachineFile, NameKind, NamedItem, StateFile};
use crate::{limits, names};

impl<H: Host, D: Dialect<H>> Checker<'_, H, D> {
    /// Checks the machine's states and edges, and its `born`.
    pub fn code(&mut self) -> Result<Code<H>> {
        let machine = self.machine;
        let top = KeyPath::default();
        let states = States::of(machine)?;
        let mut shapes = Vec::new();
        let mut edges = Vec::new();
        let mut weights = Vec::new();
        let mut labels = Vec::new();
        for (owner, list, path) in states.edge_lists(machine) {
            for edge in list.iter().filter(|edge| edge.off != Some(true)) {
                let path = edge.path_in(&path);
                let Some(to) = states.target_of(edge, &path)? else { continue };
                shapes.push(ChartEdge { owner, to, reason: keep(&edge.reason, &path)? });
                let when = self.test(&path, edge.when.as_ref(), "\"after(2)\"")?;
                let weight = edge.weight.as_ref();
                weights.push(weight.map(|weight| self.weight(&path.key("weight"), weight)).transpose()?);
                labels.push(weight.map(|weight| keep(&on_one_line(&weight.text), &path)).transpose()?);
                edges.push(EdgeCode { when, then: self.actions(&path.key("then"), &edge.then)? });
            }
        }
        let nodes = (0..states.on.len()).map(|place| states.shape_of(StateIndex::new(place))).collect::<Result<_>>()?;
        let chart = Chart::new(nodes, shapes)?.with_weights(labels);
        let mut code = Code {
            notices: rerolls(&chart, &edges),
            chart,
            states: states.on.iter().map(|(name, state)| self.state_code(name, state)).collect::<Result<_>>()?,
            edges,
            weights,
            born: self.actions(&top.key("born"), &machine.born)?,
            listens_for: Listening::ForAny,
        };
        if !code.reads_any_message() {
            code.listens_for = Listening::For(self.names_of(NameKind::HEARD).collect());
        }
        Ok(code)
    }

    fn state_code(&mut self, name: &str, state: &StateFile) -> Result<StateCode<Test<H>, Actions<H>>> {
        let path = path_of_state(name);
        let mut abilities = Vec::new();
        for ability in state.can.iter().filter(|ability| ability.off != Some(true)) {
            let path = ability.path_in(&path.key("can"));
            let test = self.test(&path, ability.when.as_ref(), "\"chance(1)\"")?;
            path.need(ability.actions.is_written().then_some(()), "do", "[\"stop()\"]")?;
            let action = self.actions(&path.key("do"), &ability.actions)?;
            let action = action.unwrap_or(Actions { all: Vec::new(), makeup: Makeup::default() });
            abilities.push(AbilityCode { name: keep(&ability.name, &path)?, test, action });
        }
        limits::ABILITIES.check(abilities.len() as u64, "").map_err(|error| path.blame(error))?;
        Ok(StateCode {
            entry: self.actions(&path.key("entry"), &state.entry)?,
            think: self.actions(&path.key("think"), &state.think)?,
            abilities,
            exit: self.actions(&path.key("exit"), &state.exit)?,
        })
    }

    /// The `when` of the edge or the ability at `owner`. The error for one that has none suggests `example`.
    fn test(&mut self, owner: &KeyPath, when: Option<&Expression>, example: &str) -> Result<Test<H>> {
        let when = owner.need(when, "when", example)?;
        self.condition(&owner.key("when"), &when.text)
    }

    /// Any condition in the machine's terms, which is at `path`.
    pub fn condition(&mut self, path: &KeyPath, text: &str) -> Result<Test<H>> {
        let term = self.expression(path, text, Some(Type::of::<Check>()))?;
        Ok(Test { flag: term.flag(), needs_a_message: term.needs_a_message, makeup: term.makeup })
    }

    fn weight(&mut self, path: &KeyPath, weight: &Expression) -> Result<Weight<H>> {
        let term = self.expression(path, &weight.text, Some(Type::of::<f32>()))?;
        if term.fixed_value::<f32>().is_some_and(|number| number < 0.0) {
            return path.refuse("a weight can't be negative", "use 0 for an edge that is never drawn");
        }
        Ok(Weight { number: term.eval(), makeup: term.makeup })
    }

    /// The code of a list of actions, unless it is empty.
    fn actions(&mut self, list: &KeyPath, written: &[Expression]) -> Result<Option<Actions<H>>> {
        let mut actions = Actions { all: Vec::new(), makeup: Makeup::default() };
        for (place, Expression { text, .. }) in written.iter().enumerate() {
            let term = self.expression(&list.item(place), text, Some(Type::Action))?;
            actions.all.push((self.actions_written.len(), term.perform()));
            actions.makeup.add(&term.makeup);
            self.actions_written.push(crate::text::shortened(text.trim()));
        }
        Ok((!actions.all.is_empty()).then_some(actions))
    }
}

/// A notice for each `let` that is a random number, and that several edges of one list ask about as if it were one roll.
fn rerolls<H: Host>(chart: &Chart, edges: &[EdgeCode<Test<H>, Actions<H>>]) -> Vec<String> {
    let mut uses = BTreeMap::<_, usize>::new();
    for (edge, code) in chart.edges.iter().zip(edges) {
        for &name in &code.when.makeup.rolled_lets {
            *uses.entry((edge.owner, name)).or_default() += 1;
        }
    }
    let names = BTreeSet::from_iter(uses.into_iter().filter(|&(_, count)| count > 1).map(|((_, name), _)| name));
    let notice = |name| {
        format!(
            "rolls `{name}` afresh in each edge that uses it, so their limits are not shares: give each edge a `weight`"
        )
    };
    names.into_iter().map(notice).collect()
}

fn path_of_state(name: &str) -> KeyPath {
    KeyPath::default().key("states").key(name)
}

fn keep(text: &str, path: &KeyPath) -> Result<Text> {
    names::keep(text).map_err(|error| path.blame(error))
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

struct States<'a> {
    /// The start comes first.
    on: Vec<(&'a str, &'a StateFile)>,
    /// Those that are switched off, and those within them.
    off: Vec<&'a str>,
}

impl<'a> States<'a> {
    fn of(machine: &'a MachineFile) -> Result<Self> {
        let top = KeyPath::default();
        limits::STATES.check(machine.states.len() as u64, "states")?;
        let mut states = Self { on: Vec::new(), off: Vec::new() };
        let parent = |state: &&StateFile| machine.states.get(state.within.as_ref()?);
        for (name, state) in &machine.states {
            // A circle of parents is refused later.
            let mut levels = std::iter::successors(Some(state), parent).take(Chart::DEEPEST + 1);
            if levels.any(|level| level.off == Some(true)) {
                states.off.push(name);
            } else {
                states.on.push((name, state));
            }
        }
        let start = states.named(top.need(machine.start.as_ref(), "start", "\"STATE\"")?, &top.key("start"))?;
        states.on[..=start.index()].rotate_right(1);
        Ok(states)
    }

    /// Each list of edges in the chart's order, with its owner and the way to it.
    fn edge_lists(&self, machine: &'a MachineFile) -> Vec<(Option<StateIndex>, &'a [EdgeFile], KeyPath)> {
        let mut lists = vec![(None, &machine.from_any_state[..], KeyPath::default().key("from_any_state"))];
        for (place, (name, state)) in self.on.iter().enumerate() {
            let path = path_of_state(name).key("check_conditions");
            lists.push((Some(StateIndex::new(place)), &state.check_conditions, path));
        }
        lists
    }

    fn named(&self, name: &str, path: &KeyPath) -> Result<StateIndex> {
        if self.off.contains(&name) {
            return path.refuse(format!("the state `{name}` is switched off"), "choose another");
        }
        let place = self.on.iter().position(|&(other, _)| other == name);
        let unknown = || path.blame(Error::unknown("state", name, self.on.iter().map(|it| it.0)));
        place.map(StateIndex::new).ok_or_else(unknown)
    }

    /// Where an edge leads, or `None` if that state is switched off.
    fn target_of(&self, edge: &EdgeFile, path: &KeyPath) -> Result<Option<Target>> {
        match (edge.to.as_deref(), edge.back == Some(true)) {
            (None, true) => Ok(Some(Target::Back)),
            (Some(to), false) if self.off.contains(&to) => Ok(None),
            (Some(to), false) => Ok(Some(Target::State(self.named(to, &path.key("to"))?))),
            (Some(_), true) => path.key("to").refuse("a back edge has no `to`", "keep one of the two"),
            (None, false) => path.refuse(
                "the edge leads nowhere",
                "add `to = \"STATE\"`, or `back = true`. A changed edge is written out whole",
            ),
        }
    }

    fn shape_of(&self, index: StateIndex) -> Result<ChartState> {
        let (name, state) = self.on[index.index()];
        let path = path_of_state(name);
        let named =
            |key: &str, name: &Option<String>| name.as_ref().map(|it| self.named(it, &path.key(key))).transpose();
        Ok(ChartState {
            name: keep(name, &path)?,
            about: keep(&state.about.as_ref().map(|about| on_one_line(&about.0)).unwrap_or_default(), &path)?,
            colour: state.colour.unwrap_or(usual_colour(index)),
            parent: named("within", &state.within)?,
            first: named("first", &state.first)?,
            remembers: state.remembers == Some(true),
            is_final: state.is_final == Some(true),
            defers: state.defers.iter().map(|message| keep(message, &path)).collect::<Result<_>>()?,
            is_patient: state.patient == Some(true),
            at: state.at.map(|at| DVec2::from(at).as_vec2()),
            at_most: state.at_most.map(|seconds| seconds as f32),
        })
    }
}
