//! A world with its recent past: rewind, replay and branching, within a memory budget.
//!
//! It keeps a copy of the world from each second, and every action since the oldest copy. Any tick between is
//! reached by running on from the copy before it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use crate::brain::Panic;
use crate::error::Result;
use crate::space::Id;
use crate::time::Tick;
use crate::world::{Action, ActionKind, Census, Finding, LogLine, Transition, World};

/// The most memory that copies and actions may take.
pub(crate) const BUDGET: usize = 256 << 20;
/// The most seconds that are kept, however small the world.
const MOST_SECONDS: usize = 600;
/// The most transitions that are kept for the inspector.
const MOST_TRANSITIONS: usize = 100_000;
/// The most lines of what is said, sent and heard that are kept.
const MOST_LINES: usize = 50_000;
const BYTES_PER_ACTION: usize = 2 * size_of::<(Tick, Action)>();

pub(crate) type Sample = (Tick, Arc<Census>);

/// A clone shares the copies with its original.
#[derive(Clone)]
pub(crate) struct History {
    world: World,
    /// A copy of the world from each second, with its size in bytes. Each was taken before its own tick's actions.
    copies: VecDeque<(Arc<World>, usize)>,
    actions: VecDeque<(Tick, Action)>,
    /// The furthest tick that this branch has reached.
    end: Tick,
    budget: usize,
    journal: VecDeque<Transition>,
    lines: VecDeque<LogLine>,
    findings: Vec<Finding>,
    /// The figures at each second, for plots and rates.
    samples: VecDeque<Sample>,
    /// The run's first samples, once they have dropped out of `samples`. The next run is compared with these.
    first_samples: Vec<Sample>,
}

