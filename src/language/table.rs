//! From a species' file to its table: the machine's own code, and what only an ant world asks of it.

use std::sync::Arc;

use antnest_machine::Value;
use antnest_machine::language::{Acting, Actions, Checker, Datum, Eval, List, Node, Passed, Test, Text, Type};
use glam::Vec2;

use super::constants::datum;
use super::dialect::AntDialect;
use super::host::{FileMe, FromFile, looking};
use crate::brain::{AbilityCode, Code, EdgeCode, Senses, StateCode, Table, When};
use crate::error::Result;
use crate::space::{Declared, Id, Variables, Who};

type AntChecker<'a> = Checker<'a, FromFile, AntDialect<'a>>;

/// A species' table, and the most work that one of its turns can be.
pub(super) fn table(species: &Node, checker: &mut AntChecker) -> Result<(Table<FromFile>, u64)> {
    let arrival = species.get("arrival").map(|node| checker.value::<Vec2>(&node)).transpose()?;
    let code = checker.code(species)?;
    let blank = blank(&checker.own.memory);
    let constants = Vec::from_iter(checker.own.constants.iter().map(|(name, constant)| (*name, constant.kind)));
    let edge = |edge: EdgeCode<_, _>| EdgeCode { when: When::Holds(test(edge.when)), then: edge.then.map(action) };
    let work = code.work();
    let table = Table {
        chart: Arc::new(code.chart),
        states: code.states.into_iter().map(state).collect(),
        edges: code.edges.into_iter().map(edge).collect(),
        new_memory: Box::new(move || blank.clone()),
        read_constants: Box::new(move |value_of| {
            constants.iter().map(|&(name, kind)| datum(kind, &value_of(name))).collect()
        }),
        health: health(species, checker)?,
        arrival: Box::new(move |me| {
            arrival.as_ref().and_then(|it| it.get(looking(me))).unwrap_or_else(|| me.point_in(me.nest().field))
        }),
        born: code.born.map_or(Box::new(|_| {}), action),
        senses: Box::new(senses(species, checker)?),
    };
    Ok((table, work))
}

fn test(test: Test<FromFile>) -> <FromFile as Code>::Test {
    Box::new(move |me| test.ask(looking(me)))
}

fn action(actions: Actions<FromFile>) -> <FromFile as Code>::Action {
    Box::new(move |me| actions.run(&mut Acting { mind: &mut (), me: Some(me) }))
}

fn state(
    StateCode { entry, think, abilities, exit }: StateCode<Test<FromFile>, Actions<FromFile>>,
) -> StateCode<<FromFile as Code>::Test, <FromFile as Code>::Action> {
    let ability = |it: AbilityCode<_, _>| AbilityCode { name: it.name, test: test(it.test), action: action(it.action) };
    let abilities = abilities.into_iter().map(ability).collect();
    StateCode { entry: entry.map(action), think: think.map(action), abilities, exit: exit.map(action) }
}

/// A set of memories, each with the value that it starts with.
pub(super) fn blank(memories: &[(Text, Type<FromFile>)]) -> Variables {
    memories.iter().fold(Variables::default(), |others, &(name, kind)| {
        let declared = Declared { name, kind: kind.in_words(), read: Arc::new(move |json| kind.read(json)) };
        others.with(declared, kind.blank().unwrap_or(Datum::None))
    })
}

type Health = Box<dyn Fn(&Box<[Datum]>) -> u32 + Send + Sync>;

fn health(species: &Node, checker: &mut AntChecker) -> Result<Health> {
    let Some(node) = species.get("health") else { return Ok(Box::new(|_| 0)) };
    match checker.value::<f32>(&node)? {
        Eval::Fixed(Some(health)) => Ok(Box::new(move |_| health.round() as u32)),
        Eval::Constant(place) => Ok(Box::new(move |constants| match constants[place] {
            Datum::Number(health) => health.round() as u32,
            _ => 0,
        })),
        _ => node.not("a number, or a constant's name in quotes"),
    }
}

fn senses(species: &Node, checker: &mut AntChecker) -> Result<impl Fn(&FileMe) -> Senses + Send + Sync + use<>> {
    fn part<T: Value<FromFile>>(
        senses: Option<&Node>,
        key: &str,
        checker: &mut AntChecker,
    ) -> Result<Eval<FromFile, T>> {
        senses.and_then(|node| node.get(key)).map_or(Ok(Eval::Fixed(None)), |node| checker.value(&node))
    }
    let node = species.get("senses");
    let node = node.as_ref();
    node.map_or(Ok(()), |node| node.only(&["sight", "cone", "rays", "cut_by", "target", "feelers"]))?;
    let sight = part::<f32>(node, "sight", checker)?;
    let cone = part::<f32>(node, "cone", checker)?;
    let rays = part::<f32>(node, "rays", checker)?;
    let target = part::<Id>(node, "target", checker)?;
    let feelers = part::<List<Vec2>>(node, "feelers", checker)?;
    let cut_by = match node.and_then(|node| node.get("cut_by")) {
        Some(node) => checker.dialect.known.who(node.name()?).map_err(|error| node.blame(error))?,
        None => Who::Species("none"),
    };
    Ok(move |me: &FileMe| {
        let look = looking(me);
        let feelers = <Vec<Vec2> as Passed<FromFile, _>>::take(feelers.get(look)).unwrap_or_default();
        let mut senses = Senses::new().target(target.get(look)).feelers(feelers);
        if let Some(sight) = sight.get(look) {
            senses = senses.sight(sight.clamp(0.0, 1e5));
        }
        match cone.get(look) {
            Some(degrees) => senses.cone(degrees.clamp(0.0, 360.0), rays.get(look).unwrap_or(41.0) as u32, cut_by),
            None => senses,
        }
    })
}
