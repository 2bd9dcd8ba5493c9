//! Checking a creature's senses and acts against the limits of fair play, if those bind it.

use glam::Vec2;

use super::me::Role;
use super::{Effect, Me, Turn};
use crate::meter::{self, price};
use crate::space::{Blow, Body, Command, FairPlay, Id, Intent, Seen, Side, Who};

impl Turn<'_> {
    /// Moves the creature's body by one tick, within any limits. Returns whether it has moved or turned.
    #[inline(always)]
    pub fn move_body(&self, body: &mut Body) -> bool {
        let view = self.context.view;
        let radius = self.config.radius;
        match &self.config.limits {
            None => body.advance(radius, &view.walls, self.intent.get()),
            Some(limits) => {
                limits.advance(body, view.nests[body.nest.index()].field, radius, &view.walls, self.intent.get())
            }
        }
    }
}

impl<'a, R: Role> Me<'a, R> {
    #[inline(always)]
    pub(super) fn limits(&self) -> Option<&'a FairPlay> {
        self.turn.config.limits.as_deref()
    }

    /// Whether it may sense what is at a point.
    #[inline(always)]
    pub(super) fn has_in_sight(&self, point: Vec2) -> bool {
        self.limits().is_none_or(|limits| self.sees_within(limits, point))
    }

    #[cold]
    #[inline(never)]
    fn sees_within(&self, limits: &FairPlay, point: Vec2) -> bool {
        meter::charge(price::LOOK_UP, 1);
        limits.sees(self.location(), point, &self.turn.context.view.walls)
    }

    /// The id, unless fair play hides its entity.
    pub(super) fn if_in_sight(&self, id: Id) -> Option<Id> {
        (self.limits().is_none() || self.find(id).is_some()).then_some(id)
    }

    /// Whether it is dead under fair play, and so may no longer talk, share or lay scent.
    #[inline(always)]
    pub(super) fn is_out_of_play(&self) -> bool {
        self.limits().is_some() && self.body.is_dead()
    }

    pub(super) fn may_talk_to(&self, id: Id) -> bool {
        // A newborn is not in the view until its first `entry` has run.
        let is_a_friend =
            || id == self.id() || self.turn.context.view.is_among(id, Who::Friends, self.turn.asker(self.side()));
        self.limits().is_none() || is_a_friend()
    }

    /// Whether a message can carry as far as an entity. One to itself always does.
    pub(super) fn has_in_earshot(&self, id: Id) -> bool {
        let Some(earshot) = self.limits().and_then(|limits| limits.earshot) else { return true };
        let context = self.turn.context;
        let hearer = || context.view.get(id, &self.turn.hint, &context.last_found);
        id == self.id() || hearer().is_some_and(|seen| seen.location.distance(self.location()) < earshot)
    }

    /// A velocity, cut down to the speed that fair play allows.
    #[inline(never)]
    pub(super) fn held_back(&self, velocity: Vec2, limits: &FairPlay) -> Vec2 {
        let most = limits.speed_of(self.body);
        if velocity.length() > most {
            self.note_effect(Effect::HeldTo(most));
        }
        velocity.clamp_length_max(most)
    }

    /// Asks the referee for an act, unless fair play forbids it. Returns whether it has.
    pub(super) fn attempt(&mut self, mut command: Command) -> bool {
        let hindrance = match self.limits() {
            Some(limits) => self.check_the_facts(&command).and_then(|()| self.hold_to(limits, &mut command)).err(),
            // Otherwise the referee decides, and the facts are only for whoever is watching.
            None => self.is_watched().then(|| self.check_the_facts(&command).err()).flatten(),
        };
        if let Some(why) = hindrance {
            self.in_vain(why);
        }
        let may_ask = hindrance.is_none() || self.limits().is_none();
        if may_ask {
            self.ask(command);
        }
        may_ask
    }

    /// Says why an act could not work in any world, such as that the creature's hands are full.
    fn check_the_facts(&self, command: &Command) -> Result<(), &'static str> {
        match *command {
            Command::PickUp(_) | Command::TakeFrom(_) | Command::Steal(_) if self.body.load.is_some() => {
                Err("its hands are full")
            }
            Command::PickUp(target) | Command::TakeFrom(target) if target == self.id() => Err("it can't carry itself"),
            Command::PickUp(target) => self.target(target).map(drop),
            Command::TakeFrom(pile) => require(self.target(pile)?.health > 0, "that is no pile, so try `pick_up`"),
            Command::Hurt { target, .. } => {
                require(self.target(target)?.health > 0, "its target has no health to take")
            }
            Command::Steal(nest) => require(self.turn.context.view.nests[nest.index()].store > 0, "the store is empty"),
            _ => Ok(()),
        }
    }

    fn target(&self, id: Id) -> Result<Seen, &'static str> {
        self.find(id).ok_or(if self.limits().is_some() { "its target is out of sight" } else { "its target is gone" })
    }

    /// Refuses an act, or cuts it down to what is allowed and counts it as this tick's.
    fn hold_to(&mut self, limits: &FairPlay, command: &mut Command) -> Result<(), &'static str> {
        require(!self.body.is_dead(), "it is dead")?;
        require(!self.turn.intent.get().has_acted, "it may act only once in a tick")?;
        let in_reach = |id: Id| {
            let seen = self.target(id)?;
            require(seen.location.distance(self.location()) <= limits.reach, "its target is out of reach")
                .map(|()| seen)
        };
        let thing = |id: Id| {
            let seen = in_reach(id)?;
            require(seen.side == Side::Neutral, "only things can be carried").map(|()| seen)
        };
        match command {
            Command::PickUp(id) => require(thing(*id)?.health == 0, "that is a pile, so try `take_from`")?,
            Command::TakeFrom(id) => {
                thing(*id)?;
            }
            Command::Hurt { target, damage, blow, .. } => {
                let seen = in_reach(*target)?;
                let is_an_enemy = self.turn.context.view.is_among(seen.id, Who::Enemies, self.turn.asker(self.side()));
                require(is_an_enemy, "only enemies can be hurt")?;
                let home = self.turn.context.view.home_of(seen.id, self.body.nest);
                require(!home.is_some_and(|home| limits.shelters(home, seen.location)), "its target is safe at home")?;
                require(self.body.load.is_none(), "a carrier can't fight")?;
                require(limits.may_strike(self.body, self.now()), "it is too soon after its last blow")?;
                *damage = limits.damage.min(*damage);
                if *blow == Blow::Hunt && seen.side == Side::Nest {
                    *blow = Blow::Bite;
                }
                self.body.particulars_mut().last_blow = Some(self.now());
            }
            Command::Deliver { .. } | Command::Eat(_) => {
                require(self.nest().contains(self.location()), "it is not in its nest")?;
            }
            Command::Heal(..) | Command::Spawn { .. } => return Err("under fair play, nothing comes from nothing"),
            Command::Steal(_) | Command::PutDown { .. } | Command::UseUp(_) => {}
            // These are not acts, and are never passed to `attempt`.
            Command::Puff { .. }
            | Command::Count(..)
            | Command::Share(..)
            | Command::Leave(_)
            | Command::Complain(_) => {}
        }
        self.turn.intent.update(|intent| Intent { has_acted: true, ..intent });
        Ok(())
    }
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}
