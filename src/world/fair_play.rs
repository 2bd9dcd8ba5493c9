//! A goal's rules of fair play. Without them a machine could win by running at any speed, or by acting from afar.

use super::World;
use crate::space::{Actor, Command, Id, Side};
use crate::time::TICKS_PER_SECOND;

/// For rounding.
const SLACK: f32 = 0.1;

impl World {
    /// Runs after the turns, and before loads change hands.
    pub(super) fn check_speeds(&mut self) {
        let Some(rules) = self.plan.goal.as_ref().and_then(|goal| goal.fair_play) else { return };
        let foul = self.entities().filter(|entity| entity.side() == Side::Nest).find_map(|entity| {
            let speed = entity.body.came_from.distance(entity.location()) * TICKS_PER_SECOND;
            let (most, when) = match rules.loaded_speed.filter(|_| entity.body.load.is_some()) {
                Some(most) => (most, " with a load"),
                None => (rules.speed, ""),
            };
            (speed > most + SLACK).then(|| (entity.id, format!("went at {speed:.0}{when}, and the limit is {most}")))
        });
        foul.into_iter().for_each(|(id, what)| self.lose_by_foul(id, &what));
    }

    pub(super) fn check_commands(&mut self, commands: &[(Actor, Command)]) {
        let Some(rules) = self.plan.goal.as_ref().and_then(|goal| goal.fair_play) else { return };
        let foul = commands.iter().filter(|(actor, _)| actor.side == Side::Nest).find_map(|(actor, command)| {
            let what = match *command {
                Command::PickUp(target)
                | Command::TakeFrom(target)
                | Command::Hurt { target, .. }
                | Command::Heal(target, _) => {
                    // Both are measured where they were when the tick began.
                    let distance = self.get(actor.id)?.body.came_from.distance(self.get(target)?.body.came_from);
                    (distance > rules.reach + SLACK)
                        .then(|| format!("reached {distance:.0} pixels, and the limit is {}", rules.reach))?
                }
                Command::Deliver { at, .. } if !self.view.nests[actor.nest.index()].contains(at) => {
                    "delivered outside its nest".into()
                }
                Command::Spawn { species, .. } => format!("spawned `{species}`"),
                _ => return None,
            };
            Some((actor.id, what))
        });
        foul.into_iter().for_each(|(id, what)| self.lose_by_foul(id, &what));
    }

    fn lose_by_foul(&mut self, id: Id, what: &str) {
        if self.outcome().is_none() {
            self.game.lost = true;
            self.notice(format!("that is not fair play: {} {what}", self.name_of(id)));
        }
    }
}
