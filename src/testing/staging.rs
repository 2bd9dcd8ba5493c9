//! Putting an entity in the middle of things, as no rule or action could.

use std::fmt::Display;

use glam::Vec2;
use serde_json::Value as Json;

use super::{Lab, must};
use crate::error::Error;
use crate::space::Wound;
use crate::time::Tick;
use crate::{Id, names};

impl Lab {
    /// Puts an entity in a state as if it had been there for so many seconds. No `entry` or `exit` runs. A back edge
    /// then leads to the state that it was in before.
    #[track_caller]
    pub fn resume(&mut self, id: Id, state: &str, seconds: f64) {
        must(self.world.resume_state(id, self.state_named(id, state), self.ago(seconds)));
    }

    /// Sets one field of an entity's memory by name, whatever its species is written in. The value is written as in
    /// TOML. An entity is its id, a moment is `{ ago = 1.5 }`, and `none` is nothing.
    #[track_caller]
    pub fn remember(&mut self, id: Id, field: &str, value: impl Display) {
        let text = value.to_string();
        let value = text.parse::<toml::Value>().ok().and_then(|value| serde_json::to_value(value).ok());
        let value = self.with_moments(value.unwrap_or(Json::String(text.clone())));
        let memory = must(self.world.memories_mut(id)).creature_mut();
        let mut fields = memory.to_json().ok().and_then(|json| json.as_object().cloned()).unwrap_or_default();
        if fields.insert(field.to_owned(), value).is_none() {
            panic!("{}", Error::unknown("memory", field, fields.keys().map(String::as_str).filter(|&it| it != field)));
        }
        if let Err(error) = memory.read_json(Json::Object(fields)) {
            panic!("the memory `{field}` can't hold {text}: {error}");
        }
    }

    fn with_moments(&self, value: Json) -> Json {
        match value {
            Json::Object(fields) => match fields.get("ago").and_then(Json::as_f64) {
                Some(seconds) => self.ago(seconds).0.into(),
                None => fields.into_iter().map(|(name, value)| (name, self.with_moments(value))).collect(),
            },
            Json::Array(items) => items.into_iter().map(|item| self.with_moments(item)).collect(),
            Json::String(text) if text == "none" => Json::Null,
            other => other,
        }
    }

    /// Makes every [`chance`](crate::Me::chance) succeed in one entity's conditions of this reason, and nowhere else.
    #[track_caller]
    pub fn force_chance_of(&mut self, id: Id, reason: &str) {
        let reasons = || self.entity(id).brain.chart().edges.iter().map(|edge| edge.reason);
        if !reasons().any(|known| known == reason) {
            panic!("{}", Error::unknown("reason", reason, reasons()));
        }
        self.world.force_chance_of(id, must(names::keep(reason)));
    }

    /// Sets an entity walking to a point, at a speed.
    #[track_caller]
    pub fn walk(&mut self, id: Id, to: impl Into<Vec2>, speed: f32) {
        let to = to.into();
        assert!(
            to.abs().max_element() < 1e9 && !to.is_nan() && (0.0..1e9).contains(&speed),
            "the walk is out of range"
        );
        must(self.world.meddle_with(id, |entity| {
            entity.body.head_for(to);
            entity.body.speed = speed;
        }));
    }

    /// Leaves an entity with this health, from a hurt that came from a point so many seconds ago.
    #[track_caller]
    pub fn wound(&mut self, id: Id, health: u32, from: impl Into<Vec2>, seconds_ago: f64) {
        let wound = Wound { from: from.into(), when: self.ago(seconds_ago) };
        assert!(wound.from.is_finite(), "the hurt comes from nowhere");
        must(self.world.meddle_with(id, |entity| {
            entity.body.health = health;
            entity.body.particulars_mut().wound = Some(wound);
        }));
    }

    /// Makes an entity so many seconds old. It has not eaten since it was born.
    #[track_caller]
    pub fn age(&mut self, id: Id, seconds: f64) {
        let born: Tick = self.ago(seconds);
        must(self.world.meddle_with(id, |entity| entity.born = born));
    }
}
