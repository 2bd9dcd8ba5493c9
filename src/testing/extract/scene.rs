//! All of a world that could matter to one entity's next tick, as the keys of a test.

use glam::Vec2;
use serde::Serialize;
use serde_json::Value as Json;
use toml::{Table, Value};

use super::Prospect;
use crate::document::{make_whole, to_toml};
use crate::entity::Entity;
use crate::space::{Id, Region};
use crate::tagging::{self, ENTITY, MOMENT};
use crate::time::Tick;
use crate::world::World;

/// The most neighbours, and the most walls, that a scene starts with.
const MOST: usize = 24;

pub(super) fn table<'a>(keys: impl IntoIterator<Item = (&'a str, Value)>) -> Table {
    keys.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

fn value(of: impl Serialize) -> Value {
    to_toml(of).unwrap_or("none".into())
}

/// Until the scene is finished, an entity goes by its id in the world.
fn reference(id: Id) -> Value {
    table([(ENTITY, value(id))]).into()
}

/// Whether `part` is `whole`, or is anywhere within it.
fn holds(whole: &Value, part: &Value) -> bool {
    match whole {
        _ if whole == part => true,
        Value::Array(items) => items.iter().any(|item| holds(item, part)),
        Value::Table(table) => table.values().any(|item| holds(item, part)),
        _ => false,
    }
}

/// Two scenes to try. A lab's creature has not eaten since its birth, so its hunger and its age can't both be right.
/// The first scene has its hunger right, and the second its age.
pub(super) fn describe(moment: &Prospect) -> [Table; 2] {
    let world = &moment.world;
    let entity = moment.world.get(moment.id).expect("the entity was found");
    let describer = Describer { world, entity, moment, field: world.nests()[entity.body.nest.index()].field };
    [entity.body.particulars().last_meal.unwrap_or(entity.born), entity.born].map(|born| describer.scene(born))
}

struct Describer<'a> {
    world: &'a World,
    entity: &'a Entity,
    moment: &'a Prospect,
    /// The field of the entity's nest, which becomes the lab's only field.
    field: Region,
}

