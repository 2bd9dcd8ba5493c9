//! Lists of points, of numbers, or of a host's own type, and their words.

use std::marker::PhantomData;
use std::sync::Arc;

use glam::Vec2;
use serde_json::Value as Json;

use super::change::Change;
use super::datum::Datum;
use super::host::{Host, Looking};
use super::lengths::work_of_items;
use super::passed::Passed;
use super::types::Type;
use super::value::Value;
use super::words::Words;
use crate::limits;

/// The work of searching or copying a list, where one addition is 1.
pub(super) const THROUGH_A_LIST: u64 = 300;

/// A type that a list can hold. [`Words::with_lists_of`] adds the words for such lists.
pub trait Item<H: Host>: Value<H> {
    /// What a file calls a list of them.
    const LIST: &'static str;
}

impl<H: Host> Item<H> for Vec2 {
    const LIST: &'static str = "points";
}

impl<H: Host> Item<H> for f32 {
    const LIST: &'static str = "numbers";
}

/// A list, as a machine holds it. A word's closure may take or give a `Vec` in its place.
#[derive(Clone)]
pub struct List<T>(Arc<Vec<Datum>>, PhantomData<T>);

impl<H: Host, T: Item<H>> Value<H> for List<T> {
    const NAME: &'static str = T::LIST;
    const ABOUT: &'static str = "A list of up to 1,000.";

    fn in_words() -> String {
        format!("a list of {}", T::LIST)
    }

    fn item_type() -> Option<Type<H>> {
        Some(Type::of::<T>())
    }

    fn bring_words(words: Words<H>) -> Words<H> {
        words.with_type::<T>()
    }

    fn blank() -> Option<Datum> {
        Some(Datum::List(Arc::default()))
    }

    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::List(items) = datum { Some(Self(items.clone(), PhantomData)) } else { None }
    }

    fn to_datum(self) -> Option<Datum> {
        Some(Datum::List(self.0))
    }

    fn read(json: Json) -> Option<Self> {
        let items = json.as_array().filter(|items| items.len() as u64 <= limits::LIST.most)?;
        let items = items.iter().map(|item| T::read(item.clone())?.to_datum()).collect::<Option<_>>()?;
        Some(Self(Arc::new(items), PhantomData))
    }
}

pub struct Listed<How>(How);

impl<H: Host, How, T: Passed<H, How, Value: Item<H>>> Passed<H, Listed<How>> for Vec<T> {
    type Value = List<T::Value>;

    fn take(list: Option<Self::Value>, look: Looking<H>) -> Option<Self> {
        list?.0.iter().map(|item| T::take(T::Value::from_datum(item), look)).collect()
    }

    fn give(self, look: Looking<H>) -> Option<Self::Value> {
        if self.len() as u64 > limits::LIST.most {
            H::note_slip(look, "got a list of over 1000 items, and kept only the first 1000");
        }
        let items = self.into_iter().filter_map(|item| T::Value::vetted(item.give(look), look)?.to_datum());
        Some(List(Arc::new(items.take(limits::LIST.most as usize).collect()), PhantomData))
    }
}

impl<H: Host> Words<H> {
    /// Adds the words for lists of one type.
    pub fn with_lists_of<T: Item<H>>(self) -> Self {
        self.adding_standard(Self::with_list_words::<T>)
    }

    fn with_list_words<T: Item<H>>(self) -> Self {
        let section = self.section;
        let words = crate::words! { self, look: Looking<H>, &mut Acting<H>;
            "Lists" {
                /// How many items a list has.
                Call len(list: List<T>) -> usize = list.0.len();
                /// One of a list's items, counted from 0 and round again. An empty list gives none.
                Operator "[]"(list: List<T>, place: f32) -> Option<T> =
                    T::from_datum(&list.0[(place as i64).checked_rem_euclid(list.0.len() as i64)? as usize]);
                /// Holds if the list has the item.
                Operator in(item: T, list: List<T>) -> bool =
                    H::affords(look, work_of_items(list.0.len()))
                        && item.to_datum().is_some_and(|it| list.0.contains(&it)),
                    costs(THROUGH_A_LIST);
            }
        };
        let [list, item] = [Type::of::<List<T>>(), Type::of::<T>()];
        words
            .changer("list.append(item)", "Adds an item at the end of a memory's list.", &[list, item], Change::Append)
            .costs(THROUGH_A_LIST)
            .changer("list.remove(item)", "Takes an item out of it, if it is there.", &[list, item], Change::Remove)
            .costs(THROUGH_A_LIST)
            .changer("list.clear()", "Empties it.", &[list], |_| Change::Clear)
            .section(section)
    }
}
