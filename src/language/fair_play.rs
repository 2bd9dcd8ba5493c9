//! What fair play makes of each word and each key. A test fails until a new word has been given its rule here.

use antnest_machine::language::Word;
use antnest_machine::language::syntax::Style;

use super::host::FromFile;
use super::types::Query;
use crate::error::{Error, Result};
use crate::limits;
use crate::species::Species;

/// The keys of a species that a learner hands in.
pub(crate) const BRAIN_KEYS: [&str; 12] = [
    "start",
    "states",
    "from_any_state",
    "memory",
    "shared",
    "constants",
    "let",
    "born",
    "senses",
    "sends",
    "hears",
    "scents",
];

/// The other keys of a species, which belong to whoever sets the task.
pub(crate) const BODY_KEYS: [&str; 9] =
    ["side", "radius", "health", "look", "arrival", "leaves_remains", "played", "counts", "brings"];

/// The keys of a state that belong to whoever sets the task. All its other keys are the learner's.
pub(crate) const BODY_KEYS_OF_A_STATE: [&str; 1] = ["look"];

/// What fair play makes of one word.
#[derive(Clone, Copy)]
pub(super) enum Rule {
    /// The word is allowed, and is this much work, where one addition is 1. The engine keeps it within any limits.
    Allowed(u64),
    /// Only a contest refuses the word. A carrier that could let go would empty a rival's store without the walk home.
    NotInAContest,
    /// The word is always refused. The text finishes the sentence "it would …".
    Refused(&'static str),
}

/// Each rule, with the names of the words that it covers.
const RULES: [(Rule, &str); 13] = [
    // Sums, and what a creature knows of itself, of its nest and of what it has been told.
    (
        Rule::Allowed(1),
        "+ - * / // % ** and or not abs min max round span low high vec2 x y length distance normalize_or_zero \
         move_towards region_between region_around centre contains len [] direction \
         id location destination facing bearing angle_to health load hurt_from nest radius field store rival_nest \
         controls walk aim fire now seconds_since age time_in_state time_since_meal time_since_hurt random draw point_in \
         after is_done chance is_within is_in_nest is_carrying is_dead hears message new_message at about with_number \
         delayed name sender point entity number look_for around in_cone inside through_walls to_edge \
         walk_at stop face turn_towards show drop_behaviour clear",
    ),
    // These know only of what is in sight.
    (
        Rule::Allowed(10),
        "find is_near is_gone is_in species_of state_of facing_of spawner_of smell can_see can_walk_to",
    ),
    (Rule::Allowed(SEARCH), "any nearest oldest pick reachable first_enemy_on_way_to"),
    // These keep to the speed and the field, but may have to find a way round walls.
    (Rule::Allowed(20), "step step_within run_from"),
    (Rule::Allowed(50), "head_for follow can_reach is_cut_off_from end_of_walk_to swap_behaviour"),
    // These are acts: one a tick, within reach.
    (Rule::Allowed(20), "pick_up take_from steal deliver bite bite_to_carry strike"),
    (Rule::NotInAContest, "put_down use_up eat"),
    // These stay within a colony.
    (Rule::Allowed(50), "lay say send"),
    (Rule::Allowed(2 * SEARCH), "puff cancel behave in append remove"),
    (Rule::Allowed(6 * SEARCH), "shout"),
    (Rule::Refused("make something from nothing"), "heal spawn hatch spawn_and_tell"),
    (Rule::Refused("get somewhere without walking"), "jump_to leave vanish"),
    (Rule::Refused("forge a count"), "count count_by"),
];

/// The work of one search, where one addition is 1.
const SEARCH: u64 = 150;

/// A built-in word's rule. A word that the program has added has none, as whoever sets the task wrote it.
pub(super) fn rule_of(word: &Word<FromFile>) -> Option<Rule> {
    let is_of_a_search = word.takes.first().is_some_and(|owner| owner.is::<Query>());
    match (&*word.usage.name, word.usage.style) {
        ("count", Style::Method) => Some(Rule::Allowed(2 * SEARCH)),
        // This is a list's `nearest`, and a list may hold a thousand items.
        ("nearest", _) if !is_of_a_search => Some(Rule::Allowed(10 * SEARCH)),
        ("location" | "health" | "radius", Style::Field | Style::Method) => Some(Rule::Allowed(10)),
        (name, _) => RULES.iter().find(|(_, names)| names.split_whitespace().any(|it| it == name)).map(|it| it.0),
    }
}

impl Rule {
    pub const OF_AN_OWN_WORD: Self = Self::Allowed(SEARCH);

    pub fn work(self) -> u64 {
        if let Self::Allowed(work) = self { work } else { SEARCH }
    }
}

impl Species {
    /// Refuses a machine that uses a word which fair play lacks, or that could be too much work.
    pub(crate) fn check_fair_play(&self, is_in_a_contest: bool) -> Result<()> {
        let unsporting = self.written.unsporting.as_ref().filter(|_| is_in_a_contest);
        self.written.unfair.as_ref().or(unsporting).map_or_else(|| self.check_work(), |error| Err(error.clone()))
    }

    pub(crate) fn check_work(&self) -> Result<()> {
        let fix = "search less in each state: keep what it finds in a memory, and use that";
        let blame = |error: Error| error.with_fix(fix).under("species");
        limits::WORK.check(self.written.work, self.name).map_err(blame)
    }
}

#[test]
fn every_word_has_a_rule_for_fair_play_and_every_rule_a_word() {
    let words = super::words::WORDS.iter();
    let lawless = words.clone().filter(|word| rule_of(word).is_none()).map(|word| &word.usage.name);
    let ruled = RULES.iter().flat_map(|(_, names)| names.split_whitespace());
    let unknown = ruled.filter(|name| words.clone().all(|word| word.usage.name != *name));
    assert_eq!((Vec::from_iter(lawless), Vec::from_iter(unknown)), Default::default());
}
