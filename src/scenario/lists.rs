//! Laying a file's lists, of nests, walls and the like, over its base's.

use std::collections::HashMap;

use serde::de::DeserializeOwned;
use toml::de::DeValue;

use super::file::{File, Node};
use crate::error::{Error, Result};
use crate::species::Catalogue;
use crate::world::{Goal, Plan, Validate};

/// In the order in which they are read: a later one may name something from an earlier one.
pub(super) const LISTS: [&str; 7] = ["nests", "walls", "gates", "entities", "spawners", "actions", "goal"];

impl File {
    pub fn clear_lists(&self, node: &Node, plan: &mut Plan) -> Result<()> {
        for list in self.parse::<Vec<String>>("without", node)? {
            match list.as_str() {
                "nests" => plan.nests.clear(),
                "walls" => plan.walls.clear(),
                "gates" => plan.gates.clear(),
                "entities" => plan.entities.clear(),
                "spawners" => plan.spawners.clear(),
                "actions" => plan.actions.clear(),
                "goal" => plan.goal = None,
                other => {
                    return Err(self.spot(node.span()).blame(Error::unknown("list", other, LISTS).about("without")));
                }
            }
        }
        Ok(())
    }

    pub fn list(&self, list: &str, node: &Node, plan: &mut Plan, catalogue: &Catalogue) -> Result<()> {
        match list {
            "nests" => self.extend(list, node, plan, catalogue, |plan| &mut plan.nests, |nest| nest.name.clone()),
            "walls" => self.extend(list, node, plan, catalogue, |plan| &mut plan.walls, |wall| wall.name.clone()),
            "gates" => self.extend(list, node, plan, catalogue, |plan| &mut plan.gates, |gate| Some(gate.name.clone())),
            "entities" => self.extend(list, node, plan, catalogue, |plan| &mut plan.entities, |_| None),
            "spawners" => self.extend(list, node, plan, catalogue, |plan| &mut plan.spawners, |_| None),
            "actions" => self.extend(list, node, plan, catalogue, |plan| &mut plan.actions, |_| None),
            _ => {
                let mut goal: Goal = self.parse(list, node)?;
                goal.validate(plan, catalogue).map_err(|error| self.blame_within(node, error))?;
                plan.goal = Some(goal);
                Ok(())
            }
        }
    }

    /// Adds this file's items to its base's. One with the name of one of the base's takes its place.
    fn extend<T: DeserializeOwned + Validate + Clone>(
        &self,
        list: &str,
        node: &Node,
        plan: &mut Plan,
        catalogue: &Catalogue,
        items: fn(&mut Plan) -> &mut Vec<T>,
        name: fn(&T) -> Option<String>,
    ) -> Result<()> {
        let blame = |error: Error| self.spot(node.span()).blame(error.about(list));
        let nodes = match node.get_ref() {
            DeValue::Array(nodes) if nodes.is_empty() && !items(plan).is_empty() => {
                return Err(blame(Error::input(
                    "a list adds to its base's",
                    format!("write `without = [\"{list}\"]` to empty it"),
                )));
            }
            DeValue::Array(nodes) => nodes,
            _ => {
                return Err(blame(Error::input(
                    "it is a list",
                    format!("start each item with `[[{list}]]`, in double brackets"),
                )));
            }
        };
        let inherited = items(plan).len();
        let mut named: HashMap<_, _> =
            items(plan).iter().enumerate().filter_map(|(place, item)| Some((name(item)?, (place, false)))).collect();
        let mut places = Vec::new();
        for node in nodes.iter() {
            let (item, end): (T, _) = (self.parse(list, node)?, items(plan).len());
            let place = name(&item).map_or((end, false), |name| {
                let known = named.entry(name).or_insert((end, false));
                (known.0, std::mem::replace(&mut known.1, true))
            });
            match place {
                (_, true) => {
                    return Err(
                        self.blame_within(node, Error::input("the name is used twice", "rename one").about("name"))
                    );
                }
                (place, _) if place < inherited => items(plan)[place] = item,
                _ => items(plan).push(item),
            }
            places.push(place.0);
        }
        plan.check_lengths().map_err(blame)?;
        for (place, node) in places.into_iter().zip(nodes.iter()) {
            let mut item = items(plan)[place].clone();
            item.validate(plan, catalogue).map_err(|error| self.blame_within(node, error))?;
            items(plan)[place] = item;
        }
        Ok(())
    }
}
