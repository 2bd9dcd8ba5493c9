//! The user's choices of what to show.

use crate::entity::Entity;
use crate::space::{Colour, SpeciesIndex};
use crate::world::World;
use antnest_machine::chart::StateIndex;

#[derive(Default)]
pub(super) struct Appearance {
    pub by_state: bool,
    pub highlight: Option<(SpeciesIndex, &'static str)>,
    pub hidden_scents: Vec<&'static str>,
}

impl Appearance {
    pub fn toggle_highlight(&mut self, species: SpeciesIndex, state: &'static str) {
        self.highlight = Some((species, state)).filter(|&chosen| self.highlight != Some(chosen));
    }

    /// The colour of an entity's state, if it is to be shown in it.
    #[inline]
    pub fn tint(&self, world: &World, entity: &Entity) -> Option<Colour> {
        self.tint_in(entity.brain.current(), world, entity)
    }

    #[inline]
    pub fn tint_in(&self, state: StateIndex, world: &World, entity: &Entity) -> Option<Colour> {
        let species = || world.catalogue().species(entity.species);
        let is_tinted = match self.highlight {
            Some((of, chosen)) => {
                let is_chosen = |&level: &StateIndex| species().chart.state(level).name == chosen;
                of == entity.species && species().chart.path_to(state).iter().any(is_chosen)
            }
            None => self.by_state && !species().is_thing() && !entity.body.is_dead(),
        };
        is_tinted.then(|| species().chart.state(state).colour)
    }
}
