//! A borrow that may be shared or exclusive.

use std::ops::{Deref, DerefMut};

/// Your world, lent to be changed or only to be read, so that one `Me` serves both a tick and an explanation.
///
/// [`Machine::explain`](crate::Machine::explain) runs none of your actions. But a `Me` that holds a `&mut Level` can't
/// be made from a `&Level`, which is all that a debug view has. Hold this in its place. Your words need no change.
///
/// ```
/// use antnest_machine::{Game, Lent, Machine, Words};
///
/// struct Level { noise: u32 }
/// struct Enemy<'a> { level: Lent<'a, Level> }
///
/// impl Game for Level {
///     type Me<'a> = Enemy<'a>;
/// }
///
/// let words = Words::<Level>::standard().action("shout()", "Makes a noise.", |me: &mut Enemy| me.level.noise += 1);
/// let machine = Machine::parse("enemy.toml", "start = 'a'\nstates.a.think = 'shout()'", &words)?;
/// let mut level = Level { noise: 0 };
///
/// let mut me = Enemy { level: Lent::ToChange(&mut level) };
/// let mut brain = machine.start(&mut me, 1);
/// machine.tick(&mut brain, &mut me, 0.1);
///
/// let why = machine.explain(&brain, &Enemy { level: Lent::ToRead(&level) });
/// assert_eq!(why.deeds[0].to_string(), "shout(): is called");
/// assert_eq!(level.noise, 1);
/// # Ok::<(), antnest_machine::Error>(())
/// ```
#[derive(Debug)]
pub enum Lent<'a, T: ?Sized> {
    /// For `explain`. An action that tries to change it panics, so this is not for `start` or `tick`.
    ToRead(&'a T),
    /// For `start` and `tick`.
    ToChange(&'a mut T),
}

impl<T: ?Sized> Deref for Lent<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::ToRead(value) => value,
            Self::ToChange(value) => value,
        }
    }
}

impl<T: ?Sized> DerefMut for Lent<'_, T> {
    #[inline]
    #[track_caller]
    fn deref_mut(&mut self) -> &mut T {
        match self {
            Self::ToRead(_) => panic!("an action changed what was only lent to read: tick with `Lent::ToChange`"),
            Self::ToChange(value) => value,
        }
    }
}
