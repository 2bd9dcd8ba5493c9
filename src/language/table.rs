//! From a species' file to its table: the machine's own code, and what only an ant world asks of it.

use std::sync::Arc;

use antnest_machine::Value;
use antnest_machine::file::{MachineFile, Node};
use antnest_machine::language::{Checker, Code, Datum, Eval, List, Passed, Text, Type, Weight};
use glam::Vec2;

use super::constants::datum;
use super::dialect::AntDialect;
use super::host::{FileMe, FromFile, looking};
use crate::brain::{Ask, EdgeCode, Senses, Table, When};
use crate::error::{KeyPath, Result};
use crate::space::{DeclaredMemory, Id, Variables, Who};

pub(crate) type AntChecker<'a> = Checker<'a, FromFile, AntDialect<'a>>;

pub(crate) fn table(machine: &MachineFile, code: Code<FromFile>, checker: &mut AntChecker) -> Result<Table<FromFile>> {
    let own = |key: &str| machine.extras.get(&KeyPath::default(), key);
    let arrival = value::<Vec2>(own("arrival"), checker)?;
    let blank = blank(&checker.own.memory);
    let constants = Vec::from_iter(checker.own.constants.iter().map(|(name, constant)| (*name, constant.kind)));
    let weight = |weight: Weight<FromFile>| Box::new(move |me: &FileMe| weight.get(looking(me))) as Ask<_, _>;
    Ok(Table {
        chart: Arc::new(code.chart),
        states: code.states,
        edges: code.edges.into_iter().map(|edge| EdgeCode { when: When::Holds(edge.when), then: edge.then }).collect(),
        weights: code.weights.into_iter().map(|it| it.map(weight)).collect(),
        new_memory: Box::new(move || blank.clone()),
        read_constants: Box::new(move |value_of| {
            constants.iter().map(|&(name, kind)| datum(kind, &value_of(name))).collect()
        }),
        health: health(own("health"), checker)?,
        arrival: Box::new(move |me| arrival.get(looking(me)).unwrap_or_else(|| me.point_in(me.nest().field))),
        born: code.born,
        senses: senses(own("senses"), checker)?,
    })
}

/// The code of an expression. It is always missing if the file leaves its key out.
fn value<T: Value<FromFile>>(node: Option<Node>, checker: &mut AntChecker) -> Result<Eval<FromFile, T>> {
    node.map_or(Ok(Eval::Fixed(None)), |node| checker.value(&node.path, &node.expression()?))
}

/// A set of memories, each with the value that it starts with.
pub(crate) fn blank(memories: &[(Text, Type<FromFile>)]) -> Variables {
    memories.iter().fold(Variables::default(), |others, &(name, kind)| {
        let declared = DeclaredMemory { name, kind: kind.in_words(), read: Arc::new(move |json| kind.read(json)) };
        others.with(declared, kind.blank().unwrap_or(Datum::None))
    })
}

type HealthCode = Box<dyn Fn(&Box<[Datum]>) -> u32 + Send + Sync>;

fn health(node: Option<Node>, checker: &mut AntChecker) -> Result<HealthCode> {
    let Some(node) = node else { return Ok(Box::new(|_| 0)) };
    match value::<f32>(Some(node.clone()), checker)? {
        Eval::Fixed(Some(health)) => Ok(Box::new(move |_| health.round() as u32)),
        Eval::Constant(place) => Ok(Box::new(move |constants| match constants[place] {
            Datum::Number(health) => health.round() as u32,
            _ => 0,
        })),
        _ => node.not("a number, or a constant's name in quotes"),
    }
}

fn senses(node: Option<Node>, checker: &mut AntChecker) -> Result<Ask<FromFile, Senses>> {
    let part = |key: &str| node.as_ref()?.get(key);
    node.as_ref().map_or(Ok(()), |node| node.only(&["sight", "cone", "rays", "cut_by", "target", "feelers"]))?;
    let sight = value::<f32>(part("sight"), checker)?;
    let cone = value::<f32>(part("cone"), checker)?;
    let rays = value::<f32>(part("rays"), checker)?;
    let target = value::<Id>(part("target"), checker)?;
    let feelers = value::<List<Vec2>>(part("feelers"), checker)?;
    let cut_by = match part("cut_by") {
        Some(node) => checker.dialect.who(crate::names::keep(&node.name()?)?).map_err(|error| node.blame(error))?,
        None => Who::Species("none"),
    };
    Ok(Box::new(move |me: &FileMe| {
        let look = looking(me);
        let feelers = <Vec<Vec2> as Passed<FromFile, _>>::take(feelers.get(look), look).unwrap_or_default();
        let mut senses = Senses::new().target(target.get(look)).feelers(feelers);
        if let Some(sight) = sight.get(look) {
            senses = senses.sight(sight.clamp(0.0, 1e5));
        }
        match cone.get(look) {
            Some(degrees) => senses.cone(degrees.clamp(0.0, 360.0), rays.get(look).unwrap_or(41.0) as u32, cut_by),
            None => senses,
        }
    }))
}
