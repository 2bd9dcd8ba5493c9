//! What fair play makes of a word and of a key. Each word's own rule stands beside it in `words.rs`.

use antnest_machine::Words;

use super::host::{FromFile, Rule};
use crate::error::{Error, Result};
use crate::limits;
use crate::species::Species;

/// The keys of a species that belong to whoever sets the task. All its other keys are the learner's.
pub(crate) const BODY_KEYS: [&str; 9] =
    ["side", "radius", "health", "look", "arrival", "leaves_remains", "played", "counts", "brings"];

/// The same for a state.
pub(crate) const BODY_KEYS_OF_A_STATE: [&str; 1] = ["look"];

/// The work of one search, where one addition is 1.
pub(crate) const SEARCH: u64 = 150;

/// The rules, as `words.rs` states them.
pub(crate) trait FairWords {
    /// The word that has just been added is allowed, and is this much work.
    fn fair(self, work: u64) -> Self;
    fn not_in_a_contest(self) -> Self;
    fn unfair(self, would: &'static str) -> Self;
}

impl FairWords for Words<FromFile> {
    fn fair(self, work: u64) -> Self {
        self.ruled(Rule::Allowed).costs(work)
    }

    fn not_in_a_contest(self) -> Self {
        self.ruled(Rule::NotInAContest).costs(SEARCH)
    }

    fn unfair(self, would: &'static str) -> Self {
        self.ruled(Rule::Refused(would)).costs(SEARCH)
    }
}

impl Species {
    /// Refuses a machine that uses a word which fair play lacks, or that could be too much work.
    pub(crate) fn check_fair_play(&self, is_in_a_contest: bool) -> Result<()> {
        let unfair_in_a_contest = self.written.unfair_in_a_contest.as_ref().filter(|_| is_in_a_contest);
        self.written
            .unfair
            .as_ref()
            .or(unfair_in_a_contest)
            .map_or_else(|| self.check_work(), |error| Err(error.clone()))
    }

    pub(crate) fn check_work(&self) -> Result<()> {
        let fix = "search less in each state: keep what it finds in a memory, and use that";
        let blame = |error: Error| error.with_fix(fix).under("species");
        limits::WORK.check(self.written.work, self.name).map_err(blame)
    }
}

#[test]
fn every_action_on_the_world_has_a_rule_for_fair_play() {
    use antnest_machine::language::Type;

    let actions = super::words::WORDS.iter().filter(|word| word.gives == Type::Action && word.section != "Lists");
    let lawless = Vec::from_iter(actions.filter(|word| word.rule.is_none()).map(|word| word.usage.to_string()));
    assert_eq!(lawless, [""; 0]);
}
