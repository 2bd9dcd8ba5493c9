//! Watching another world, such as a failing check's scene or a game from a match, while the level is left alone.

use super::Session;
use crate::error::Result;
use crate::testing::Scene;
use crate::world::World;

#[derive(Clone)]
pub(crate) struct Visit {
    pub caption: String,
    /// Whether its creatures have the level's own machines, which can then be edited as usual.
    pub has_own_machines: bool,
}

impl Session {
    pub fn visit(&self) -> Option<&Visit> {
        self.visit.as_ref()
    }

    pub fn watch(&mut self, visit: Visit, world: Result<World>) {
        self.end_undo_step();
        let begun = self.undoably("the watching", |session| {
            session.begin((**session.level()).clone(), world?);
            session.visit = Some(visit);
            session.last_run = None;
            session.fresh_starts += 1;
            session.clock.paused = false;
            Ok(())
        });
        self.show_any_error(begun);
    }

    /// A test's scene is over in a moment, so it has its creature selected, and pauses at its end.
    pub fn watch_a_check(&mut self, visit: Visit, scene: &Scene) {
        self.watch(visit, scene.world(&*self.files));
        if let Some(id) = scene.subject().filter(|_| self.problem.is_none()) {
            self.select(id);
            self.set_following(false);
            self.stop_watching_at = scene.length().map(|length| self.world().tick().plus(length.0));
        }
    }

    /// A game pauses at its end, and so does a test's scene.
    pub(super) fn pause_at_an_end(&mut self) {
        let world = self.world();
        let ends_now =
            world.plan().contest().is_some() && world.game().ending.is_some_and(|(tick, _)| tick == world.tick());
        if ends_now || (self.visit.is_some() && self.stop_watching_at == Some(world.tick())) {
            self.clock.paused = true;
        }
    }
}
