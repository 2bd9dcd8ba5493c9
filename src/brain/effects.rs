//! What came of an action in a file: for the inspector, and for finding one that never has any effect.

use glam::Vec2;

use super::Me;
use super::me::Role;
use crate::meter::{self, price};
use crate::space::{Address, Body, Command, Id, Outbox, SpeciesIndex, Utterance};
use crate::time::TICKS_PER_SECOND;

/// What came of one action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    Done,
    /// It was done, as far as this limit of fair play allows.
    HeldTo(f32),
    /// Its `if` does not hold.
    Unwanted,
    /// What it would store is `none`, so the memory keeps its last value. That is often what is meant.
    Kept,
    /// It did nothing, for this reason.
    InVain(&'static str),
}

/// One try of an action that had yet to have any effect.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub species: SpeciesIndex,
    /// Its place among those in its species' file.
    pub action: usize,
    pub id: Id,
    pub effect: Effect,
}

/// One action as it is written, and what it does now or why it does nothing.
#[derive(Clone, Debug)]
pub(crate) struct ActionResult {
    pub action: String,
    pub outcome: String,
    pub effect: Effect,
}

impl<R: Role> Me<'_, R> {
    /// Whether anyone wants to know what comes of this action.
    #[inline(always)]
    pub(crate) fn wants_watching(&self, action: usize) -> bool {
        let context = self.turn.context;
        let yet_to_work = context.view.actions_yet_to_work.get(self.turn.config.species.index());
        context.explaining || yet_to_work.is_some_and(|all| all.get(action) == Some(&true))
    }

    #[inline]
    pub(super) fn is_watched(&self) -> bool {
        self.turn.context.effect.get().is_some()
    }

    #[inline]
    pub(crate) fn note_effect(&self, effect: Effect) {
        self.turn.context.effect.update(|watched| watched.map(|_| effect));
    }

    #[inline]
    pub(crate) fn in_vain(&self, why: &'static str) {
        self.note_effect(Effect::InVain(why));
    }

    /// Does an action, and notes what comes of it.
    #[cold]
    #[inline(never)]
    pub(crate) fn watch(&mut self, action: usize, perform: impl FnOnce(&mut Self)) {
        let context = self.turn.context;
        meter::charge(if context.explaining { price::EXPLAINED_ACTION } else { price::WATCHED_ACTION }, 1);
        let before = context.explaining.then(|| {
            // An explanation runs on a copy, whose outbox nobody reads.
            *self.outbox = Outbox::default();
            self.body.clone()
        });
        context.effect.set(Some(Effect::Done));
        perform(self);
        let effect = context.effect.take().unwrap_or(Effect::Done);
        if let Some(before) = before {
            let outcome = match effect {
                Effect::Done => self.what_has_changed(&before),
                Effect::HeldTo(limit) => format!("{}, held to {limit}", self.what_has_changed(&before)),
                Effect::Unwanted => "nothing: its `if` does not hold".to_owned(),
                Effect::Kept => "nothing: the value is none, so the memory stays as it was".to_owned(),
                Effect::InVain(why) => format!("nothing: {why}"),
            };
            let action = self.turn.config.actions_written.get(action).cloned().unwrap_or_default();
            context.deeds.borrow_mut().push(ActionResult { action, outcome, effect });
        } else if !matches!(effect, Effect::Unwanted | Effect::Kept) {
            meter::charge(price::ATTEMPT, 1);
            context.attempts.borrow_mut().push(Attempt {
                species: self.turn.config.species,
                action,
                id: self.id(),
                effect,
            });
        }
    }

    fn what_has_changed(&self, before: &Body) -> String {
        let body = &*self.body;
        if let Some((_, command)) = self.outbox.commands.last() {
            self.command_in_words(command)
        } else if let Some((_, utterance)) = self.outbox.talk.last() {
            match utterance {
                Utterance::Say(text) => format!("says “{text}”"),
                Utterance::Send(message, Address::One(to)) => {
                    format!("sends {} to {}", message.name, self.name_of(Some(*to)))
                }
                Utterance::Send(message, Address::InRange(_)) => format!("shouts {}", message.name),
                Utterance::Cancel(name) => format!("withdraws {name}"),
            }
        } else if !self.outbox.deposits.is_empty() {
            "lays scent".to_owned()
        } else if body.destination != before.destination && self.turn.intent.get().steps {
            format!("steps at {:.0}", body.destination.distance(body.location) * TICKS_PER_SECOND)
        } else if body.destination != before.destination {
            format!("heads for {}", in_words(body.destination))
        } else if body.speed != before.speed {
            format!("sets its speed to {:.0}", body.speed)
        } else if body.facing != before.facing {
            "turns".to_owned()
        } else {
            "done".to_owned()
        }
    }

    fn command_in_words(&self, command: &Command) -> String {
        let name = |id: Id| self.name_of(Some(id));
        match *command {
            Command::PickUp(id) => format!("picks up {}", name(id)),
            Command::TakeFrom(id) => format!("takes a load from {}", name(id)),
            Command::Steal(_) => "steals a load".to_owned(),
            Command::Hurt { target, damage, .. } => format!("takes {damage} health from {}", name(target)),
            Command::Deliver { .. } => "delivers its load".to_owned(),
            Command::Heal(id, _) => format!("heals {}", name(id)),
            Command::PutDown { .. } => "puts its load down".to_owned(),
            Command::UseUp(_) => "uses its load up".to_owned(),
            Command::Eat(_) => "eats".to_owned(),
            Command::Spawn { species, .. } => format!("spawns a {species}"),
            Command::Puff { .. } => "lays scent".to_owned(),
            Command::Count(word, _) => format!("counts {word}"),
            Command::Share(..) => "tells its colony".to_owned(),
            Command::Leave(_) => "leaves the world".to_owned(),
            Command::Complain(what) => what.to_owned(),
        }
    }

    /// How its body will move once it has thought, or why it will not.
    pub(super) fn walk_in_words(&self) -> String {
        let body = &*self.body;
        let limit = self.limits().map(|limits| limits.speed_of(body)).filter(|&limit| body.speed > limit);
        let held = limit.map(|limit| format!(", held to {limit}")).unwrap_or_default();
        match (body.destination != body.location, body.speed > 0.0) {
            (true, _) if self.turn.intent.get().steps => {
                format!(
                    "It steps at {:.0} pixels a second.",
                    body.destination.distance(body.location) * TICKS_PER_SECOND
                )
            }
            (true, true) => {
                format!("It walks to {} at {:.0} pixels a second{held}.", in_words(body.destination), body.speed)
            }
            (true, false) => "It stands still: it has a destination and no speed, so try `walk_at`.".to_owned(),
            (false, true) => {
                "It stands still: it has reached its destination, or has none. `head_for` gives one.".to_owned()
            }
            (false, false) => "It stands still.".to_owned(),
        }
    }
}

fn in_words(point: Vec2) -> String {
    format!("({:.0}, {:.0})", point.x, point.y)
}

#[test]
fn an_explanation_tells_of_a_skipped_assignment_and_gives_a_walk_its_unit() {
    let file = r#"
        base = "empty"
        m.count = 1
        [species.m]
        start = "a"
        memory = { seen = "point", foe = "entity" }
        states.a.think = ["seen = foe.location", "walk_at(132)", "head_for(vec2(9, 9))"]
        states.a.check_conditions = [{ to = "a", reason = "food", when = "look_for('leaf', 50).any()" }]
    "#;
    let mut world = crate::Scenario::from_toml(file, &crate::Catalogue::builtin()).unwrap().build(1).unwrap();
    let why = world.explain(Id::FIRST).unwrap();
    assert_eq!(why.deeds[0].outcome, "nothing: the value is none, so the memory stays as it was");
    assert_eq!(why.walk, "It walks to (9, 9) at 132 pixels a second.");
    assert_eq!(why.ways_out[0].check.to_string(), "there is a leaf within 50 pixels: no");
    world.run_for(5.0);
    assert_eq!(world.findings(), []);
}
