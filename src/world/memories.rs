//! What a creature remembers, in words: a target as `leaf 44`, and a moment as `1.2 s ago`.

use serde_json::Value as Json;

use super::World;
use crate::entity::Entity;
use crate::space::{Id, Variables};
use crate::tagging::{self, ENTITY, MOMENT};
use crate::text::shortened;
use crate::time::Tick;

/// A title, and the fields under it.
type TitledFields = (&'static str, Vec<(String, String)>);

impl World {
    pub(crate) fn memories_in_words(&self, entity: &Entity) -> Vec<TitledFields> {
        let memory = &entity.brain.memory;
        let sections = tagging::with_tags(|| {
            [
                ("Memory", memory.creature().to_json().ok()),
                ("Shared with its colony", self.shared_with(entity).map(|shared| shared.fields().into())),
                ("Its behaviour's memory", memory.behaviour().as_ref().and_then(|it| it.to_json().ok())),
                (
                    "Constants of its own, which sliders leave alone",
                    serde_json::to_value(&self.config_of(entity).own).ok(),
                ),
            ]
        });
        let fields = |json: Json| match json {
            Json::Null => Vec::new(),
            Json::Object(fields) => {
                fields.into_iter().map(|(name, value)| (name, shortened(&self.in_words(&value)))).collect()
            }
            other => vec![("value".to_owned(), shortened(&self.in_words(&other)))],
        };
        let sections = sections.into_iter().map(|(title, json)| (title, fields(json.unwrap_or_default())));
        sections.filter(|(_, fields)| !fields.is_empty()).collect()
    }

    /// The fields of an entity's memory, with those that it shares. A memory that has no fields gives none.
    pub(crate) fn fields_of(&self, entity: &Entity) -> serde_json::Map<String, Json> {
        let own = entity.brain.memory.creature().to_json().ok();
        let mut fields = if let Some(Json::Object(fields)) = own { fields } else { Default::default() };
        fields.extend(self.shared_with(entity).map(Variables::fields).unwrap_or_default());
        fields
    }

    /// Its health, its load and the like, where it has any.
    pub(crate) fn facts_of(&self, entity: &Entity) -> Vec<String> {
        let full = self.config_of(entity).health;
        let facts = [
            (full > 0).then(|| format!("health {} of {full}", entity.health())),
            entity.body.particulars().invulnerable.then(|| "can't be hurt".to_owned()),
            self.load_of(entity).map(|load| format!("carries {load}")),
            entity.brain.behaviour().map(|name| format!("behaviour {name}")),
        ];
        facts.into_iter().flatten().collect()
    }

    /// Such as `leaf 44`.
    pub(crate) fn name_of(&self, id: Id) -> String {
        self.get(id).map_or(format!("entity {id}, now gone"), |entity| format!("{} {id}", self.species_of(entity)))
    }

    fn in_words(&self, value: &Json) -> String {
        if let Some(id) = value[ENTITY].as_u64().and_then(Id::new) {
            return self.name_of(id);
        }
        if let Some(tick) = value[MOMENT].as_u64() {
            return format!("{:.1} s ago", self.tick().seconds_since(Tick(tick as u32)));
        }
        match value {
            Json::Null => "none".to_owned(),
            Json::String(text) => text.clone(),
            Json::Number(number) if number.is_f64() => {
                ((number.as_f64().unwrap_or_default() * 100.0).round() / 100.0).to_string()
            }
            Json::Array(items) => {
                format!("[{}]", Vec::from_iter(items.iter().take(12).map(|it| self.in_words(it))).join(", "))
            }
            Json::Object(fields) => {
                Vec::from_iter(fields.iter().map(|(name, it)| format!("{name} {}", self.in_words(it)))).join(", ")
            }
            other => other.to_string(),
        }
    }
}
