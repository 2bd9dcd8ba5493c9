//! Editing a species' machine, and adding a species.

use crate::error::Result;
use crate::scenario::Scenario;
use crate::workbench::session::{Event, Session};
use antnest_machine::file::{Edit, NewValue, Place, Renaming};

impl Session {
    /// `places` are edits that keep the machine's states where they are drawn.
    pub(super) fn edit_a_machine(&mut self, species: &str, places: Vec<Edit>, edit: Edit) {
        let placed = if places.is_empty() {
            Ok(self.scenario().clone())
        } else {
            self.scenario().with_edit(species, &Edit::Several(places))
        };
        let new = placed.and_then(|placed| placed.with_edit(species, &edit));
        let renaming = Renaming::by(&edit, species, &self.scenario().plan.machines);
        let edited = new.and_then(|new| self.take_the_machine(species, new, renaming));
        if let (Ok(()), Edit::Delete(Place::State(name) | Place::Item(_, _, name))) = (&edited, &edit) {
            self.notices.say(format!("Deleted “{name}”. Undo brings it back."));
        }
        self.notices.tell(edited.map_or_else(Event::Refused, |()| Event::MachineEdited(edit)));
    }

    /// Switches to the scenario that an edit of a species' machine has given.
    pub(super) fn take_the_machine(&mut self, species: &str, new: Scenario, renaming: Option<Renaming>) -> Result<()> {
        let new = with_the_colours_of(self.scenario(), new, species)?;
        self.change_and_save("the change to the machine", new, renaming)
    }

    pub(super) fn add_a_species(&mut self, name: String, copy_of: Option<&str>, look: &str) {
        let new = self.scenario().with_new_species(&name, copy_of, look);
        let added = new.and_then(|new| self.change_and_save("the new species", new, None));
        self.notices.tell(added.map_or_else(Event::Refused, |()| Event::SpeciesAdded(name)));
    }
}

/// A state that chooses no colour gets one by its place in the order. Any that an edit would recolour is given its old one.
fn with_the_colours_of(old: &Scenario, new: Scenario, species: &str) -> Result<Scenario> {
    let chart_in =
        |it: &Scenario| it.catalogue.find_species(species).map(|index| it.catalogue.species(index).chart.clone());
    let (before, after) = (chart_in(old)?, chart_in(&new)?);
    let recoloured = before
        .states
        .iter()
        .filter(|state| after.state_named(state.name).is_some_and(|index| after.state(index).colour != state.colour));
    let edits =
        Vec::from_iter(recoloured.map(|it| Edit::Set(Place::State(it.name.to_owned()), NewValue::Colour(it.colour))));
    if edits.is_empty() { Ok(new) } else { new.with_edit(species, &Edit::Several(edits)) }
}
