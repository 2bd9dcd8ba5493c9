//! One tick of one brain, explained.

use std::sync::Arc;

use glam::Vec2;

use super::edited::Edited;
use super::index::TapedVersion;
use super::player::Replayer;
use super::playhead::{MadeCall, Playhead, Taped};
use super::{Join, Tape, TickTime};
use crate::chart::{Chart, StateIndex};
use crate::error::{Error, Result};
use crate::game::brain::Brain;
use crate::game::explain::Explanation;
use crate::game::machine::{Machine, Step};
use crate::game::message::Message;
use crate::game::narrate::Narration;
use crate::game::runner::Access;
use crate::game::shared::Shared;
use crate::game::tape::format::{Damage, Head};
use crate::language::{Datum, Text};
use crate::text::visible;

/// A brain as a tick found it, and all that came of that tick.
pub struct Moment {
    /// Which tick it is.
    pub at: TickTime,
    /// The label of its machine's file.
    pub file: &'static str,
    /// That machine's states and edges.
    pub chart: Arc<Chart>,
    /// Its active states from the outside in, each with the seconds that it has been there.
    pub states: Vec<(StateIndex, f32)>,
    /// Where the game said that it was.
    pub place: Option<Vec2>,
    /// What happened to it just before, and anything else that is worth a sentence.
    pub remarks: Vec<String>,
    /// Its conditions, its actions and its memories. The ways out are in the chart's order.
    pub explanation: Explanation,
    /// The transition that it takes, if it is known to take one.
    pub step: Option<Step>,
    /// Why the explanation stops short, if it does.
    pub stops_short: Option<String>,
    /// Each message with how it stands: the one that it hears, and then those that wait.
    pub messages: Vec<(String, String)>,
    /// Each of the game's senses and functions that was called, with what it gave.
    pub answers: Vec<(String, String)>,
    /// Each constant's name and value.
    pub constants: Vec<(&'static str, String)>,
}

/// All that it takes to run one tick again, with the machine on the tape or with another.
pub(super) struct TickInput<'t> {
    pub version: &'t TapedVersion,
    pub machine: Machine<Taped>,
    pub chart: Arc<Chart>,
    /// As the tick finds it.
    pub brain: Brain,
    pub squad: Option<Shared>,
    pub head: Head,
    /// What the game was asked.
    pub asked: Arc<[MadeCall]>,
    remarks: Vec<String>,
}

/// What comes of running a tick again.
pub(super) struct TickResult {
    pub narration: Narration,
    pub brain: Brain,
    /// The calls that had answers, and all the actions.
    pub asked: Vec<MadeCall>,
    /// The first call that the tape lacks, which may be an action.
    lacking: Option<MadeCall>,
}

impl TickResult {
    /// The actions that depend on no answer which the tape lacks.
    pub fn certain_actions(&self) -> impl Iterator<Item = &MadeCall> {
        let lacking = self.lacking.as_ref().filter(|_| self.narration.unanswered.is_some());
        let count = lacking.map_or(usize::MAX, |it| it.after_actions as usize + usize::from(it.is_an_action()));
        self.asked.iter().filter(|asked| asked.is_an_action()).take(count)
    }
}

impl Tape {
    /// Explains one of a brain's ticks. With an edit, it explains what the edited machine would have made of that tick.
    pub fn moment(&self, brain: usize, tick: u32, edited: Option<&Edited>) -> Result<Moment> {
        let scene = self.scene(brain, tick, edited)?;
        let TickResult { narration, asked, lacking, .. } = scene.run();
        let Narration { explanation, heard, step, unanswered, is_decided } = narration;
        let mut found = scene.brain.clone();
        let (place, mind) = found.parts();
        let now = mind.now + f64::from(scene.head.frame);
        let chart = &scene.chart;
        let stay = |&state: &StateIndex| (state, (now - place.since(chart, state)) as f32);
        let stops_short = unanswered.map(|call| match scene.head.has_panicked {
            true => format!("The game panicked in {call}."),
            false if let Some(action) = lacking.filter(MadeCall::is_an_action) => {
                format!("The tape can't tell what {call} would have given after {}.", action.in_words())
            }
            false => format!("The game was never asked {call}, so the tape can tell no more of this tick."),
        });
        Ok(Moment {
            at: TickTime { tick, seconds: scene.head.stamp.seconds() },
            file: scene.machine.program.outline.label,
            chart: chart.clone(),
            states: chart.path_to(place.current()).iter().map(stay).collect(),
            place: scene.head.place,
            explanation,
            step: step.filter(|_| is_decided),
            stops_short,
            messages: messages(&scene, heard, now),
            answers: answers(&asked),
            constants: scene.constants(),
            remarks: scene.remarks,
        })
    }

