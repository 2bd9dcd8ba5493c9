//! Setting an entity's state, memory and body directly, for a test. `Lab`'s methods of the same names document these.

use antnest_machine::file::Node;
use glam::Vec2;
use serde_json::Value as Json;

use super::budget::Budget;
use super::trial::{Tried, WorldTrial, fail};
use crate::brain::AnyMemory;
use crate::error::{Error, KeyPath};
use crate::meter::{self, price};
use crate::space::Wound;
use crate::time::Tick;
use crate::{Id, names};

impl WorldTrial {
    pub(super) fn ago(&self, seconds: f64) -> Tick {
        self.world.tick().minus(Tick::nearest(seconds.min(1e7)).0)
    }

    pub(super) fn enter(&mut self, id: Id, state: &str) -> Tried {
        Ok(self.world.force_state(id, self.state_named(id, state)?)?)
    }

    pub(super) fn resume(&mut self, id: Id, state: &str, seconds: f64) -> Tried {
        Ok(self.world.resume_state(id, self.state_named(id, state)?, self.ago(seconds))?)
    }

    pub(super) fn give(&mut self, id: Id, load: &str) -> Tried {
        Ok(self.world.force_load(id, self.world.catalogue().find_species(load)?)?)
    }

    pub(super) fn remember(&mut self, id: Id, field: &str, text: &str) -> Tried {
        let value = text.parse().unwrap_or(toml::Value::from(text));
        self.remember_value(id, field, Node::new(KeyPath::default(), &value).plain())
    }

    pub(super) fn remember_value(&mut self, id: Id, field: &str, value: Json) -> Tried {
        let text = value.to_string();
        let value = self.with_moments(value);
        let known = self.world.fields_of(self.world.find(id)?);
        meter::charge(price::BYTE_REMEMBERED, 200 + self.world.find(id)?.brain.memory.creature().bytes());
        meter::charge(price::BYTE_REMEMBERED, self.world.shared_with(self.world.find(id)?).map_or(0, |it| it.size()));
        if meter::has_run_out() {
            return fail(Budget::why_it_stopped());
        }
        if !known.contains_key(field) {
            return fail(Error::unknown("memory", field, known.keys().map(String::as_str)));
        }
        let memory: &mut dyn AnyMemory = match self.world.shared_mut(id) {
            Some(shared) if shared.place_of(field).is_some() => shared,
            _ => self.world.memories_mut(id)?.creature_mut(),
        };
        let mut fields = memory.to_json().unwrap_or_default();
        fields[field] = value;
        memory.read_json(fields).or_else(|error| fail(format!("the memory `{field}` can't hold {text}: {error}")))
    }

    fn with_moments(&self, value: Json) -> Json {
        match value {
            Json::Object(fields) => match fields.get("ago").and_then(Json::as_f64) {
                Some(seconds) => self.ago(seconds).0.into(),
                None => fields.into_iter().map(|(name, value)| (name, self.with_moments(value))).collect(),
            },
            Json::Array(items) => items.into_iter().map(|item| self.with_moments(item)).collect(),
            other => other,
        }
    }

    pub(super) fn force_chance_of(&mut self, id: Id, reason: &str) -> Tried {
        let reasons = Vec::from_iter(self.world.find(id)?.brain.chart().edges.iter().map(|edge| edge.reason));
        if !reasons.contains(&reason) {
            return fail(Error::unknown("reason", reason, reasons));
        }
        self.world.force_chance_of(id, names::keep(reason)?);
        Ok(())
    }

    pub(super) fn walk(&mut self, id: Id, to: Vec2, speed: f32) -> Tried {
        if to.is_nan() || to.abs().max_element() >= 1e9 || !(0.0..1e9).contains(&speed) {
            return fail("the walk is out of range");
        }
        Ok(self.world.meddle_with(id, |entity| {
            entity.body.head_for(to);
            entity.body.speed = speed;
        })?)
    }

    pub(super) fn wound(&mut self, id: Id, health: u32, from: Vec2, seconds_ago: f64) -> Tried {
        if !from.is_finite() {
            return fail("the hurt comes from nowhere");
        }
        let wound = Wound { from, when: self.ago(seconds_ago) };
        Ok(self.world.meddle_with(id, |entity| {
            entity.body.health = health;
            entity.body.particulars_mut().wound = Some(wound);
        })?)
    }

    pub(super) fn age(&mut self, id: Id, seconds: f64) -> Tried {
        let born = self.ago(seconds);
        Ok(self.world.meddle_with(id, |entity| entity.born = born)?)
    }
}
