//! The keys of a test of one tick.

use std::cell::RefCell;

use serde_json::Value as Json;
use toml::{Table, Value};

use super::moment::{TickInput, TickResult};
use super::playhead::{MadeCall, WordRole};
use crate::chart::Target;
use crate::game::message::Message;
use crate::game::outline::value_in;
use crate::game::trial::FRAME;
use crate::language::Datum;
use crate::text::shortened;

/// In thousandths of a second. Sums of frames stray from round times by less than this.
const ROUNDING: f64 = 5e-4;

/// How much a test expects of a tick, beside the state that it leads to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effects {
    None,
    /// What it stores, and its actions by their names.
    Words,
    /// The same, with each action's arguments as the file writes them.
    Calls,
}

pub(super) struct TestDraft<'a> {
    pub scene: &'a TickInput<'a>,
    pub take: &'a TickResult,
    /// Whether it has every digit of its times, the brain's own dice, and an answer for each call apart.
    pub is_exact: bool,
    /// Why a value has had to be left out, if one has.
    pub unwritable: &'a RefCell<Option<String>>,
}

impl TestDraft<'_> {
    pub fn table(&self, effects: Effects) -> Table {
        let state = self.scene.brain.state();
        let name = match self.take.narration.step {
            Some(step) => format!("{state} goes to {}: {}", step.to, step.reason),
            None => format!("it stays in {state}"),
        };
        let mut test = Table::from_iter([("name".to_owned(), name.into()), ("state".to_owned(), state.into())]);
        self.add_the_past(&mut test);
        self.add_the_luck(&mut test);
        let constants =
            self.scene.constants_that_are_set().filter_map(|(name, value)| Some((name.to_owned(), self.plain(value)?)));
        let tables = [("constants", constants.collect()), ("memory", self.memories()), ("given", self.given())];
        test.extend(
            tables.into_iter().filter(|(_, it)| !Table::is_empty(it)).map(|(key, it)| (key.to_owned(), it.into())),
        );
        test.extend(self.take.narration.heard.map(|message| ("hears".to_owned(), self.message(message))));
        test.insert("expect".to_owned(), self.expectations(effects));
        test
    }

    /// A time that has passed. A timer's edge is taken in the very tick in which it runs out, so that time is rounded up
    /// for a transition, and down for a stay.
    fn passed(&self, seconds: f64) -> f64 {
        match self.take.narration.step {
            _ if self.is_exact => seconds,
            Some(_) => (seconds * 1e3 - ROUNDING).ceil() / 1e3 + 0.0,
            None => (seconds * 1e3 + ROUNDING).floor() / 1e3 + 0.0,
        }
    }

    fn uses(&self, is_it: impl Fn(&str) -> bool) -> bool {
        self.scene.machine.program.calls.iter().any(|call| is_it(&call.word))
    }

    fn add_the_past(&self, test: &mut Table) {
        let chart = &self.scene.chart;
        let mut brain = self.scene.brain.clone();
        let (place, mind) = brain.parts();
        let path = chart.path_to(place.current());
        let stay = |&state| {
            (chart.state(state).name.to_owned(), Value::from(self.passed(mind.now - place.since(chart, state))))
        };
        let stays = if let [only] = path { stay(only).1 } else { Table::from_iter(path.iter().map(stay)).into() };
        test.insert("time_in_state".to_owned(), stays);
        if self.is_exact || self.uses(|word| ["age", "seconds_since"].contains(&word)) {
            test.insert("age".to_owned(), self.passed(mind.now).into());
        }

        let edges = chart.ways_out(place.current()).iter().map(|way| way.edge);
        let back = Vec::from_iter(edges.filter(|&edge| chart.edge(edge).to == Target::Back));
        if !back.is_empty() {
            let name = |state| chart.state(state).name;
            let origin =
                |&edge| Some((name(chart.edge(edge).owner?).to_owned(), name(place.landing(chart, edge)?).into()));
            test.insert("came_from".to_owned(), Table::from_iter(back.iter().filter_map(origin)).into());
        }
        let frame = self.scene.head.frame;
        if (frame - FRAME).abs() > if self.is_exact { 0.0 } else { 1e-4 } {
            test.insert(
                "frame".to_owned(),
                if self.is_exact { shortest(frame) } else { (f64::from(frame) * 1e4).round() / 1e4 }.into(),
            );
        }
    }

    fn add_the_luck(&self, test: &mut Table) {
        let dice = self.scene.brain.mind.dice.get();
        if dice == self.take.brain.mind.dice.get() {
            return;
        }
        let rolls =
            |name: &str| self.scene.machine.words.iter().any(|word| word.facts.rolls && word.usage.name == name);
        if self.is_exact || self.uses(rolls) {
            test.insert("dice".to_owned(), dice.cast_signed().into());
        } else if let Some(step) = self.take.narration.step {
            test.insert("lucky".to_owned(), step.reason.into());
        }
    }

    /// One that is blank, and that no action names, is left out. So the test outlasts its removal.
    fn memories(&self) -> Table {
        let mind = &self.scene.brain.mind;
        let all = mind.outline.memory.iter().zip(&mind.memory).zip(self.scene.machine.blank_memory());
        let own = all.filter(|((slot, value), blank)| *value != blank || !mind.outline.actions_on(**slot).is_empty());
        let own = own.map(|(memory, _)| memory);
        let shared = mind
            .outline
            .shared
            .iter()
            .filter_map(|(slot, _)| Some((slot, value_in(&self.scene.squad.as_ref()?.values, *slot)?)));
        own.chain(shared).filter_map(|(slot, value)| Some((slot.name.to_owned(), self.plain(value)?))).collect()
    }

    /// A word goes by its name if it has just one answer, and by each call if not. Those that only the machine on the
    /// tape asked are given too, so that a test of an edit fails with that machine for the right reason.
    fn given(&self) -> Table {
        let is_given =
            |asked: &&MadeCall| matches!(asked.site.role, WordRole::Sense) && asked.site.gives.blank().is_some();
        let own = Vec::from_iter(self.take.asked.iter().filter(is_given));
        let mut given = Table::new();
        let mut give = |key: &str, answer: &Datum| {
            if let Some(value) = self.plain(answer) {
                given.entry(key).or_insert(value);
            }
        };
        for MadeCall { site, answer, .. } in &own {
            let differs = |other: &&MadeCall| {
                other.site.call.word == site.call.word
                    && other.site.call.text != site.call.text
                    && other.answer != *answer
            };
            give(if self.is_exact || own.iter().any(differs) { &site.call.text } else { &site.call.word }, answer);
        }
        let lacks_an_answer = self.take.narration.unanswered.is_some();
        for MadeCall { site, answer, .. } in self.scene.asked.iter().filter(is_given) {
            let is_asked = own.iter().any(|own| own.site.call.word == site.call.word);
            let may_be_the_one_lacking = lacks_an_answer && self.uses(|word| word == site.call.word);
            if !is_asked && !may_be_the_one_lacking {
                give(&site.call.word, answer);
            }
        }
        given
    }

    /// Its parts are known by what the game's words read of them.
    fn message(&self, Message { name, point, number, .. }: Message) -> Value {
        let mut contents = vec![("point", point.map(Datum::Point)), ("number", number.map(Datum::Number))];
        let trial = self.scene.machine.trial();
        for (part, _) in trial.message_parts() {
            let reads_it = |asked: &&MadeCall| {
                asked.site.call.word == part && matches!(&asked.site.arguments[..], [only] if only.kind.is::<Message>())
            };
            let read = self.scene.asked.iter().find(reads_it).map(|asked| asked.answer.clone());
            contents.push((part, read.filter(|value| *value != Datum::None)));
        }
        let contents = Vec::from_iter(
            contents.into_iter().filter_map(|(key, value)| Some((key.to_owned(), self.plain(&value?)?))),
        );
        match contents.is_empty() {
            true => name.into(),
            false => Table::from_iter([("name".to_owned(), name.into())].into_iter().chain(contents)).into(),
        }
    }

    fn expectations(&self, effects: Effects) -> Value {
        let chart = &self.scene.chart;
        let mut first = Table::new();
        match self.take.narration.step.and_then(|step| step.transition).map(|index| chart.transition(index)) {
            Some(transition) => {
                // A parent that remembers is entered by a child that the test knows nothing of.
                let edge = chart.edge(transition.edge);
                let to = if let Target::State(state) = edge.to { state } else { transition.to };
                first.extend(
                    [("to", chart.state(to).name), ("reason", edge.reason)]
                        .map(|(key, it)| (key.to_owned(), it.into())),
                );
            }
            None => _ = first.insert("stays".to_owned(), true.into()),
        }
        let mut actions = Vec::<Value>::new();
        for MadeCall { site, .. } in self.take.certain_actions().filter(|_| effects != Effects::None) {
            let word = Value::from(if effects == Effects::Calls { &*site.call.text } else { &*site.call.word });
            if !actions.contains(&word) {
                actions.push(word);
            }
        }
        match &actions[..] {
            [] => {}
            [only] => _ = first.insert("does".to_owned(), only.clone()),
            _ => _ = first.insert("does".to_owned(), actions.into()),
        }
        let is_known = effects != Effects::None && self.take.narration.unanswered.is_none();
        let stored = Some(self.what_is_stored().join(" and ")).filter(|it| is_known && !it.is_empty());
        let holds = stored.map(|stored| Table::from_iter([("holds".to_owned(), stored.into())]));
        Vec::from_iter([first].into_iter().chain(holds)).into()
    }

    /// A condition for each memory that the tick changes, where one can be written.
    fn what_is_stored(&self) -> Vec<String> {
        let [before, after] = [&self.scene.brain.mind, &self.take.brain.mind];
        let changed = after
            .outline
            .memory
            .iter()
            .zip(before.memory.iter().zip(&after.memory))
            .filter(|(_, (old, new))| old != new);
        let condition = |name: &str, old: &Datum, new: &Datum| match new {
            Datum::Flag(true) => Some(name.to_owned()),
            Datum::Flag(false) => Some(format!("not {name}")),
            Datum::None => Some(format!("{name} == none")),
            Datum::Number(number) if number.abs() < 1e9 => Some(format!("{name} == {number}")),
            Datum::Text(text) if text.chars().all(|it| it.is_alphanumeric() || it == '_' || it == ' ') => {
                Some(format!("{name} == '{text}'"))
            }
            Datum::Moment(_) => Some(format!("seconds_since({name}) == 0")),
            Datum::List(items) => Some(format!("len({name}) == {}", items.len())),
            _ => (*old == Datum::None).then(|| format!("{name} != none")),
        };
        changed.filter_map(|(slot, (old, new))| condition(slot.name, old, new)).collect()
    }

    /// A value as a test writes it, if one can.
    fn plain(&self, value: &Datum) -> Option<Value> {
        let plain = match value {
            Datum::Moment(moment) => Some((0.0 - self.passed(-moment)).into()),
            Datum::List(items) => {
                items.iter().map(|item| self.plain(item)).collect::<Option<Vec<_>>>().map(Value::from)
            }
            Datum::Other(_) => in_toml(value.to_json(), |number| number),
            _ => in_toml(value.to_json(), |number| shortest(number as f32)),
        };
        if plain.is_none() {
            self.unwritable.replace(Some(format!("a test has no way to write {}", shortened(&value.to_string()))));
        }
        plain
    }
}

/// The number with the fewest digits that is read as this one.
fn shortest(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// In a test, `"none"` is nothing, so that one text can't be written. Nor can an integer of over 63 bits.
fn in_toml(json: Json, float: fn(f64) -> f64) -> Option<Value> {
    Some(match json {
        Json::Null => "none".into(),
        Json::Bool(flag) => flag.into(),
        Json::Number(number) if number.is_f64() => float(number.as_f64()?).into(),
        Json::Number(number) => number.as_i64()?.into(),
        Json::String(text) => Some(text).filter(|text| text != "none")?.into(),
        Json::Array(items) => items.into_iter().map(|item| in_toml(item, float)).collect::<Option<Vec<_>>>()?.into(),
        Json::Object(all) => {
            all.into_iter().map(|(key, it)| Some((key, in_toml(it, float)?))).collect::<Option<Table>>()?.into()
        }
    })
}
