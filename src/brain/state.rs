//! A state, written once as data. The same table runs, is drawn, explains itself and is tested.

use super::table::When;
use super::{Check, Creature, Me};

/// One state of a creature, in four parts: `entry`, `think`, `check_conditions` and `exit`. Each is optional.
///
/// States are `static`s, shared by every creature of the species. What one creature knows is in its memory.
/// The crate's front page has a whole example.
///
/// # Nesting
///
/// A state may lie [`within`](Self::within) a parent, whose parts and ways out then apply to it too. Each tick checks
/// the outermost conditions first, and then every active state thinks, from the outside in.
///
/// ```
/// # use antnest::{Condition, Creature, State};
/// # #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// # struct Cat;
/// static AT_EASE: State<Cat> = State::<Cat>::new("at ease")
///     .first(&NAPPING)
///     .check_conditions(&[Condition::new(&HISSING, "I see a spider", |cat| cat.look_for("spider", 90.0).any())]);
///
/// static NAPPING: State<Cat> =
///     State::new("napping").within(&AT_EASE).check_conditions(&[Condition::after(&WASHING, "I wake", |_| 9.0)]);
///
/// static WASHING: State<Cat> = State::new("washing").within(&AT_EASE);
///
/// static HISSING: State<Cat> = State::<Cat>::new("hissing")
///     .check_conditions(&[Condition::<Cat>::back("I calm down", |cat| cat.after(2.0)).then(|cat| cat.count("frights"))]);
/// # impl Creature for Cat {
/// #     type Constants = ();
/// #     const START: &'static State<Self> = &AT_EASE;
/// # }
/// ```
pub struct State<C: Creature> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) entry: Option<fn(&mut Me<C>)>,
    pub(crate) think: Option<fn(&mut Me<C>)>,
    pub(crate) abilities: &'static [Ability<C>],
    pub(crate) conditions: &'static [Condition<C>],
    pub(crate) exit: Option<fn(&mut Me<C>)>,
    pub(crate) parent: Option<&'static Self>,
    pub(crate) first: Option<&'static Self>,
    pub(crate) remembers: bool,
    pub(crate) defers: &'static [&'static str],
    pub(crate) is_final: bool,
    pub(crate) is_patient: bool,
    pub(crate) at_most: Option<f32>,
    pub(crate) colour: Option<[u8; 3]>,
}

