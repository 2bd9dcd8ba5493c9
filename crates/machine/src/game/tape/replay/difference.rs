//! Trying an edit on a tape: each brain is played beside a twin of the edited machine, until the two differ.
//!
//! The game would have answered differently from then on, so the tape can tell no more.

use std::sync::Arc;

use super::edited::{Edited, EditedMachine};
use super::index::Stretch;
use super::player::{Replayed, Replayer};
use super::playhead::{MadeCall, Playhead};
use super::{Join, Tape, TickTime};
use crate::game::brain::Brain;
use crate::game::machine::Step;
use crate::game::runner::Access;
use crate::game::shared::{PendingWrite, Shared};
use crate::game::tape::format::Damage;

/// The first tick of one brain that an edit would not have left as it was.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The tick.
    pub at: TickTime,
    /// What would have happened there, and what did, in whole sentences.
    pub text: String,
    /// Whether it is known to go differently. Otherwise the edit needs something that is not on the tape.
    pub is_certain: bool,
}

impl Tape {
    /// Tries an edit on one brain. `pause` is awaited after each small step.
    pub async fn try_out(&self, edited: &Edited, brain: usize, pause: impl AsyncFn()) -> Option<Difference> {
        let mut twin = None;
        for stretch in &self.index.tracks[brain].stretches {
            let Some(machine) = edited.machines.get(&stretch.version) else {
                twin = None;
                continue;
            };
            twin.take_if(|_| stretch.join != Join::Seamless);
            match self.compare(stretch, machine, &mut twin) {
                Ok(None) => pause().await,
                Ok(Some(difference)) => {
                    edited.twins.borrow_mut().extend(twin.map(|twin| (brain, (difference.at.tick, twin))));
                    return Some(difference);
                }
                // The story has told of this gap.
                Err(Damage(_)) => twin = None,
            }
        }
        None
    }

    /// Whether an edit changes the machine of any of a brain's ticks.
    pub fn is_reached_by(&self, edited: &Edited, brain: usize) -> bool {
        self.index.tracks[brain].stretches.iter().any(|stretch| edited.machines.contains_key(&stretch.version))
    }

    /// At a difference, `twin` is left as that tick finds it.
    fn compare(
        &self,
        stretch: &Stretch,
        new: &EditedMachine,
        twin: &mut Option<Brain>,
    ) -> Result<Option<Difference>, Damage> {
        let mut player = Replayer::new(&self.index, stretch)?;
        for tick in stretch.first_tick.. {
            let Some(cue) = player.cue()?.filter(|cue| !cue.head.has_panicked) else { break };
            let at = TickTime { tick, seconds: cue.head.stamp.seconds() };
            let before = match twin {
                Some(twin) => {
                    cue.writes.iter().for_each(|write| new.make(write, twin, player.version));
                    twin
                }
                None => match new.twin_of(&player.brain, player.version) {
                    Ok(new) => twin.insert(new),
                    Err(why) => return Ok(Some(Difference { at, text: format!("Here {why}."), is_certain: false })),
                },
            };
            let Replayed { step, asked, .. } = player.play(&cue, true)?;
            let asked = Arc::<[MadeCall]>::from(asked);
            let squad = player.squad().map(Shared::with_no_writes);
            let mut playhead = Playhead::knowing(asked.clone(), squad.clone(), false);
            let mut after = before.clone();
            let new_step = new.machine.tick_with(&mut after, Access::Whole(&mut playhead), cue.head.frame);

            let turn = playhead.turn.into_inner();
            let taped = Observed { brain: &player.brain, step, asked: &asked, squad: player.squad() };
            let tried = Observed {
                brain: &after,
                step: new_step,
                asked: &turn.log.unwrap_or_default(),
                squad: playhead.squad.as_ref(),
            };
            let is_decided = || {
                let mut copy = before.clone();
                let _ = new.machine.begin_a_tick(&mut copy, Access::Nothing, cue.head.frame);
                new.machine
                    .narrate(&mut copy, Access::Whole(&mut Playhead::knowing(asked.clone(), squad, false)))
                    .is_decided
            };
            let text = match turn.unanswered.filter(|asked| !asked.is_an_action()) {
                Some(lacking) => match taped.other_step(&tried, new).filter(|_| is_decided()) {
                    Some(text) => text,
                    None => {
                        let text =
                            format!("With the edit it asks {}, which the game was never asked.", lacking.in_words());
                        return Ok(Some(Difference { at, text, is_certain: false }));
                    }
                },
                None if let Some(text) = taped.difference_from(&tried, new) => text,
                None => {
                    *before = after;
                    continue;
                }
            };
            return Ok(Some(Difference { at, text, is_certain: true }));
        }
        Ok(None)
    }
}

/// All that a game could see of one tick.
struct Observed<'a> {
    brain: &'a Brain,
    step: Option<Step>,
    asked: &'a [MadeCall],
    squad: Option<&'a Shared>,
}

fn contrast(edited: impl std::fmt::Display, taped: impl std::fmt::Display) -> String {
    format!("With the edit it {edited}. On the tape it {taped}.")
}

/// Each of these compares a tick on the tape with the one that was `tried`.
impl Observed<'_> {
    fn difference_from(&self, tried: &Self, new: &EditedMachine) -> Option<String> {
        let in_the_calls = || self.other_action(tried);
        self.other_step(tried, new)
            .or_else(in_the_calls)
            .or_else(|| self.other_memory(tried, new))
            .or_else(|| self.other_share(tried))
    }

    fn other_step(&self, tried: &Self, new: &EditedMachine) -> Option<String> {
        let in_words = |it: &Self| match it.step {
            Some(Step { to, reason, .. }) => format!("goes to `{to}`, by “{reason}”"),
            None => format!("stays in `{}`", it.brain.state()),
        };
        let differs = self.step.map(|step| new.renames.of(step.to)) != tried.step.map(|step| step.to);
        differs.then(|| contrast(in_words(tried), in_words(self)))
    }

    fn other_action(&self, tried: &Self) -> Option<String> {
        let [mut old, mut new] = [self, tried].map(|it| it.asked.iter().filter(|asked| asked.is_an_action()));
        loop {
            return Some(match (old.next(), new.next()) {
                (None, None) => return None,
                (Some(old), Some(new)) if old.is_the_same_call_as(new) => continue,
                (Some(old), Some(new)) => {
                    contrast(format!("calls {}", new.in_words()), format!("calls {}", old.in_words()))
                }
                (Some(old), None) => contrast(format!("does not call {}", old.in_words()), "does"),
                (None, Some(new)) => contrast(format!("calls {}", new.in_words()), "does not"),
            });
        }
    }

    /// A game may read any memory that it has today.
    fn other_memory(&self, tried: &Self, new: &EditedMachine) -> Option<String> {
        let mind = &self.brain.mind;
        mind.outline.memory.iter().zip(&mind.memory).zip(&new.memories).find_map(|((slot, old), place)| {
            let new = Some(&tried.brain.mind.memory[(*place)?]).filter(|&new| new != old)?;
            Some(contrast(format!("ends the tick with `{}` as {new}", slot.name), format!("has {old}")))
        })
    }

    fn other_share(&self, tried: &Self) -> Option<String> {
        let [old, new] = [self, tried].map(|it| it.squad.map(|squad| squad.writes.lock().clone()).unwrap_or_default());
        let same = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let PendingWrite { slot, .. } = new.get(same).or(old.get(same))?;
        Some(format!("With the edit it does not change the squad's `{}` as it does on the tape.", slot.name))
    }
}
