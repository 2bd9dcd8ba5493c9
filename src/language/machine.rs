//! From a species' states and edges to its table.

use std::sync::Arc;

use glam::Vec2;

use super::checker::Checker;
use super::declarations::{datum, type_of};
use super::memory::{Datum, FromFile, Me, Slots};
use super::node::Node;
use super::term::Eval;
use super::types::{Points, Text, Typed};
use crate::brain::{AbilityCode, EdgeCode, Senses, StateCode, Table, When};
use crate::error::{Error, Result};
use crate::limits;
use crate::machine::{self, Chart, Edge, StateIndex, Target, usual_colour};
use crate::space::{Id, Who};

const STATE_KEYS: [&str; 15] = [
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
];

pub(super) fn table(species: &Node, checker: &mut Checker) -> Result<Table<FromFile>> {
    let states = States::read(species)?;
    let (mut edges, mut edge_code) = (Vec::new(), Vec::new());
    let owners = states.on.iter().enumerate().map(|(place, (_, node))| (Some(StateIndex::new(place)), node));
    for (owner, node) in [(None, species)].into_iter().chain(owners) {
        let key = if owner.is_some() { "check_conditions" } else { "from_any_state" };
        for (reason, edge) in node.named_items_of(key, "reason", &["to", "back", "reason", "when", "then", "off"])? {
            if let Some(to) = states.target_of(&edge)? {
                edges.push(Edge { owner, to, reason });
                let when = When::Holds(checker.test(&edge.need("when", "\"after(2)\"")?)?);
                edge_code.push(EdgeCode { when, then: checker.actions(&edge, "then")? });
            }
        }
    }
    let nodes = (0..states.on.len()).map(|place| states.node(StateIndex::new(place))).collect::<Result<_>>()?;
    let chart = Chart::new(nodes, edges).map_err(|error| species.blame_within(error))?;

    let blank = Slots::new(&checker.own.memory);
    let constants =
        Vec::from_iter(checker.own.constants.iter().map(|constant| (constant.key.clone(), type_of(constant))));
    let arrival = species.get("arrival").map(|node| checker.value::<Vec2>(&node)).transpose()?;
    Ok(Table {
        chart: Arc::new(chart),
        states: states.on.iter().map(|(_, node)| state_code(node, checker)).collect::<Result<_>>()?,
        edges: edge_code,
        new_memory: Box::new(move || blank.clone()),
        read_constants: Box::new(move |value_of| {
            constants.iter().map(|(name, kind)| datum(*kind, &value_of(name))).collect()
        }),
        health: health(species, checker)?,
        arrival: Box::new(move |me| {
            arrival.as_ref().and_then(|it| it.get(me)).unwrap_or_else(|| me.point_in(me.nest().field))
        }),
        born: checker.actions(species, "born")?.unwrap_or(Box::new(|_| {})),
        senses: Box::new(senses(species, checker)?),
    })
}

struct States<'a> {
    /// The start comes first.
    on: Vec<(Text, Node<'a>)>,
    /// Those that are switched off, and those within them.
    off: Vec<Text>,
}

