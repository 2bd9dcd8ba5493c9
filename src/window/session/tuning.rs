//! The user's changes to the scenario: setting constants, exporting them, restarting, and reloading a file.

use std::path::{Path, PathBuf};

use super::watcher::Watcher;
use super::{Session, free_name};
use crate::constants::{Applies, Constant, Settings, Value};
use crate::error::Result;
use crate::files;
use crate::history::{BUDGET, History};
use crate::language::Edit;
use crate::scenario::{Listing, Scenario};
use crate::window::clock::Clock;
use crate::world::{Action, ActionKind, Plan, Timed};

impl Session {
    pub fn constant(&self, key: &str) -> Value {
        self.pending.0.get(key).cloned().unwrap_or_else(|| self.world().constant(key))
    }

    pub fn set(&mut self, constant: &Constant, value: Value) {
        let key = constant.key.clone();
        self.edits.0.insert(key.clone(), value.clone());
        match constant.applies {
            Applies::AtRestart if value == self.world().constant(&key) => drop(self.pending.0.remove(&key)),
            Applies::AtRestart => drop(self.pending.0.insert(key, value)),
            _ => self.act(Action(ActionKind::Set { key, value })),
        }
    }

    /// The scenario with the user's constants. The world knows which of them a rewind has undone, except for those
    /// that the scenario's own timed actions set too.
    fn edited(&self) -> Result<Scenario> {
        let mut scenario = self.scenario.clone();
        let sets = |name: &str, timed: &Timed| matches!(&timed.kind, ActionKind::Set { key, .. } if key == name);
        let is_timed = |name: &str| self.scenario.plan.actions.iter().any(|timed| sets(name, timed));
        let live = self.world().settings().0.iter().filter(|(key, _)| !is_timed(key));
        let mut edits = live.chain(self.edits.0.iter().filter(|(key, _)| is_timed(key))).chain(&self.pending.0);
        edits.try_for_each(|(key, value)| match self.scenario.catalogue.check(key, value) {
            Ok(value) => scenario.set_value(key, &value),
            Err(_) => Ok(()),
        })?;
        Ok(scenario)
    }

    pub fn export(&mut self) {
        let (path, text) =
            (self.new_file("toml"), self.edited().and_then(|scenario| scenario.to_toml(Listing::ChangesOnly)));
        self.report(
            text.and_then(|text| files::write_atomically(&path, |file| file.write_all(text.as_bytes()))).map(|()| path),
        );
    }

    pub fn restart(&mut self, seed: Result<u64>) {
        let restarted = self.edited().and_then(|scenario| self.start(&scenario, seed?));
        self.problem = restarted.err().map(|error| error.to_string());
    }

    pub fn open(&mut self, name: &str) {
        let opened = Scenario::open(name, &self.scenario.catalogue).and_then(|scenario| {
            self.start(&scenario, self.world().seed())?;
            (self.watcher, self.scenario, self.overrides) =
                (Watcher::of(&scenario.files), scenario, Settings::default());
            (self.edits, self.clock) = (Settings::default(), Clock::new());
            let world = self.history.world();
            self.breakpoints.retain(|it| world.species_taking_part().any(|(_, species)| species.name == it.species));
            Ok(())
        });
        self.problem = opened.err().map(|error| error.to_string());
    }

    fn start(&mut self, scenario: &Scenario, seed: u64) -> Result<()> {
        let mut world = scenario.build(seed)?;
        world.set_threads(self.threads);
        (self.history, self.pending, self.selection) = (History::new(world, BUDGET), Settings::default(), None);
        self.breakpoints.retain(|breakpoint| breakpoint.only.is_none());
        (self.generation, self.clock.paused) = (self.generation + 1, false);
        Ok(())
    }

    pub(super) fn reload(&mut self) {
        let Some(path) = self.scenario.own_file().map(Path::to_owned) else { return };
        let reloaded = Scenario::open(&path, &self.scenario.catalogue).and_then(|new| self.take_up(new));
        if let Ok(has_restarted) = reloaded {
            self.say(format!("Reloaded {}{}", path.display(), if has_restarted { ", and restarted" } else { "" }));
        }
        self.problem = reloaded.err().map(|error| error.to_string());
    }

