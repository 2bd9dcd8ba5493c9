//! Likely slips that only a game's loader can see: in what a file lays over its base, and in the messages that it names.

use std::collections::BTreeSet;

use super::host::Game;
use super::program::Program;
use crate::error::Error;
use crate::file::MachineFile;

/// The most edits by which two reasons differ if one is a misspelling of the other.
const A_MISSPELLING: usize = 2;
/// Comparing is slow, so a longer reason, or one later in its list, is left alone.
const LONGEST_REASON: usize = 100;
const MOST_REASONS: usize = 64;

/// What `own` seems to mean as a change to `base`, but is not. `whole` is the two together.
pub(super) fn of_changes(own: &MachineFile, base: &MachineFile, whole: &MachineFile) -> Vec<String> {
    let mut notices = Vec::new();
    let used = whole.names_behind(|_| true);
    for name in own.constants.keys().chain(own.lets.keys()).filter(|name| !used.contains(*name)) {
        let known = base.constants.keys().chain(base.lets.keys());
        notices.extend(meant(name, known).map(|fix| format!("it adds `{name}`, which nothing uses: {fix}")));
    }
    for name in own.states.keys().filter(|name| !is_led_to(whole, name)) {
        let fix = meant(name, base.states.keys());
        notices.extend(fix.map(|fix| format!("it adds the state `{name}`, which nothing leads to: {fix}")));
    }
    for owner in own.owners() {
        let (new, old) = (own.edges(owner), base.edges(owner));
        let [written, inherited] = [new, old].map(|edges| BTreeSet::from_iter(edges.iter().map(|edge| &edge.reason)));
        let added = new.iter().filter(|edge| !inherited.contains(&edge.reason));
        for edge in added.filter(|edge| edge.reason.len() <= LONGEST_REASON).take(MOST_REASONS) {
            let alike = old.iter().take(MOST_REASONS).find(|other| {
                other.to == edge.to
                    && other.reason.len() <= LONGEST_REASON
                    && strsim::osa_distance(&other.reason, &edge.reason) <= A_MISSPELLING
                    && !written.contains(&other.reason)
            });
            notices.extend(alike.map(|other| {
                let (added, kept) = (&edge.reason, &other.reason);
                format!("it adds the edge `{added}` beside `{kept}`: to replace that, give the same reason")
            }));
        }
    }
    for (name, new) in own.constants.iter().filter(|(_, new)| new.range.is_none() && new.choices.is_empty()) {
        let Some(mut old) = base.constants.get(name).filter(|_| new.whole.is_none()).cloned() else { continue };
        (old.value, old.point) = (new.value.clone(), new.point);
        if old.check().is_err() {
            notices.push(format!(
                "it gives `{name}` a value that its base rules out: if that is meant, give it limits of its own"
            ));
        }
    }
    notices
}

/// Each `cancel` of a name that is much like one which the machine hears.
pub(super) fn of_cancels<G: Game>(program: &Program<G>) -> Vec<String> {
    let cancels = program.calls.iter().filter(|call| call.word == "cancel");
    let names = cancels.filter_map(|call| call.text.split(['\'', '"']).nth(1));
    let notice = |name| Some(format!("it cancels `{name}`, which it never hears: {}", program.message_meant_by(name)?));
    names.filter_map(notice).collect()
}

/// "Did you mean", if a name is not among `known` but is close to one.
fn meant<'a>(name: &str, known: impl Iterator<Item = &'a String> + Clone) -> Option<String> {
    Error::suggestion(name, known.clone().map(String::as_str)).filter(|_| known.into_iter().all(|other| other != name))
}

fn is_led_to(machine: &MachineFile, state: &str) -> bool {
    let by_an_edge = machine.owners().flat_map(|owner| machine.edges(owner)).map(|edge| &edge.to);
    let by_nesting = machine.states.values().flat_map(|other| [&other.first, &other.within]);
    by_an_edge.chain(by_nesting).chain([&machine.start]).any(|name| name.as_deref() == Some(state))
}
