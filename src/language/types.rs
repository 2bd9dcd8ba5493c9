//! The types that the ant world adds to the language.

use antnest_machine::Value;
use antnest_machine::file::NameKind;
use antnest_machine::language::{Datum, Item, Text};
use glam::Vec2;
use serde::Deserialize;
use serde::de::value::{Error as Refusal, StrDeserializer};
use serde_json::{Value as Json, from_value};

use super::host::{FileMe, FromFile};
use crate::brain::Search;
use crate::error::{Error, Result};
use crate::space::{Id, Message, Pose, Scent, Who};
use crate::time::Tick;

pub(super) type Whom = Who<'static>;

/// A creature has one nest and one set of controls, so these need hold nothing.
#[derive(Clone, Copy)]
pub(super) struct OwnNest;
#[derive(Clone, Copy)]
pub(super) struct OwnControls;

/// A search that has not been made yet.
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub who: Whom,
    pub key: u64,
    pub range: f32,
    pub around: Option<Vec2>,
    pub cone: Option<f32>,
    pub to_edge: bool,
    pub inside: bool,
    pub reachable: bool,
    pub carrying: bool,
    pub through_walls: bool,
}

impl Query {
    pub fn new(who: Whom, range: f32) -> Self {
        Self {
            who,
            key: who.key(),
            range,
            around: None,
            cone: None,
            to_edge: false,
            inside: false,
            reachable: false,
            carrying: false,
            through_walls: false,
        }
    }

    #[inline(always)]
    pub fn by<'a>(self, me: &FileMe<'a>) -> Search<'a> {
        let mut search = me.look_for_key(self.who, self.key, self.range);
        if let Some(centre) = self.around {
            search = search.around(centre);
        }
        if let Some(degrees) = self.cone {
            search = search.in_cone(degrees);
        }
        search = if self.to_edge { search.to_edge() } else { search };
        search = if self.inside { search.inside(me.nest()) } else { search };
        search = if self.reachable { search.reachable() } else { search };
        search = if self.carrying { search.carrying() } else { search };
        if self.through_walls { search.through_walls() } else { search }
    }
}

impl Value<FromFile> for Id {
    const NAME: &'static str = "entity";
    const ABOUT: &'static str = "A creature or a thing in the world.";

    fn blank() -> Option<Datum> {
        Some(Datum::None)
    }

    #[inline]
    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::Handle(number) = *datum { Self::new(number) } else { None }
    }

    #[inline]
    fn to_datum(self) -> Option<Datum> {
        Some(Datum::Handle(self.number()))
    }

    fn read(json: Json) -> Option<Self> {
        from_value(json).ok()
    }
}

impl Item<FromFile> for Id {
    const LIST: &'static str = "entities";
}

impl Value<FromFile> for Tick {
    const NAME: &'static str = "moment";
    const ABOUT: &'static str = "A time, from `now()`.";

    fn blank() -> Option<Datum> {
        Some(Datum::None)
    }

    #[inline]
    fn from_datum(datum: &Datum) -> Option<Self> {
        if let Datum::Moment(tick) = *datum { Some(Self(tick as u32)) } else { None }
    }

    #[inline]
    fn to_datum(self) -> Option<Datum> {
        Some(Datum::Moment(self.0.into()))
    }

    fn read(json: Json) -> Option<Self> {
        from_value(json).ok()
    }
}

impl Value<FromFile> for OwnNest {
    const NAME: &'static str = "nest";
    const ABOUT: &'static str = "The creature's home.";
}

impl Value<FromFile> for OwnControls {
    const NAME: &'static str = "controls";
    const ABOUT: &'static str = "What the person playing is asking for.";

    fn in_words() -> String {
        "controls".to_owned()
    }
}

impl Value<FromFile> for Query {
    const NAME: &'static str = "search";
    const ABOUT: &'static str = "A search that has yet to be asked for `.any()`, `.nearest()` or `.count()`.";
    const INSTEAD_OF_COMPARING: Option<&'static str> =
        Some("ask whether it finds anyone with `.any()`, or nobody with `not` and `.any()`");
}

// The dialect says what a name in quotes stands for in each of the rest.

impl Value<FromFile> for Message {
    const NAME: &'static str = "message";
    const ABOUT: &'static str = "A name, with perhaps a point, an entity and a number. A name in quotes will do.";
    const IS_NAMED: bool = true;
    const NAMES: Option<NameKind> = Some(NameKind::SENT);
}

impl Value<FromFile> for Whom {
    const NAME: &'static str = "who";
    const ABOUT: &'static str = "A species or a side, in quotes.";
    const IS_NAMED: bool = true;
    const NAMES: Option<NameKind> = Some(NameKind::SPECIES);

    fn in_words() -> String {
        "a species or a side, in quotes".to_owned()
    }
}

impl Value<FromFile> for Scent {
    const NAME: &'static str = "scent";
    const ABOUT: &'static str = "A scent's name, in quotes.";
    const IS_NAMED: bool = true;

    fn in_words() -> String {
        "a scent's name, in quotes".to_owned()
    }
}

impl Value<FromFile> for Pose {
    const NAME: &'static str = "pose";
    const ABOUT: &'static str = "An animation's name, in quotes.";
    const IS_NAMED: bool = true;

    fn in_words() -> String {
        "a pose's name, in quotes".to_owned()
    }

    fn named(name: Text) -> Result<Self> {
        pose_named(name)
    }
}

pub(crate) fn pose_named(name: &str) -> Result<Pose> {
    let unknown = |_: Refusal| Error::unknown("pose", name, ["walk", "idle", "fly", "jump", "fall", "dead"]);
    Pose::deserialize(StrDeserializer::new(name)).map_err(unknown)
}
