//! The keys of a test that give its brain a past, so that it can begin in the middle of things.

use std::collections::BTreeMap;

use super::host::Game;
use super::trial::Trial;
use crate::chart::{Chart, StateMachine};
use crate::error::Result;
use crate::file::Node;

/// The greatest age, in seconds. It is about three years.
const OLDEST: f64 = 1e8;
/// The shortest tick, in seconds. A test of an hour has 36 million of those.
const SHORTEST_FRAME: f64 = 1e-4;

impl<G: Game> Trial<'_, G> {
    /// Obeys a test's `frame`, `dice`, `time_in_state`, `age` and `came_from`, once its state has been entered.
    pub(super) fn give_it_a_past(&mut self, test: &Node) -> Result<()> {
        if let Some(seconds) = test.under("frame", |node| node.number_in(SHORTEST_FRAME, OLDEST))? {
            self.frame = seconds as f32;
        }
        if let Some(bits) = test.maybe::<i64>("dice", "a whole number")? {
            self.brain.mind.dice.set(bits.cast_unsigned());
            self.rig().has_real_dice = true;
        }
        if ["time_in_state", "age", "came_from"].into_iter().all(|key| test.get(key).is_none()) {
            return Ok(());
        }

        let stays = self.stays_in(test)?;
        let longest = stays.first().map_or(0.0, |&(_, seconds)| seconds);
        let age = test.under("age", |node| node.number_in(longest, OLDEST))?.unwrap_or(longest);
        let origins = test.under("came_from", |node| self.origins_in(node))?;
        let entered = BTreeMap::from_iter(stays.iter().map(|&(state, seconds)| (state.to_owned(), age - seconds)));

        let chart = self.machine.chart();
        let (place, mind) = self.brain.parts();
        let since = entered[chart.state(place.current()).name];
        let records = place.records(chart).unwrap_or_default().with_past(entered, origins);
        *place = StateMachine::resume(chart, place.current(), since, &records);
        mind.now = age;
        // Whatever `born` and `entry` sent has long been heard.
        mind.mail = None;
        Ok(())
    }

    /// Each active state from the outside in, with the seconds that it has been there. A parent that the test leaves
    /// out was entered with its child.
    fn stays_in(&mut self, test: &Node) -> Result<Vec<(&'static str, f64)>> {
        let chart = self.machine.chart();
        let innermost = self.brain.parts().0.current();
        let mut written = BTreeMap::new();
        match test.get("time_in_state") {
            Some(node) if node.value.is_table() => {
                for (name, node) in node.entries()? {
                    let state = self.state_named(name).map_err(|error| node.blame(error))?;
                    if !chart.is_within(innermost, state) {
                        return node.path.refuse(format!("the brain is not in `{name}`"), "name a state that it is in");
                    }
                    written.insert(state, node);
                }
            }
            node => written.extend(node.map(|node| (innermost, node))),
        }
        let mut stays = Vec::with_capacity(Chart::DEEPEST);
        let mut seconds = 0.0;
        for state in chart.path_to(innermost).iter().rev() {
            seconds = written.get(state).map_or(Ok(seconds), |node| node.number_in(seconds, OLDEST))?;
            stays.insert(0, (chart.state(*state).name, seconds));
        }
        Ok(stays)
    }

    /// By state: the one that its back edges lead to.
    fn origins_in(&self, node: &Node) -> Result<BTreeMap<String, String>> {
        let mut origins = BTreeMap::new();
        for (state, node) in node.entries()? {
            let origin = node.name()?;
            self.state_named(state).and(self.state_named(&origin)).map_err(|error| node.blame(error))?;
            origins.insert(state.to_owned(), origin);
        }
        Ok(origins)
    }
}