impl<'a> States<'a> {
    fn read(species: &Node<'a>) -> Result<Self> {
        let (all, mut states) = (species.entries_of("states")?, Self { on: Vec::new(), off: Vec::new() });
        limits::STATES.check(all.len() as u64, "").map_err(|error| species.blame(error))?;
        let parent = |node: &&Node| {
            all.iter().find(|it| node.value.get("within").and_then(|it| it.as_str()) == Some(it.0)).map(|it| &it.1)
        };
        for (name, node) in &all {
            node.only(&STATE_KEYS)?;
            // A circle of parents is refused later.
            let levels = std::iter::successors(Some(node), parent).take(Chart::DEEPEST + 1);
            match levels.map(|level| level.flag("off")).collect::<Result<Vec<_>>>()?.contains(&true) {
                true => states.off.push(node.keep(name)?),
                false => states.on.push((node.keep(name)?, node.clone())),
            }
        }
        let start = states.named(&species.need("start", "\"STATE\"")?)?;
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

    /// An edge to a state that is switched off has none.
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

    fn node(&self, state: StateIndex) -> Result<machine::Node> {
        let (name, node) = &self.on[state.index()];
        let named = |key: &str| node.get(key).map(|node| self.named(&node)).transpose();
        Ok(machine::Node {
            name,
            about: node.about()?,
            colour: node.colour()?.unwrap_or(usual_colour(state)),
            parent: named("within")?,
            first: named("first")?,
            remembers: node.flag("remembers")?,
            is_final: node.flag("final")?,
            defers: node.names_of("defers")?,
            is_patient: node.flag("patient")?,
            at_most: node.number_in("at_most", 0.0, limits::SECONDS.most as f32)?,
        })
    }
}

fn state_code(state: &Node, checker: &mut Checker) -> Result<StateCode<FromFile>> {
    let mut abilities = Vec::new();
    for (name, node) in state.named_items_of("can", "name", &["name", "when", "do", "off"])? {
        let test = checker.test(&node.need("when", "\"chance(1)\"")?)?;
        node.need("do", "[\"stop()\"]")?;
        abilities.push(AbilityCode { name, test, action: checker.actions(&node, "do")?.unwrap_or(Box::new(|_| {})) });
    }
    limits::ABILITIES.check(abilities.len() as u64, "").map_err(|error| state.blame(error))?;
    let [entry, think, exit] = ["entry", "think", "exit"].map(|part| checker.actions(state, part));
    Ok(StateCode { entry: entry?, think: think?, abilities, exit: exit? })
}

type Health = Box<dyn Fn(&Box<[Datum]>) -> u32 + Send + Sync>;

fn health(species: &Node, checker: &mut Checker) -> Result<Health> {
    let Some(node) = species.get("health") else { return Ok(Box::new(|_| 0)) };
    match checker.value::<f32>(&node)? {
        Eval::Fixed(Some(health)) => Ok(Box::new(move |_| health.round() as u32)),
        Eval::Stored { place, is_memory: false } => {
            Ok(Box::new(move |constants| f32::from_datum(&constants[place]).unwrap_or(0.0).round() as u32))
        }
        _ => node.not("a number, or a constant's name in quotes"),
    }
}

fn senses(species: &Node, checker: &mut Checker) -> Result<impl Fn(&Me) -> Senses + Send + Sync + use<>> {
    fn part<T: Typed>(senses: Option<&Node>, key: &str, checker: &mut Checker) -> Result<Eval<T>> {
        senses.and_then(|node| node.get(key)).map_or(Ok(Eval::Fixed(None)), |node| checker.value(&node))
    }
    let node = species.get("senses");
    let node = node.as_ref();
    node.map_or(Ok(()), |node| node.only(&["sight", "cone", "rays", "cut_by", "target", "feelers"]))?;
    let [sight, cone, rays] = ["sight", "cone", "rays"].map(|key| part::<f32>(node, key, checker));
    let (sight, cone, rays) = (sight?, cone?, rays?);
    let (target, feelers) = (part::<Id>(node, "target", checker)?, part::<Points>(node, "feelers", checker)?);
    let cut_by = match node.and_then(|node| node.get("cut_by")) {
        Some(node) => checker.known.who(node.name()?).map_err(|error| node.blame(error))?,
        None => Who::Species("none"),
    };
    Ok(move |me: &Me| {
        let mut senses =
            Senses::new().target(target.get(me)).feelers(feelers.get(me).unwrap_or_default().iter().copied());
        if let Some(sight) = sight.get(me) {
            senses = senses.sight(sight.clamp(0.0, 1e5));
        }
        match cone.get(me) {
            Some(degrees) => senses.cone(degrees.clamp(0.0, 360.0), rays.get(me).unwrap_or(41.0) as u32, cut_by),
            None => senses,
        }
    })
}
