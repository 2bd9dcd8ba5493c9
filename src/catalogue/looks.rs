//! How a species from a file looks, as a whole and in each state.

use antnest_machine::file::{MachineFile, Node};
use antnest_machine::language::Text;

use super::Catalogue;
use crate::error::{Error, KeyPath, Result};
use crate::language::types::pose_named;
use crate::names;
use crate::species::Look;

pub(super) fn of_species(machine: &MachineFile, program: &Catalogue) -> Result<Look> {
    let plain = Look::disc([235; 3], 16.0);
    machine.extras.get(&KeyPath::default(), "look").map_or(Ok(plain.clone()), |node| look(&node, plain, program))
}

/// A state's look holds only what differs from its species'.
pub(super) fn of_states(machine: &MachineFile, usual: &Look, program: &Catalogue) -> Result<Vec<(Text, Look)>> {
    let mut looks = Vec::new();
    for (name, state) in &machine.states {
        if let Some(node) = state.extras.get(&KeyPath::default().key("states").key(name), "look") {
            let paint = node.under("colour", Node::colour)?;
            looks.push((names::keep(name)?, Look { paint, ..look(&node, usual.clone(), program)? }));
        }
    }
    Ok(looks)
}

fn look(node: &Node, mut look: Look, program: &Catalogue) -> Result<Look> {
    node.only(&["colour", "size", "like", "sprite", "picture", "poses", "tinted", "pile", "hidden"])?;
    if let Some(like) = node.get("like") {
        let name = like.name()?;
        let unknown = || like.blame(Error::unknown("look", &name, program.all_looks().map(|(known, _)| known)));
        look = program.all_looks().find(|&(known, _)| known == name).ok_or_else(unknown)?.1.clone();
    }
    // Reading the file has put its `sprite` here.
    if let Some(picture) = node.get("picture") {
        let bytes = picture.value.as_str().and_then(|digits| hex::decode(digits).ok());
        look.picture = Some(bytes.map_or_else(|| picture.not("`sprite = \"FILE.svg\"` instead"), Ok)?.into());
        look.poses.clear();
        look.pale = false;
    }
    for (name, frames) in node.entries_of("poses")? {
        let [first, last]: [u16; 2] = frames.read("[first, last], with frames counted from 0")?;
        if first > last {
            return frames.not("[first, last], with the first no later than the last");
        }
        look = look.pose(pose_named(name).map_err(|error| frames.blame(error))?, first.into()..u32::from(last) + 1);
    }
    look.dot = node.under("colour", Node::colour)?.unwrap_or(look.dot);
    look.size = node.under("size", |size| size.number_in(1.0, 1000.0))?.map_or(look.size, |size| size as f32);
    look.tinted |= node.under("tinted", Node::flag)? == Some(true);
    look.pile |= node.under("pile", Node::flag)? == Some(true);
    look.hidden = node.under("hidden", Node::flag)?.unwrap_or(look.hidden);
    Ok(look)
}
