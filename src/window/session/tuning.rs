//! The user's changes to the scenario: setting constants, exporting them, restarting, and reloading a file.

use super::Session;
use super::watcher::Watcher;
use crate::constants::{Applies, Constant, Settings, Value};
use crate::error::Result;
use crate::files;
use crate::history::{BUDGET, History};
use crate::scenario::{Listing, Scenario};
use crate::window::clock::Clock;
use crate::world::{Action, ActionKind, Timed};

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
        edits.try_for_each(|(key, value)| scenario.set_value(key, value))?;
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
            let census = &self.history.world().census();
            self.breakpoints.retain(|breakpoint| census.of(breakpoint.species).takes_part);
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

    /// Constants change in the running world. Anything else starts it again, on the same seed.
    pub(super) fn reload(&mut self) {
        let Some(path) = self.scenario.files.first().cloned() else { return };
        let reloaded = Scenario::open(&path, &self.scenario.catalogue).and_then(|mut new| {
            self.overrides.0.iter().try_for_each(|(key, value)| new.set_value(key, value))?;
            let old = &self.scenario;
            let changed: Vec<Constant> =
                new.catalogue.constants.iter().filter(|it| new.value(&it.key) != old.value(&it.key)).cloned().collect();
            if new.plan.layout() != old.plan.layout()
                || changed.iter().any(|constant| constant.applies == Applies::AtRestart)
            {
                let (mut merged, edited) = (new.clone(), self.edited()?);
                let mut kept =
                    edited.plan.settings.0.iter().filter(|(key, _)| changed.iter().all(|it| it.key != **key));
                kept.try_for_each(|(key, value)| merged.set_value(key, value))?;
                self.start(&merged, self.world().seed())?;
                self.say(format!("Reloaded {}, and restarted", path.display()));
            } else {
                changed.iter().for_each(|constant| self.set(constant, new.value(&constant.key)));
                self.say(format!("Reloaded {}", path.display()));
            }
            if new.files != self.scenario.files {
                self.watcher = Watcher::of(&new.files);
            }
            self.scenario = new;
            Ok(())
        });
        self.problem = reloaded.err().map(|error| error.to_string());
    }
}

#[test]
fn choosing_a_scenario_resets_the_speed_and_keeps_only_the_breakpoints_that_can_be_hit() {
    use super::{Breakpoint, Trigger};

    let scenario = Scenario::builtin("garden").unwrap();
    let on = |name| Breakpoint {
        species: scenario.catalogue.find_species(name).unwrap(),
        only: None,
        on: Trigger::State(Default::default()),
    };
    let (ant, soldier, world) = (on("ant"), on("soldier"), scenario.build(1).unwrap());
    let (overrides, threads, seconds, screenshot, record) = Default::default();
    let mut session = Session::new(crate::window::showing::Showing {
        world,
        scenario,
        overrides,
        threads,
        seconds,
        screenshot,
        record,
    });
    session.breakpoints = vec![ant, soldier];
    session.clock.change_speed(3);
    session.open("classic");
    assert!(session.clock.speed() == 1.0 && session.breakpoints == [ant]);
}