impl Describer<'_> {
    fn scene(&self, born: Tick) -> Table {
        let world = self.world;
        let here = self.entity.location();
        let mut subject = self.prop(self.entity);
        subject.extend(self.mind(born));

        let mut others = Vec::from_iter(world.entities_in_any_order().filter(|other| other.id != self.entity.id));
        let known = Value::Array(vec![subject.clone().into(), self.actions().into()]);
        let rank = |other: &&Entity| {
            (!holds(&known, &reference(other.id)), other.location().distance(here).to_bits(), other.id)
        };
        others.sort_by_cached_key(rank);
        // Each species gets a share, so that a crowd of nest-mates does not hide the one enemy.
        let mut seen = std::collections::BTreeMap::<_, usize>::new();
        others.retain(|other| *seen.entry(other.species).and_modify(|count| *count += 1).or_insert(1) <= MOST / 3);
        others.truncate(MOST);
        others.sort_by_key(|other| other.id);
        let held =
            |other: &Entity| self.prop(other).into_iter().chain(table([("hold", true.into())])).collect::<Table>();

        let mut walls = Vec::from_iter(world.walls());
        walls.sort_by_cached_key(|wall| (1..40).find(|&ring| wall.touches(here, 20.0 * ring as f32)).unwrap_or(40));
        let wall = |wall: &&crate::Wall| {
            table([("from", self.place(wall.from)), ("to", self.place(wall.to)), ("thickness", value(wall.thickness))])
        };
        let nest = |(nest, name): (&crate::world::NestPlan, String)| {
            table([
                ("name", name.into()),
                ("at", value(nest.at.unwrap_or(self.field.size() / 2.0))),
                ("set", value(&nest.set)),
            ])
        };
        table([
            ("name", self.moment.name().into()),
            ("set", self.constants().into()),
            ("nests", Vec::from_iter(world.plan().nests.iter().zip(world.plan().colony_names()).map(nest)).into()),
            ("walls", Vec::from_iter(walls.iter().take(MOST).map(wall)).into()),
            ("entities", Vec::from_iter([subject].into_iter().chain(others.into_iter().map(held))).into()),
            ("actions", self.actions().into()),
            ("expect", self.moment.expectation(Id::FIRST, Tick(0))),
        ])
    }

    fn place(&self, point: Vec2) -> Value {
        value(point - self.field.min)
    }

    fn seconds_since(&self, moment: Tick) -> Value {
        value(self.world.tick().seconds_since(moment))
    }

    fn constants(&self) -> Table {
        let world = self.world;
        let nest = self.world.nests()[self.entity.body.nest.index()];
        let is_of_numbers =
            |key: &str| [".count", ".per_second", ".most", "world.tiles"].iter().any(|end| key.ends_with(end));
        let changed = world.settings().0.iter().filter(|(key, _)| !is_of_numbers(key));
        let changed =
            changed.filter(|&(key, it)| world.catalogue().constant(key).is_ok_and(|constant| constant.default != *it));
        let mut constants: Table = changed.map(|(key, it)| (key.clone(), value(it))).collect();
        constants.extend(table([("nest.radius", value(nest.radius)), ("nest.food", value(nest.store.min(1_000_000)))]));
        constants
    }

    /// What others can see of an entity.
    fn prop(&self, entity: &Entity) -> Table {
        let world = self.world;
        let body = &entity.body;
        let mut prop = table([
            (ENTITY, value(entity.id)),
            ("species", world.species_of(entity).into()),
            ("at", self.place(body.location)),
            ("facing", value(libm::atan2f(body.facing.y, body.facing.x).to_degrees())),
            ("nest", world.plan().colony_name(world.colony_at(body.nest)).into()),
            ("side", value(body.side)),
            ("invulnerable", body.particulars().invulnerable.into()),
            ("set", value(&world.config_of(entity).own)),
            ("state", entity.brain.state().into()),
            ("time_in_state", self.seconds_since(entity.brain.entered())),
        ]);
        let wound = body.particulars().wound.map(|wound| {
            table([
                ("health", body.health.into()),
                ("from", self.place(wound.from)),
                ("ago", self.seconds_since(wound.when)),
            ])
        });
        prop.extend(table(wound.map(|wound| ("wound", wound.into()))));
        prop
    }

    /// What only the entity itself knows.
    fn mind(&self, born: Tick) -> Table {
        let Entity { brain, body, .. } = self.entity;
        let walk = table([("to", self.place(body.destination)), ("speed", value(body.speed))]);
        let memory = tagging::with_tags(|| self.world.fields_of(self.entity));
        let mut mind = table([("walk", walk.into()), ("age", self.seconds_since(born))]);
        mind.extend(table([("memory", self.remembered(memory.into()))]));
        mind.extend(table(self.world.load_of(self.entity).map(|load| ("load", load.into()))));
        let chart = brain.chart();
        if let Some(taken) = self.moment.transition
            && let Some(edge) = chart.edge_taken([taken.from, taken.to, taken.reason]).map(|edge| chart.edge(edge))
        {
            let clock = self.seconds_since(brain.since(edge.owner.unwrap_or(brain.current())));
            mind.extend(table([("time_in_state", clock), ("lucky", taken.reason.into())]));
            mind.extend(table(
                (edge.to == antnest_machine::chart::Target::Back).then(|| ("came_from", taken.to.into())),
            ));
        }
        mind
    }

    fn remembered(&self, json: Json) -> Value {
        if let Some(tick) = json[MOMENT].as_u64() {
            return table([("ago", self.seconds_since(Tick(tick as u32)))]).into();
        }
        match (serde_json::from_value::<Vec2>(json.clone()), json) {
            // A pair that lies on the field is taken for a place on it.
            (Ok(point), _) if self.field.contains(point) => self.place(point),
            (_, Json::Object(fields)) => {
                Value::Table(fields.into_iter().map(|(name, it)| (name, self.remembered(it))).collect())
            }
            (_, Json::Array(items)) => Value::Array(items.into_iter().map(|it| self.remembered(it)).collect()),
            (_, other) => {
                other.as_f64().filter(|_| other.is_f64()).map_or_else(|| value(&other), |number| value(number as f32))
            }
        }
    }

    /// What it smells, what it hears, and what a player is asking for.
    fn actions(&self) -> Vec<Table> {
        let world = self.world;
        let here = self.entity.location();
        let action = |verb: &str, keys: Table| {
            table([("seconds", 0.into()), ("do", verb.into())]).into_iter().chain(keys).collect()
        };
        let mut actions: Vec<Table> = Vec::new();
        let colony = world.plan().colony_name(world.colony_at(self.entity.body.nest));
        for scent in &world.catalogue().species(self.entity.species).scents {
            let amount = world.scent_at(scent.name, Some(&colony), here).unwrap_or(0.0).min(1e5);
            let cloud = [
                ("scent", scent.name.into()),
                ("at", self.place(here)),
                ("radius", 200.into()),
                ("amount", value(1.1 * amount)),
            ];
            actions.extend((amount > 0.0).then(|| action("paint", table(cloud))));
        }
        if let Some(message) = world.view().heard.get(&self.entity.id) {
            let mut keys = table([("id", reference(self.entity.id)), ("message", message.name.into())]);
            keys.extend(table(message.point.map(|point| ("point", self.place(point)))));
            keys.extend(table(
                message.entity.filter(|&id| world.get(id).is_some()).map(|id| ("entity", reference(id))),
            ));
            keys.extend(table(message.number.map(|number| ("number", value(number)))));
            actions.push(action("send", keys));
        }
        if let Value::Table(controls) = value(world.view().controls) {
            actions.push(action("steer", controls));
        }
        actions
    }
}

/// Numbers the entities as a lab will. One that has been left out of the scene is `none`.
pub(super) fn finished(scene: &Table) -> Table {
    fn renumber(value: &mut Value, ids: &[Value]) {
        match value {
            Value::Table(keys) if keys.len() == 1 && keys.contains_key(ENTITY) => {
                let place = ids.iter().position(|id| *id == keys[ENTITY]);
                *value = place.map_or("none".into(), |place| (place as i64 + 1).into());
            }
            Value::Table(keys) => {
                keys.retain(|key, _| key != ENTITY);
                for (_, value) in keys.iter_mut() {
                    renumber(value, ids);
                }
            }
            Value::Array(items) => {
                for item in items {
                    renumber(item, ids);
                }
            }
            _ => make_whole(value),
        }
    }
    let entities = scene.get("entities").and_then(Value::as_array).into_iter().flatten();
    let ids = Vec::from_iter(entities.filter_map(|it| it.get(ENTITY).cloned()));
    let mut scene = scene.clone();
    for (_, value) in scene.iter_mut() {
        renumber(value, &ids);
    }
    scene
}
