//! Refusing a malformed chart, by the names of the states at fault.

use super::{Chart, ChartEdge, ChartState, StateIndex, Target};
use crate::error::{Error, Result};
use crate::limits;

pub(super) fn check(states: &[ChartState], edges: &[ChartEdge]) -> Result<()> {
    limits::STATES.check(states.len() as u64, "states")?;
    limits::EDGES.check(edges.len() as u64, "states")?;
    for (number, state) in states.iter().enumerate() {
        let at_state = |error: Error| error.about(state.name).under("states");
        if states[..number].iter().any(|other| other.name == state.name) {
            return Err(at_state(Error::input(format!("two states are called `{}`", state.name), "rename one")));
        }
        check_parents(states, StateIndex::new(number)).map_err(at_state)?;
        check_children(states, StateIndex::new(number)).map_err(at_state)?;
    }
    if let Some(edge) = edges.iter().find(|edge| edge.owner.is_none() && edge.to == Target::Back) {
        let cause = format!("`{}` is a back edge from any state, so it has nowhere to go back to", edge.reason);
        return Err(Error::input(cause, "put it in the state that it should leave").about("from_any_state"));
    }
    Ok(())
}

pub(super) fn check_transitions(count: usize) -> Result<()> {
    limits::TRANSITIONS.check(count as u64, "states")
}

fn check_parents(states: &[ChartState], state: StateIndex) -> Result<()> {
    let mut chain = vec![state];
    let in_words = |chain: &[StateIndex]| {
        chain.iter().map(|state| format!("`{}`", states[state.index()].name)).collect::<Vec<_>>().join(" is within ")
    };
    while let Some(parent) = states[chain[chain.len() - 1].index()].parent {
        let is_a_circle = chain.contains(&parent);
        chain.push(parent);
        if is_a_circle {
            let cause = format!("the parents go round in a circle: {}", in_words(&chain));
            return Err(Error::input(cause, "remove `within` from the one that should be outermost"));
        }
    }
    if chain.len() > Chart::DEEPEST + 1 {
        let cause = format!("a state may have at most {} parents round it, and {}", Chart::DEEPEST, in_words(&chain));
        return Err(Error::input(cause, "nest it less deeply"));
    }
    Ok(())
}

fn check_children(states: &[ChartState], parent: StateIndex) -> Result<()> {
    let ChartState { name, first, remembers, .. } = states[parent.index()];
    let child = states.iter().find(|state| state.parent == Some(parent));
    match (first.map(|first| &states[first.index()]), child) {
        (Some(first), _) if first.parent != Some(parent) => Err(Error::input(
            format!("the first child of `{name}` is `{}`, which is not within it", first.name),
            format!("put `{}` within `{name}`, or choose another `first`", first.name),
        )),
        (None, Some(child)) => Err(Error::input(
            format!("`{}` is within `{name}`, which names no first child", child.name),
            format!("give `{name}` a `first`"),
        )),
        (None, None) if remembers => Err(Error::input(
            format!("`{name}` remembers its last child, but has no children"),
            "put some states within it, or remove `remembers`",
        )),
        _ => Ok(()),
    }
}
