//! Interchangeable ways of moving. A creature holds one without knowing which.

use std::any::{Any, TypeId};
use std::sync::Arc;

use super::me::Role;
use super::memory::AnyMemory;
use super::{Me, Memory, Turn};
use crate::constants::{Constant, Constants, Lookup};
use crate::space::{Body, Command, Outbox, Pose};

/// A way of moving that any creature can hold, and swap for another. Implement it on the struct that holds what
/// the behaviour remembers, and add it with [`Catalogue::with_behaviour`](crate::Catalogue::with_behaviour).
///
/// ```
/// use antnest::{Behaviour, Catalogue, Moving, Scenario};
///
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Circle;
///
/// impl Behaviour for Circle {
///     const NAME: &'static str = "circle";
///     type Constants = ();
///
///     fn update(&mut self, me: &mut Moving<Self>) {
///         me.step(me.bearing(4.0) * 50.0);
///     }
/// }
///
/// let mut garden = Scenario::open("garden", &Catalogue::builtin().with_behaviour::<Circle>())?;
/// garden.set("beetle.behaviour", "circle")?;
/// # Ok::<(), antnest::Error>(())
/// ```
pub trait Behaviour: Memory {
    /// Its name in scenario files, and the first part of its constants' keys.
    const NAME: &'static str;

    /// A struct made by [`constants!`](crate::constants), or `()`.
    type Constants: Constants;

    /// Runs once each time that a creature swaps to it.
    fn enter(&mut self, _me: &mut Moving<Self>) {}

    /// Runs whenever its holder calls [`Me::behave`].
    fn update(&mut self, me: &mut Moving<Self>);
}

/// The creature as a behaviour sees it: with the behaviour's constants, and none of the creature's memory.
pub type Moving<'a, B> = Me<'a, Holder<B>>;

pub struct Holder<B>(B);

impl<B: Behaviour> Role for Holder<B> {
    type Memory = ();
    type Constants = B::Constants;
}

/// A [`Behaviour`] as a catalogue lists it.
#[derive(Clone)]
pub(crate) struct BehaviourKind {
    pub name: &'static str,
    type_id: TypeId,
    pub fresh: fn() -> Box<dyn AnyBehaviour>,
    pub read: fn(Lookup) -> Arc<dyn Any + Send + Sync>,
    pub constants: Vec<Constant>,
}

impl BehaviourKind {
    pub fn of<B: Behaviour>() -> Self {
        Self {
            name: B::NAME,
            type_id: TypeId::of::<B>(),
            fresh: || Box::new(B::default()),
            read: |value_of| Arc::new(B::Constants::read(value_of)),
            constants: B::Constants::declare(),
        }
    }
}

/// The behaviour that a creature holds. The outer box keeps it to one word in the many entities that hold none.
pub(crate) type Held = Option<Box<Box<dyn AnyBehaviour>>>;

#[derive(Clone, Copy)]
pub(crate) enum BehaviourPart {
    Enter,
    Update,
}

pub(crate) trait AnyBehaviour: AnyMemory {
    fn name(&self) -> &'static str;
    fn copy(&self) -> Box<dyn AnyBehaviour>;
    fn run(&mut self, part: BehaviourPart, constants: &dyn Any, turn: &Turn, body: &mut Body, outbox: &mut Outbox);
}

impl<B: Behaviour> AnyBehaviour for B {
    fn name(&self) -> &'static str {
        B::NAME
    }

    fn copy(&self) -> Box<dyn AnyBehaviour> {
        Box::new(self.clone())
    }

    fn run(&mut self, part: BehaviourPart, constants: &dyn Any, turn: &Turn, body: &mut Body, outbox: &mut Outbox) {
        let constants = constants.downcast_ref().expect("the catalogue's behaviour of this name is of this type");
        let me = &mut Me { memory: &mut (), constants, behaviour: &mut None, turn, body, outbox };
        match part {
            BehaviourPart::Enter => self.enter(me),
            BehaviourPart::Update => self.update(me),
        }
    }
}

impl Clone for Box<dyn AnyBehaviour> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

const UNKNOWN: &str = "swapped to a behaviour that is not in the catalogue: add it with `Catalogue::with_behaviour`";

/// # Behaviours
impl<R: Role> Me<'_, R> {
    /// Swaps to the behaviour of this name, and runs its `enter`.
    pub fn swap_behaviour(&mut self, name: &str) {
        match self.turn.context.behaviours.iter().find(|kind| kind.name == name) {
            Some(kind) => self.hold((kind.fresh)()),
            None => self.ask(Command::Complain(UNKNOWN)),
        }
    }

    /// Swaps to a behaviour that has been told something already, and runs its `enter`.
    pub fn swap_behaviour_to(&mut self, behaviour: impl Behaviour) {
        self.hold(Box::new(behaviour));
    }

    /// Lets go of its behaviour, and stands still on the ground.
    pub fn drop_behaviour(&mut self) {
        *self.behaviour = None;
        self.stop();
        self.show(Pose::Walk, 0.0);
    }

    /// Runs one tick of the behaviour that it holds. Call it from `think`.
    pub fn behave(&mut self) {
        self.run_behaviour(BehaviourPart::Update);
    }

    fn hold(&mut self, behaviour: Box<dyn AnyBehaviour>) {
        self.drop_behaviour();
        *self.behaviour = Some(Box::new(behaviour));
        self.run_behaviour(BehaviourPart::Enter);
    }

    fn run_behaviour(&mut self, part: BehaviourPart) {
        let Some(behaviour) = self.behaviour else { return };
        let type_id = (&***behaviour as &dyn Any).type_id();
        match self.turn.context.behaviours.iter().position(|kind| kind.type_id == type_id) {
            Some(kind) => behaviour.run(part, &*self.turn.config.behaviours[kind], self.turn, self.body, self.outbox),
            None => {
                *self.behaviour = None;
                self.ask(Command::Complain(UNKNOWN));
            }
        }
    }
}
