//! Finding, on every thread, the memory that a tick's commands will touch. The referee works alone, and would spend
//! most of its time waiting for each look-up. Given the addresses, it can fetch them ahead without waiting.

use crate::space::{Actor, CacheLine, Command, Id};
use crate::world::{Entity, World};

/// How many commands ahead the referee fetches.
const AHEAD: usize = 32;

type Lines = Vec<CacheLine>;

/// The memory that a list of commands will touch, in their order.
#[derive(Default)]
pub(in crate::world) struct Scouted {
    lines: Lines,
    commands: usize,
    fetched: usize,
}

impl Scouted {
    /// Called before each command is carried out. It takes every command to have an equal share of the lines.
    #[inline]
    pub fn fetch_ahead_of(&mut self, place: usize) {
        let due = self.lines.len().min((place + AHEAD).saturating_mul(self.lines.len()) / self.commands.max(1));
        self.lines[self.fetched..due].iter().for_each(|line| line.prefetch());
        self.fetched = due;
    }
}

impl World {
    pub(super) fn scout(&self, commands: &[(Actor, Command)]) -> Scouted {
        let shares = self.in_shares(commands, |share| {
            let mut lines = Vec::with_capacity(8 * share.len());
            share.iter().for_each(|(actor, command)| self.scout_command(actor, command, &mut lines));
            lines
        });
        Scouted { lines: shares.concat(), commands: commands.len(), fetched: 0 }
    }

    fn scout_command(&self, actor: &Actor, command: &Command, lines: &mut Lines) {
        lines.extend(self.watch.stuck.lines_to_note(actor.id).into_iter().flatten());
        match *command {
            Command::PickUp(target) => {
                self.scout_carrier(actor.id, lines);
                self.scout_leaver(target, lines);
            }
            Command::TakeFrom(pile) => {
                self.scout_carrier(actor.id, lines);
                self.scout_health(pile, lines);
            }
            Command::Hurt { target, .. } | Command::Heal(target, _) => self.scout_health(target, lines),
            Command::Leave(_) => self.scout_leaver(actor.id, lines),
            Command::Deliver { .. } => {
                let (nest, heap) = (&self.view.nests[actor.nest.index()], &self.heaps[actor.nest.index()]);
                lines.extend([CacheLine::of(&nest.store), CacheLine::of(heap)]);
                lines.extend(heap.back().map(CacheLine::of));
            }
            _ => {}
        }
    }

    fn scout_carrier(&self, id: Id, lines: &mut Lines) {
        let Some((key, carrier)) = self.entities.get_key_value(&id) else { return };
        lines.extend([CacheLine::of(key), CacheLine::of(&carrier.body.load)]);
    }

    fn scout_leaver(&self, id: Id, lines: &mut Lines) {
        let Some(leaver) = self.scout_entity(id, lines) else { return };
        let place = self.place_among_residents(leaver.species, self.plan.tile_of(leaver.body.nest));
        lines.push(CacheLine::of(&self.residents[place]));
        lines.extend(self.view.lines_to_remove(id).into_iter().flatten());
    }

    fn scout_health(&self, id: Id, lines: &mut Lines) {
        let Some(entity) = self.scout_entity(id, lines) else { return };
        let particulars = entity.body.particulars();
        lines.extend([CacheLine::of(&particulars.invulnerable), CacheLine::of(&particulars.wound)]);
        lines.extend(self.view.lines_to_update(entity.slot));
    }

    fn scout_entity(&self, id: Id, lines: &mut Lines) -> Option<&Entity> {
        let (key, entity) = self.entities.get_key_value(&id)?;
        // Its start, its middle and its end.
        lines.extend([CacheLine::of(key), CacheLine::of(&entity.body.location), CacheLine::of(&entity.recent)]);
        Some(entity)
    }
}
