//! Keeping a plan's timed actions aimed at the same entities when a placement comes or goes, which shifts later ids.
//!
//! A `place` counts a plan's placements from 0: its `[[entities]]`, and then those that it adds at 0 seconds.

use crate::space::Id;
use crate::species::Catalogue;
use crate::world::{ActionKind, Plan};

/// For a placement that has just been put into the plan.
pub(super) fn make_room(plan: &mut Plan, place: usize, catalogue: &Catalogue) {
    let added = id_number(plan, place, catalogue);
    renumber(plan, |id| Some(if id.number() < added { id } else { id.next() }));
}

/// For a placement that is about to be taken out of the plan. The actions on its entity go with it.
pub(super) fn close_the_gap(plan: &mut Plan, place: usize, catalogue: &Catalogue) {
    let removed = id_number(plan, place, catalogue);
    renumber(plan, |id| match id.number() {
        number if number < removed => Some(id),
        number if number == removed => None,
        number => Id::new(number - 1),
    });
}

/// The id that a placement's entity gets when the world is built. Actions add theirs after all the others are born.
fn id_number(plan: &Plan, place: usize, catalogue: &Catalogue) -> u64 {
    match place.checked_sub(plan.entities.len()) {
        None => place as u64 + 1,
        Some(added_before) => plan.check_size(catalogue).unwrap_or_default() + added_before as u64 + 1,
    }
}

/// `new_id` gives `None` for an entity that is gone.
fn renumber(plan: &mut Plan, new_id: impl Fn(Id) -> Option<Id>) {
    plan.actions.retain_mut(|timed| {
        let target = match &mut timed.kind {
            ActionKind::Move { id, .. } | ActionKind::Remove { id } | ActionKind::Hurt { id, .. } => id,
            ActionKind::Send { id, entity, .. } => {
                *entity = entity.and_then(&new_id);
                id
            }
            _ => return true,
        };
        let Some(id) = new_id(*target) else { return false };
        *target = id;
        true
    });
}