impl History {
    pub fn new(world: World, budget: usize) -> Self {
        let mut history = Self {
            findings: world.findings().to_vec(),
            end: world.tick(),
            world,
            copies: VecDeque::new(),
            actions: VecDeque::new(),
            budget,
            journal: VecDeque::new(),
            lines: VecDeque::new(),
            samples: VecDeque::new(),
            first_samples: Vec::new(),
        };
        history.keep_lines(0);
        history.remember();
        history
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The first and last ticks that can be reached.
    pub fn span(&self) -> (Tick, Tick) {
        (self.copies.front().map_or(self.end, |(copy, _)| copy.tick()), self.end)
    }

    /// The ticks at which the user did something other than steer.
    pub fn edits(&self) -> impl Iterator<Item = Tick> {
        self.actions.iter().filter(|(_, action)| !matches!(action.0, ActionKind::Steer(_))).map(|&(tick, _)| tick)
    }

    pub fn bytes(&self) -> usize {
        self.copies.iter().map(|(_, bytes)| bytes).sum::<usize>() + self.actions.len() * BYTES_PER_ACTION
    }

    /// The bytes that this history adds to others that share its copies. Copies in `counted` are left out, and the rest
    /// are added to that set.
    pub fn bytes_beyond(&self, counted: &mut HashSet<*const World>) -> usize {
        let copies = self.copies.iter().filter(|(copy, _)| counted.insert(Arc::as_ptr(copy))).map(|(_, bytes)| bytes);
        let lists = self.journal.len() * size_of::<Transition>()
            + self.lines.len() * size_of::<LogLine>()
            + self.actions.len() * BYTES_PER_ACTION;
        copies.sum::<usize>() + lists + self.copies.back().map_or(self.budget, |(_, bytes)| *bytes)
    }

    /// Runs one tick. Before the end, that repeats what happened, actions and all.
    ///
    /// If a creature panics, it goes back to just before that tick, unless the world is too large to have a past.
    pub fn step(&mut self) -> Result<(), Box<Panic>> {
        let before = self.world.tick();
        if let Err(panic) = self.world.try_process() {
            self.drop_future(if self.copies.is_empty() { self.world.tick() } else { before });
            self.seek(before);
            return Err(panic);
        }
        let now = self.world.tick();
        if now <= self.end {
            self.repeat_actions();
            return Ok(());
        }
        self.end = now;
        if self.findings.len() != self.world.findings().len() {
            self.findings = self.world.findings().to_vec();
        }
        let latest = &self.world.fired()[self.world.fired().len().saturating_sub(MOST_TRANSITIONS)..];
        self.journal.drain(..(self.journal.len() + latest.len()).saturating_sub(MOST_TRANSITIONS));
        self.journal.extend(latest.iter().map(|&fired| self.world.describe(fired, now)));
        self.keep_lines(0);
        if now.0.is_multiple_of(Tick::SECOND) {
            self.remember();
        }
        Ok(())
    }

    /// Does an action now. If now is in the past, the old future is dropped.
    pub fn act(&mut self, action: Action) -> Result<()> {
        let old_lines = self.world.lines().len();
        self.world.apply(&action)?;
        let now = self.world.tick();
        self.drop_future(now);
        self.keep_lines(old_lines);
        self.actions.push_back((now, action));
        self.make_room(0);
        Ok(())
    }

    fn keep_lines(&mut self, from: usize) {
        let new = &self.world.lines()[from.max(self.world.lines().len().saturating_sub(MOST_LINES))..];
        self.lines.drain(..(self.lines.len() + new.len()).saturating_sub(MOST_LINES));
        self.lines.extend(new.iter().cloned());
    }

    /// What has been said, sent and heard up to now, newest first.
    pub fn lines(&self) -> impl Iterator<Item = &LogLine> {
        self.lines.range(..self.lines.partition_point(|line| line.tick <= self.world.tick())).rev()
    }

    fn drop_future(&mut self, now: Tick) {
        self.lines.truncate(self.lines.partition_point(|line| line.tick <= now));
        self.findings.retain(|finding| finding.tick <= now);
        self.end = now;
        self.copies.retain(|(copy, _)| copy.tick() <= now);
        self.samples.retain(|&(tick, _)| tick <= now);
        self.actions.truncate(self.actions.partition_point(|&(tick, _)| tick <= now));
        self.journal.truncate(self.journal.partition_point(|it| it.tick <= now));
    }

    /// Goes to a tick, or to the nearest one that is kept.
    pub fn seek(&mut self, tick: Tick) {
        let (start, end) = self.span();
        let tick = tick.clamp(start, end);
        if let Some((copy, _)) = self.copies.iter().rfind(|(copy, _)| copy.tick() <= tick)
            && !(copy.tick()..=tick).contains(&self.world.tick())
        {
            self.world = World::clone(copy);
            self.repeat_actions();
        }
        while self.world.tick() < tick && self.step().is_ok() {}
    }

    /// A copy of the world at a tick, if that is kept.
    pub fn world_at(&mut self, tick: Tick) -> Option<World> {
        let now = self.world.tick();
        self.seek(tick);
        let world = Some(self.world.clone()).filter(|world| world.tick() == tick);
        self.seek(now);
        world
    }

    /// All that has been found up to the end, which may be later than now.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// One entity's transitions up to the end, oldest first.
    pub fn life_of(&self, id: Id) -> impl Iterator<Item = &Transition> {
        self.journal.iter().filter(move |it| it.id == id)
    }

    /// One entity's transitions up to now, newest first.
    pub fn transitions_of(&self, id: Id) -> impl Iterator<Item = Transition> {
        let past = self.journal.range(..self.journal.partition_point(|it| it.tick <= self.world.tick()));
        past.rev().filter(move |it| it.id == id).copied()
    }

    /// The figures at each second of the run's first and last ten minutes, oldest first.
    pub fn all_samples(&self) -> impl DoubleEndedIterator<Item = &Sample> {
        self.first_samples.iter().chain(&self.samples)
    }

    /// The figures at each second up to now, oldest first.
    pub fn samples(&self) -> impl DoubleEndedIterator<Item = &Sample> + Clone {
        self.samples.iter().filter(|&&(tick, _)| tick <= self.world.tick())
    }

    fn repeat_actions(&mut self) {
        let now = self.world.tick();
        let first = self.actions.partition_point(|&(tick, _)| tick < now);
        for (_, action) in self.actions.range(first..).take_while(|&&(tick, _)| tick == now) {
            // The action can't be refused, as this same world accepted it at this same tick.
            let _ = self.world.apply(action);
        }
    }

    fn remember(&mut self) {
        if self.samples.len() > MOST_SECONDS {
            let oldest = self.samples.pop_front();
            self.first_samples.extend(oldest.filter(|_| self.first_samples.len() < MOST_SECONDS));
        }
        self.samples.push_back((self.world.tick(), Arc::new(self.world.census().clone())));
        let bytes = self.world.bytes();
        self.make_room(bytes);
        if bytes <= self.budget {
            self.copies.push_back((Arc::new(self.world.clone()), bytes));
        }
    }

    /// Forgets the oldest seconds until `wanted` more bytes fit.
    fn make_room(&mut self, wanted: usize) {
        loop {
            let start = self.copies.front().map_or(self.end.plus(1), |(copy, _)| copy.tick());
            self.actions.drain(..self.actions.partition_point(|&(tick, _)| tick < start));
            let fits =
                self.bytes() + wanted <= self.budget && self.copies.len() <= MOST_SECONDS + usize::from(wanted == 0);
            if fits || self.copies.pop_front().is_none() {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;
    use crate::{Placement, Scenario};

    fn history(scenario: &str, budget: usize) -> History {
        History::new(Scenario::builtin(scenario).unwrap().build(5).unwrap(), budget)
    }

    /// Runs 200 ticks with edits of every kind, and returns the checksum at each.
    fn play_with_edits(history: &mut History) -> Vec<String> {
        let mut edits = [
            (0, Action::set("ant.sight", 40)),
            (17, Action::add(Placement::of("player").at(vec2(300.0, 200.0)))),
            (30, Action::add_wall(vec2(100.0, 50.0), vec2(300.0, 400.0), 10.0)),
            (30, Action::steer(vec2(1.0, 0.0), Some(vec2(0.0, 0.0)), true)),
            (77, Action::move_to(Id::FIRST, vec2(10.0, 10.0))),
            (90, Action::paint("food", vec2(200.0, 200.0), 50.0, 3.0)),
            (100, Action::send(Id::FIRST, crate::Message::new("wake").delayed(0.9))),
            (121, Action::erase(vec2(200.0, 220.0), 60.0)),
            (150, Action::remove(Id::FIRST)),
        ]
        .into_iter()
        .peekable();
        let tick = |tick: u32| {
            while let Some((_, action)) = edits.next_if(|&(due, _)| due == tick) {
                history.act(action).unwrap();
            }
            let checksum = history.world().checksum();
            history.step().unwrap();
            checksum
        };
        (0..200).map(tick).collect()
    }

    fn first_difference(history: &mut History, checksums: &[String]) -> Option<u32> {
        history.seek(Tick(0));
        (0..checksums.len() as u32).find(|&tick| {
            let differs = history.world().checksum() != checksums[tick as usize];
            history.step().unwrap();
            differs
        })
    }

    #[test]
    fn replaying_a_run_with_live_edits_gives_the_same_future() {
        let mut history = history("garden", BUDGET);
        let checksums = play_with_edits(&mut history);
        assert_eq!(first_difference(&mut history, &checksums), None);
    }

    #[test]
    fn the_replay_check_fails_when_an_edit_is_lost() {
        let mut history = history("garden", BUDGET);
        let checksums = play_with_edits(&mut history);
        history.actions.retain(|&(tick, _)| tick != Tick(77));
        assert_eq!(first_difference(&mut history, &checksums), Some(77));
    }

    #[test]
    fn any_tick_can_be_reached_exactly_in_any_order() {
        let mut history = history("garden", BUDGET);
        let checksums = play_with_edits(&mut history);
        for tick in [199, 0, 30, 29, 31, 150, 149, 77, 90, 91, 17] {
            history.seek(Tick(tick));
            assert_eq!(history.world().checksum(), checksums[tick as usize], "at tick {tick}");
        }
    }

    #[test]
    fn a_change_in_the_past_branches_and_drops_the_old_future() {
        let mut history = history("garden", BUDGET);
        let checksums = play_with_edits(&mut history);
        history.seek(Tick(50));
        history.act(Action::set("ant.sight", 300)).unwrap();
        assert_eq!(history.span(), (Tick(0), Tick(50)));
        for _ in 0..110 {
            history.step().unwrap();
        }
        assert!(history.world().get(Id::FIRST).is_some(), "the removal at tick 150 was in the old future");
        history.seek(Tick(49));
        assert_eq!(history.world().checksum(), checksums[49]);
    }

    #[test]
    fn classic_keeps_its_last_ten_minutes_within_the_budget() {
        let mut history = history("classic", BUDGET);
        for _ in 0..700 * 30 {
            history.step().unwrap();
        }
        assert_eq!(history.span(), (Tick(100 * 30), Tick(700 * 30)));
        assert!(history.bytes() <= BUDGET && history.samples.len() <= 601);
    }

    #[test]
    fn the_budget_counts_what_creatures_keep_in_memory() {
        #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
        struct Hoarder(Vec<u64>);
        impl crate::Creature for Hoarder {
            type Constants = ();
            const START: &'static crate::State<Self> =
                &crate::State::<Self>::new("full").entry(|me| me.memory.0.resize(100_000, 0));
        }
        let catalogue = crate::Catalogue::empty().with_species(crate::Species::new::<Hoarder>("hoarder"));
        let world = Scenario::from_toml("hoarder.count = 2", &catalogue).unwrap().build(1).unwrap();
        assert!((1_600_000..2_000_000).contains(&History::new(world, BUDGET).bytes()));
    }

    #[test]
    fn a_small_budget_covers_less_time_and_none_covers_only_now() {
        for (budget, seconds) in [(300_000, 2..12), (1000, 0..1)] {
            let mut history = history("classic", budget);
            for _ in 0..900 {
                history.step().unwrap();
            }
            history.act(Action::set("ant.sight", 40)).unwrap();
            history.seek(Tick(0));
            assert!(history.bytes() <= budget);
            assert!(seconds.contains(&(30 - history.world().tick().0 / 30)), "{:?}", history.span());
        }
    }
}
