//! A change to a memory, as data, so that a host can make it later.

use std::sync::Arc;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::datum::Datum;
use super::lengths::work_of_items;
use super::value::is_sane;
use crate::limits;

const TOO_FAR: &str = "gave a point a number of 100 million or more, so the memory stays as it was";

/// One change to one memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// Replaces the value.
    Set(Datum),
    /// Adds a number to a number, or a point to a point.
    Add(Datum),
    /// Adds an item at the end of a list.
    Append(Datum),
    /// Removes the first item that is equal to this, if there is one.
    Remove(Datum),
    /// Empties a list.
    Clear,
    /// Changes a part of a list or of a point.
    Part(Within, Box<Change>),
}

/// A part of a list or of a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Within {
    /// A list's item, counted from 0 and round again.
    Item(i64),
    /// A point's first coordinate.
    X,
    /// Its second.
    Y,
}

impl Change {
    /// Makes the change, or says why it can't be made.
    #[inline]
    pub fn apply(self, kept: &mut Datum) -> Result<(), &'static str> {
        match (self, kept) {
            (Self::Set(new), kept) => *kept = new,
            (Self::Add(Datum::Number(more)), Datum::Number(kept)) if !(*kept + more).is_nan() => *kept += more,
            (Self::Add(Datum::Point(more)), Datum::Point(kept)) if is_sane(*kept + more) => *kept += more,
            (Self::Add(_), Datum::Number(_)) => return Err("added opposite infinities, so the memory stays as it was"),
            (Self::Add(_), Datum::Point(_)) => return Err(TOO_FAR),
            (Self::Append(_), Datum::List(items)) if items.len() as u64 >= limits::LIST.most => {
                return Err("appended to a list that is full, at 1000 items");
            }
            (Self::Append(item), Datum::List(items)) => Arc::make_mut(items).push(item),
            (Self::Remove(item), Datum::List(items)) => {
                if let Some(place) = items.iter().position(|other| *other == item) {
                    Arc::make_mut(items).remove(place);
                }
            }
            (Self::Clear, Datum::List(items)) => *items = Arc::default(),
            (Self::Part(part, change), kept) => return change.apply_within(part, kept),
            // As with any action, a value that is missing does nothing.
            _ => {}
        }
        Ok(())
    }

    /// The work that making it would be on top of a word's own, where one addition is 1.
    #[inline]
    pub fn work_on(&self, kept: &Datum) -> u64 {
        let Datum::List(items) = kept else { return 0 };
        let passes = match self {
            Self::Set(_) | Self::Clear => 0,
            // A list that is held elsewhere too is copied first, which is as much work as several searches.
            _ if Arc::strong_count(items) > 1 => 4,
            Self::Remove(_) => 1,
            _ => 0,
        };
        passes * work_of_items(items.len())
    }

    fn apply_within(self, part: Within, kept: &mut Datum) -> Result<(), &'static str> {
        match (part, kept) {
            (Within::Item(place), Datum::List(items)) => {
                let place = place.checked_rem_euclid(items.len() as i64).ok_or("set an item of an empty list")?;
                self.apply(&mut Arc::make_mut(items)[place as usize])
            }
            (_, Datum::Point(point)) => {
                let axis = usize::from(matches!(part, Within::Y));
                let mut coordinate = Datum::Number(point[axis]);
                self.apply(&mut coordinate)?;
                match coordinate {
                    Datum::Number(number) if is_sane(Vec2::splat(number)) => point[axis] = number,
                    _ => return Err(TOO_FAR),
                }
                Ok(())
            }
            _ => Err("set a part of a point that is none"),
        }
    }
}