impl<C: Creature> State<C> {
    /// A state that does nothing and is never left. Its name must be the only one of its kind in the species.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            about: "",
            entry: None,
            think: None,
            abilities: &[],
            conditions: &[],
            exit: None,
            parent: None,
            first: None,
            remembers: false,
            defers: &[],
            is_final: false,
            is_patient: false,
            at_most: None,
            colour: None,
        }
    }

    /// One line on what the creature does here, for the inspector and the diagrams.
    pub const fn about(mut self, about: &'static str) -> Self {
        self.about = about;
        self
    }

    /// Runs once on the way in, and at birth for the first state.
    #[doc(alias = "entry_actions")]
    pub const fn entry(mut self, entry: fn(&mut Me<C>)) -> Self {
        self.entry = Some(entry);
        self
    }

    /// Runs on every tick spent in the state, the first included.
    #[doc(alias = "do_actions")]
    pub const fn think(mut self, think: fn(&mut Me<C>)) -> Self {
        self.think = Some(think);
        self
    }

    /// The part of thinking that is "if this, do that". Each ability is tried in order, after `think`, and the
    /// inspector shows which of them the creature can use now.
    pub const fn can(mut self, abilities: &'static [Ability<C>]) -> Self {
        self.abilities = abilities;
        self
    }

    /// The ways out, checked in order at the start of each tick. The first that holds wins.
    pub const fn check_conditions(mut self, conditions: &'static [Condition<C>]) -> Self {
        self.conditions = conditions;
        self
    }

    /// Runs once on every way out, so it is for tidying up. What belongs to one way goes in [`Condition::then`].
    #[doc(alias = "exit_actions")]
    pub const fn exit(mut self, exit: fn(&mut Me<C>)) -> Self {
        self.exit = Some(exit);
        self
    }

    /// Puts it inside a parent. A state may have up to 8 parents round it.
    pub const fn within(mut self, parent: &'static Self) -> Self {
        self.parent = Some(parent);
        self
    }

    /// Makes it a parent. Entering it goes on into this child, which must be [`within`](Self::within) it.
    pub const fn first(mut self, child: &'static Self) -> Self {
        self.first = Some(child);
        self
    }

    /// Entering this parent goes into the child that was last active, and into its first only the first time.
    pub const fn remembers(mut self) -> Self {
        self.remembers = true;
        self
    }

    /// Messages with these names wait in the inbox until the state is left, and others pass them.
    pub const fn defers(mut self, messages: &'static [&'static str]) -> Self {
        self.defers = messages;
        self
    }

    /// Marks a state that ends the creature's story, so that [`Creature::FROM_ANY_STATE`] does not apply to it. Within a
    /// parent, it only ends that parent's work: all the conditions round it still apply, and [`Me::is_done`] holds.
    pub const fn final_state(mut self) -> Self {
        self.is_final = true;
        self
    }

    /// A creature may stand still in this state for any time, and is not reported as stuck.
    pub const fn patient(mut self) -> Self {
        self.is_patient = true;
        self
    }

    /// A creature that stays in this state for longer than this is reported as stuck, even if it is moving.
    pub const fn at_most(mut self, seconds: f32) -> Self {
        self.at_most = Some(seconds);
        self
    }

    /// The colour that stands for this state in the window. Without one, it gets one from a palette.
    pub const fn colour(mut self, colour: [u8; 3]) -> Self {
        self.colour = Some(colour);
        self
    }
}

/// One edge of the machine: where it leads, why, and when.
pub struct Condition<C: Creature> {
    /// With none, it is a back edge.
    pub(crate) to: Option<&'static State<C>>,
    pub(crate) reason: &'static str,
    pub(crate) when: When<C>,
    pub(crate) then: Option<fn(&mut Me<C>)>,
}

impl<C: Creature> Condition<C> {
    /// Go `to` a state when `test` holds. The `reason` labels the edge in diagrams, traces and tests.
    pub const fn new(to: &'static State<C>, reason: &'static str, test: fn(&Me<C>) -> Check) -> Self {
        Self { to: Some(to), reason, when: When::Holds(test), then: None }
    }

    /// Go `to` a state after so many seconds in this one. An entity that only waits for these costs almost nothing.
    pub const fn after(to: &'static State<C>, reason: &'static str, seconds: fn(&C::Constants) -> f32) -> Self {
        Self { to: Some(to), reason, when: When::After(seconds), then: None }
    }

    /// Go back, when `test` holds, to the innermost state that this one was entered from. Interruptions unwind in
    /// order. It never holds in a state that the creature was born in and has not left.
    pub const fn back(reason: &'static str, test: fn(&Me<C>) -> Check) -> Self {
        Self { to: None, reason, when: When::Holds(test), then: None }
    }

    /// Runs when this edge is taken: after the exits, and before the entries.
    pub const fn then(mut self, action: fn(&mut Me<C>)) -> Self {
        self.then = Some(action);
        self
    }
}

/// Something that a creature does in a state whenever it can, such as bite or spit.
pub struct Ability<C: Creature> {
    pub(crate) name: &'static str,
    pub(crate) test: fn(&Me<C>) -> Check,
    pub(crate) action: fn(&mut Me<C>),
}

impl<C: Creature> Ability<C> {
    /// Do the `action` on every tick on which `test` holds.
    pub const fn new(name: &'static str, test: fn(&Me<C>) -> Check, action: fn(&mut Me<C>)) -> Self {
        Self { name, test, action }
    }
}