    pub(super) fn scene(&self, brain: usize, tick: u32, edited: Option<&Edited>) -> Result<TickInput<'_>> {
        let gap = |Damage(why)| Error::input(format!("this tick can't be run again, as {why}"), "choose another");
        let scene = self.scene_as_taped(brain, tick).map_err(gap)?;
        let Some(edited) = edited else { return Ok(scene) };
        let version = self.index.tracks[brain].stretch_with(tick).version;
        let Some(new) = edited.machine_for(self, version)? else { return Ok(scene) };
        let twin = match edited.twin_at(brain, tick) {
            Some(twin) => twin,
            None => {
                new.twin_of(&scene.brain, scene.version).map_err(|why| Error::input(why, "choose another moment"))?
            }
        };
        Ok(TickInput { machine: new.machine.clone(), chart: new.chart.clone(), brain: twin, ..scene })
    }

    fn scene_as_taped(&self, brain: usize, tick: u32) -> Result<TickInput<'_>, Damage> {
        let stretch = self.index.tracks[brain].stretch_with(tick);
        let mut player = Replayer::new(&self.index, stretch)?;
        let cue = |player: &mut Replayer| player.cue()?.ok_or(Damage("the brain has no such tick"));
        for _ in stretch.first_tick..tick {
            let cue = cue(&mut player)?;
            player.play(&cue, false)?;
        }
        let cue = cue(&mut player)?;
        let brain = player.brain.clone();
        let asked = player.play(&cue, true)?.asked.into();
        let join = Some(stretch.join).filter(|_| tick == stretch.first_tick && tick > 0).and_then(in_words);
        let slips = cue.slips.iter().map(|slip| format!("Before this tick, it {}.", visible(slip)));
        Ok(TickInput {
            version: player.version,
            machine: player.version.machine.clone(),
            chart: player.version.chart.clone(),
            brain,
            squad: player.squad().map(Shared::with_no_writes),
            head: cue.head,
            asked,
            remarks: join.map(str::to_owned).into_iter().chain(slips).collect(),
        })
    }
}

fn in_words(join: Join) -> Option<&'static str> {
    match join {
        Join::Seamless | Join::Resumed => None,
        Join::Followed => Some("From this tick on, it is a new brain under the same id, or one from a save."),
        Join::Reloaded => Some("Its machine has just changed."),
        Join::RolledBack => {
            Some("The game has just rolled it back to an earlier clone, or has two brains under this id and label.")
        }
    }
}

impl TickInput<'_> {
    pub fn run(&self) -> TickResult {
        let mut brain = self.brain.clone();
        let mut playhead = Playhead::knowing(self.asked.clone(), self.squad.clone(), self.head.has_panicked);
        // The frame has been checked and the brain is the machine's own, so the tick goes on.
        let _ = self.machine.begin_a_tick(&mut brain, Access::Nothing, self.head.frame);
        let narration = self.machine.narrate(&mut brain, Access::Whole(&mut playhead));
        let turn = playhead.turn.into_inner();
        TickResult { narration, brain, asked: turn.log.unwrap_or_default(), lacking: turn.unanswered }
    }

    /// The constants whose values the game has set, and not the file.
    pub fn constants_that_are_set(&self) -> impl Iterator<Item = (Text, &Datum)> {
        let all = self.machine.program.constants.iter().zip(&*self.brain.mind.constants);
        let set = all.filter(|(declared, value)| self.version.value_in_the_file(declared) != *value);
        set.map(|(declared, value)| (declared.slot.name, value))
    }

    fn constants(&self) -> Vec<(Text, String)> {
        let set = Vec::from_iter(self.constants_that_are_set().map(|(name, _)| name));
        let all =
            self.machine.program.constants.iter().map(|declared| declared.slot.name).zip(&*self.brain.mind.constants);
        all.map(|(name, value)| {
            (name, format!("{value}{}", if set.contains(&name) { ", as the game has set it" } else { "" }))
        })
        .collect()
    }
}

fn messages(TickInput { brain, machine, .. }: &TickInput, heard: Option<Message>, now: f64) -> Vec<(String, String)> {
    let in_words = |Message { name, point, number, .. }: &Message| {
        let point = point.map(|point| format!(" at {point}")).unwrap_or_default();
        format!("{}{point}{}", visible(name), number.map(|number| format!(" with {number}")).unwrap_or_default())
    };
    let mut waiting = Vec::from_iter(brain.mind.mail.iter().flat_map(|mail| mail.waiting()));
    let is_due = |due: Option<f64>| due.is_none_or(|due| due <= now);
    if let Some(place) =
        heard.and_then(|heard| waiting.iter().position(|(due, it)| is_due(*due) && it.name == heard.name))
    {
        waiting.remove(place);
    }
    let standing = |due: Option<f64>, name: &str| match due.filter(|&due| due > now) {
        Some(due) => format!("in {:.1} s", due - now),
        None if due.is_none() || machine.program.listens_for.hears(name) => "waiting".to_owned(),
        None => "ignored".to_owned(),
    };
    let rest = waiting.into_iter().map(|(due, message)| (standing(due, message.name), in_words(message)));
    heard.map(|heard| ("hears".to_owned(), in_words(&heard))).into_iter().chain(rest).collect()
}

fn answers(asked: &[MadeCall]) -> Vec<(String, String)> {
    let mut rows: Vec<(String, String)> = Vec::new();
    for MadeCall { site, answer, .. } in
        asked.iter().filter(|asked| !asked.is_an_action() && !asked.site.gives.is::<Message>())
    {
        let is_shown = site.gives.blank().is_some() || *answer == Datum::None;
        let row = (site.call.text.clone(), if is_shown { answer.to_string() } else { site.gives.in_words() });
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    rows
}
