//! What is allowed in a machine from a file, but is probably a slip.

use std::collections::BTreeSet;

use super::Catalogue;
use crate::error::Error;
use crate::language::words::WORDS;
use crate::meter::{self, price};
use crate::species::{Picture, Species};

impl Catalogue {
    /// The warnings for all its machines from files. `sent` are the scenario's own messages.
    pub(crate) fn warnings<'a>(&'a self, sent: impl Iterator<Item = &'a str>) -> Vec<String> {
        /// The most warnings of each kind. Working out a fix takes time, and nobody reads more.
        const MOST: usize = 10;
        let from_files = || self.species.iter().filter(|species| self.machine_of(species.name).is_some());
        let heard: BTreeSet<&str> = self.species.iter().flat_map(|species| &species.hears).copied().collect();
        let mut sent: BTreeSet<&str> = sent.chain(from_files().flat_map(|species| &species.sends).copied()).collect();
        let in_vain = |verb: &str, name: &str, others: &BTreeSet<&str>| {
            let fix = suggestion(name, others.iter().copied());
            let fix = fix.unwrap_or_else(|| match verb {
                "hears" => format!("add an edge whose condition is `hears('{name}')`"),
                _ => "send it with `shout` or `send`".to_owned(),
            });
            format!("nothing {verb} the message `{name}`: {fix}")
        };
        // A machine that reads `message()`, and asks for none by name, may be waiting for any.
        let takes_any = from_files().any(|it| it.hears.is_empty() && it.written.words.contains("message"));
        let unheard = sent.difference(&heard).filter(|_| !takes_any);
        let mut warnings = Vec::from_iter(unheard.map(|name| in_vain("hears", name, &heard)).take(MOST));

        sent.extend(self.species.iter().flat_map(|species| &species.sends).copied().chain(["call"]));
        for Species { name, chart, hears, look, written, .. } in from_files() {
            warnings.extend(half_a_walk(&written.words).map(|what| format!("a `{name}` {what}")));
            warnings.extend(written.notices.iter().take(MOST).map(|what| format!("a `{name}` {what}")));
            let vain_questions = written.asks_about.iter().filter_map(|&(state, may_be_a_parent)| {
                let fix = self.why_none_is_in(state, may_be_a_parent)?;
                Some(format!("a `{name}` asks in vain about the state `{state}`: {fix}"))
            });
            warnings.extend(vain_questions.take(MOST));
            let picture = look.picture.as_deref().and_then(|bytes| Picture::of(bytes).ok());
            warnings.extend(picture.iter().flat_map(Picture::parts_not_drawn).map(|part| {
                format!("the sprite of `{name}` has `<{part}>`, which is not drawn: turn that into plain shapes")
            }));
            let awaited = hears.iter().chain(chart.states.iter().flat_map(|state| &state.defers));
            warnings.extend(
                awaited.filter(|name| !sent.contains(*name)).map(|name| in_vain("sends", name, &sent)).take(MOST),
            );
            for lonely in chart.unreachable_states().into_iter().take(MOST).map(|state| chart.state(state).name) {
                // Many states end in `ing`, so only a like beginning suggests a slip.
                let is_like = |other: &&str| *other != lonely && strsim::jaro_winkler(lonely, other) > 0.9;
                meter::charge_all(price::PAIR_OF_LETTERS, chart.states.len() * lonely.len().pow(2));
                let meant = chart.states.iter().map(|state| state.name).find(is_like);
                let or = meant.map(|meant| format!(", or did you mean `{meant}`?")).unwrap_or_default();
                warnings.push(format!(
                    "nothing leads to the state `{lonely}` of `{name}`: add an edge to it, or put states within it{or}"
                ));
            }
        }
        warnings
    }

    fn why_none_is_in(&self, name: &str, may_be_a_parent: bool) -> Option<String> {
        let states = || self.species.iter().flat_map(|species| &species.chart.states);
        if states().any(|state| state.name == name && (may_be_a_parent || !state.is_parent())) {
            None
        } else if states().any(|state| state.name == name) {
            Some(format!("`state_of` gives only innermost states, so write `is_in(entity, '{name}')`"))
        } else {
            Some(suggestion(name, states().map(|state| state.name)).unwrap_or("no species has it".to_owned()))
        }
    }
}

/// As [`Error::suggestion`], which compares only so many names, and only short ones.
fn suggestion<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let letters: usize = known.clone().map(str::len).filter(|&length| length <= 48).take(1000).sum();
    let is_paid_for = meter::all_afford(price::PAIR_OF_LETTERS_FOR_ADVICE, letters * name.len().min(48));
    Error::suggestion(name, known.filter(|_| is_paid_for))
}

/// A warning if a species sets a speed but no destination, or the other way round. A behaviour or a program's own word
/// may supply either, so a species that uses one gets no warning.
fn half_a_walk(words: &BTreeSet<String>) -> Option<&'static str> {
    let uses = |names: &[&str]| names.iter().any(|&name| words.contains(name));
    let has_help = uses(&["behave"]) || words.iter().any(|name| WORDS.iter().all(|word| word.usage.name != *name));
    match (uses(&["walk_at"]), uses(&["head_for", "follow", "run_from"])) {
        _ if has_help => None,
        (true, false) => {
            Some("has a speed and no destination, so `walk_at` has no effect: try `head_for` too, or `step`")
        }
        (false, true) => Some("has somewhere to go and no speed, so it stands still: try `walk_at(50)` too"),
        _ => None,
    }
}
