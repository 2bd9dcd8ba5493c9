//! The user's changes to the level and the run.

use std::path::Path;
use std::sync::Arc;

use crate::constants::{Applies, ConstantValue};
use crate::document::Document;
use crate::error::Result;
use crate::scenario::{Fixture, Level, new_seed};
use crate::testing::Replay;
use crate::workbench::command::{Alter, Play};
use crate::workbench::session::run::{Visit, WorldIs};
use crate::workbench::session::undo::Direction;
use crate::workbench::session::{Event, Session};
use crate::world::{Action, ActionKind, World};

impl Session {
    pub(super) fn change(&mut self, command: Alter) -> Result<()> {
        match command {
            Alter::Act(action) => self.act(action)?,
            Alter::Call => {
                let players = Vec::from_iter(self.world().players().map(|player| player.id));
                players.into_iter().try_for_each(|id| self.act(Action::send(id, "call")))?;
            }
            Alter::CutWalls { centre, radius } => {
                for old in Vec::from_iter(self.world().walls().iter().filter(|it| it.touches(centre, radius)).cloned())
                {
                    self.act(Action(ActionKind::ReplaceWall { new: old.cut_by(centre, radius), old }))?;
                }
            }
            Alter::Constant(key, value) => self.set_a_constant(key, value)?,
            Alter::Fixture(fixture) => self.place(fixture)?,
            Alter::Machine { species, places, edit } => self.edit_a_machine(species, places, edit),
            Alter::NewSpecies { name, copy_of, look } => self.add_a_species(name, copy_of, look),
            Alter::Restart => match self.run.visit.clone().and_then(|visit| Some((visit.game.clone()?, visit))) {
                Some((game, visit)) => self.watch(visit, World::clone(&game))?,
                None => self.restart(self.run.seed)?,
            },
            Alter::BackToTheLevel => self.restart(self.run.seed)?,
            Alter::RestartOnANewSeed => self.restart(new_seed()?)?,
            Alter::Replay(finding) => {
                self.restart(finding.seed)?;
                self.playback.set_paused(true);
                self.playback.hurry_to(Some((finding.tick, finding.id)));
            }
            Alter::Rival { rung, plays_second } => self.seat(rung.map(Path::new), plays_second)?,
            Alter::RivalInALink(link) => self.play_against(&Document::in_a_link(&link)?)?,
            Alter::WatchAGame { caption, world } => {
                let world = (*world)?;
                let game = Some(Arc::new(world.clone()));
                self.watch(Visit { caption, has_own_machines: false, ends_at: None, game }, world)?;
                self.send(Play::ToTheDeadline);
            }
            Alter::WatchACheck { caption, scene, has_own_machines } => {
                self.watch_a_check(caption, &scene, has_own_machines)?;
            }
            Alter::Undo => self.undo_or_redo(Direction::Back)?,
            Alter::Redo => self.undo_or_redo(Direction::Forward)?,
            Alter::EndTheGesture => self.undo.close(),
            Alter::CancelTheGesture => self.cancel_the_gesture()?,
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let what = match action.0 {
            ActionKind::Steer(_) | ActionKind::Send { .. } => "taking over in the past",
            ActionKind::Set { .. } => "the change of a constant",
            ActionKind::Add(_) => "the drop",
            ActionKind::Move { .. } => "the move",
            ActionKind::AddWall(_) => "the wall",
            ActionKind::Paint { .. } => "the scent",
            ActionKind::ReplaceWall { .. } => "the change to a wall",
            _ => "the removal",
        };
        let is_play = matches!(action.0, ActionKind::Steer(_) | ActionKind::Send { .. });
        // Playing in the present, or acting in a world that is only being watched, leaves the level alone.
        if (is_play && !self.run.is_in_the_past()) || self.run.visit.is_some() {
            return self.run.history.act(action);
        }
        self.undoably(what, |run| run.apply(action))
    }

    pub(super) fn set_a_constant(&mut self, key: String, value: ConstantValue) -> Result<()> {
        if self.world().catalogue().constant(&key)?.applies != Applies::AtRestart {
            return self.act(Action(ActionKind::Set { key, value }));
        }
        self.undoably("the change of a constant", |run| {
            run.set_scenario(run.scenario().with_constant(&key, &value)?);
            Ok(WorldIs::Kept)
        })
    }

    /// Places a fixture, which builds the world again. The selection is kept if the level placed that entity.
    fn place(&mut self, fixture: Fixture) -> Result<()> {
        let Level { scenario, placed } = self.run.level().with(fixture, self.world())?;
        let selected = self.playback.selection.and_then(|it| Some((placed.get(&it.id)?, it.follow)));
        self.undoably("the change to the level", |run| run.rebuild(scenario, run.seed))?;
        if let Some((placement, follow)) = selected {
            let id = self.run.level().placed.iter().find(|(_, other)| *other == placement).map(|(&id, _)| id);
            self.send(Play::Select(id));
            self.send(Play::Follow(follow));
        }
        Ok(())
    }

    fn restart(&mut self, seed: u64) -> Result<()> {
        self.as_one_step("the restart", |run| run.rebuild(run.scenario().clone(), seed))?;
        self.playback.start(self.run.world());
        self.notices.tell(Event::Restarted);
        Ok(())
    }

    /// Restarts the contest against a rival. `None` keeps the present one.
    fn seat(&mut self, rival: Option<&Path>, plays_second: bool) -> Result<()> {
        let scenario = self.scenario().against(rival, plays_second, &*self.work.files)?;
        self.as_one_step("the choice of rival", |run| run.rebuild(scenario, run.seed))?;
        self.playback.set_paused(false);
        Ok(())
    }

    /// A level names its rival by a path, so a rival that is not on the disk becomes one of the work's files.
    pub(super) fn play_against(&mut self, rival: &Document) -> Result<()> {
        self.scenario().arena().entry(rival.clone())?;
        let plays_second = self.scenario().plan.contest().is_some_and(|contest| contest.plays_second);
        let path = match rival.file().filter(|_| !self.is_in_a_page()) {
            Some(path) => path.to_owned(),
            None => {
                let path = self.scenario().document.folder().join("rivals").join(rival.name() + ".toml");
                self.work.add_a_file(&path, &rival.bytes())?
            }
        };
        self.seat(Some(&path), plays_second)
    }

    fn watch(&mut self, visit: Visit, world: World) -> Result<()> {
        self.as_one_step("the watching", |run| Ok(run.begin_a_visit(visit, world)))?;
        self.playback.set_paused(false);
        self.notices.tell(Event::Restarted);
        Ok(())
    }

    /// A test's scene is over in a moment, so it has its creature selected, and pauses at its end.
    fn watch_a_check(&mut self, caption: String, scene: &Replay, has_own_machines: bool) -> Result<()> {
        let world = scene.world(&*self.work.files)?;
        let ends_at = scene.length().map(|length| world.tick().plus(length.0));
        self.watch(Visit { caption, has_own_machines, ends_at, game: None }, world)?;
        self.send(Play::Select(scene.subject()));
        self.send(Play::Follow(false));
        Ok(())
    }
}