    /// Constants and machines change in the running world. Anything else starts it again, on the same seed. Returns
    /// whether it did that.
    fn take_up(&mut self, mut new: Scenario) -> Result<bool> {
        self.overrides.forget_unknown(&new.catalogue, &mut Default::default());
        self.overrides.0.iter().try_for_each(|(key, value)| new.set_value(key, value))?;
        let old = &self.scenario;
        let is_changed =
            |it: &&Constant| old.catalogue.constant(&it.key).is_ok() && new.value(&it.key) != old.value(&it.key);
        let changed: Vec<Constant> = new.catalogue.constants.iter().filter(is_changed).cloned().collect();
        let layout = |scenario: &Scenario| Plan { machines: Default::default(), ..scenario.plan.layout() };
        let must_restart = layout(&new) != layout(old)
            || !new.catalogue.has_the_names_of(&old.catalogue)
            || changed.iter().any(|constant| constant.applies == Applies::AtRestart);
        if must_restart {
            let (mut merged, mut kept) = (new.clone(), self.edited()?.plan.settings);
            kept.0.retain(|key, value| {
                changed.iter().all(|it| it.key != *key) && new.catalogue.check(key, value).is_ok()
            });
            kept.0.iter().try_for_each(|(key, value)| merged.set_value(key, value))?;
            self.start(&merged, self.world().seed())?;
        } else {
            if new.plan.machines != self.world().plan().machines {
                self.history.act(Action(ActionKind::Remodel { species: new.plan.machines.clone() }))?;
            }
            for constant in &new.catalogue.constants {
                let value = new.value(&constant.key);
                let is_new = self.scenario.catalogue.constant(&constant.key).is_err();
                if (is_new || changed.iter().any(|it| it.key == constant.key)) && self.constant(&constant.key) != value
                {
                    self.set(constant, value);
                }
            }
        }
        (self.watcher, self.scenario) = (Watcher::of(&new.files), new);
        Ok(must_restart)
    }

    /// The file that edits are written to. A built-in scenario is copied to a new one.
    fn file_to_edit(&self) -> PathBuf {
        self.scenario.own_file().map_or_else(|| free_name(&format!("my-{}", self.plain_name()), "toml"), Path::to_owned)
    }

    /// Finds out whether an edit would be accepted.
    pub fn try_edit(&self, species: &str, edit: &Edit) -> Result<()> {
        self.scenario.with_edit(&self.file_to_edit(), species, edit).map(drop)
    }

    /// Changes a machine, in its file and in the running world.
    pub fn edit(&mut self, species: &str, edit: &Edit) -> Result<()> {
        let path = self.file_to_edit();
        let (text, new) = self.scenario.with_edit(&path, species, edit)?;
        files::write_atomically(&path, |file| file.write_all(text.as_bytes()))?;
        if self.scenario.own_file().is_none() {
            self.say(format!("Your changes are being written to {}", path.display()));
        }
        self.take_up(new).map(drop)
    }
}

#[test]
fn choosing_a_scenario_resets_the_speed_and_keeps_only_the_breakpoints_that_can_be_hit() {
    use super::{Breakpoint, Trigger};

    let scenario = Scenario::builtin("garden").unwrap();
    let on = |name| Breakpoint { species: name, only: None, on: Trigger::State("idle") };
    let (ant, soldier, world) = (on("ant"), on("soldier"), scenario.build(1).unwrap());
    let (overrides, threads, seconds, screenshot, record, pause_at, select) = Default::default();
    let mut session = Session::new(crate::window::showing::Showing {
        world,
        scenario,
        overrides,
        threads,
        seconds,
        screenshot,
        record,
        pause_at,
        select,
    });
    session.breakpoints = vec![ant, soldier];
    session.clock.change_speed(3);
    session.open("classic");
    assert!(session.clock.speed() == 1.0 && session.breakpoints == [ant]);
}
