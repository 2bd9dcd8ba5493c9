//! The language of machine files. A file is parsed, checked and turned into closures once, at loading.
//!
//! A game needs none of this beyond [`Words`] and [`Value`]. The rest is for a [`Host`] that keeps its own clock and
//! storage, as antnest does: it hands a [`Checker`] its words and its [`Dialect`], and gets the [`Code`] to run.

mod arguments;
mod assignment;
mod basics;
mod change;
mod checker;
mod closures;
mod code;
mod comparison;
mod datum;
mod declarations;
mod dialect;
pub(crate) mod foreign;
mod habits;
mod host;
mod lengths;
mod lists;
mod logic;
mod mentions;
mod origin;
mod own_value;
pub(crate) mod packing;
mod passed;
pub(crate) mod spelling;
mod stand_in;
mod states;
pub mod syntax;
mod table_of_words;
mod term;
mod types;
mod value;
mod word;
mod words;

pub use self::change::{Change, Within};
pub use self::checker::Checker;
pub use self::closures::{ActionFn, PureFn, SenseFn};
pub use self::code::{AbilityCode, Actions, Code, EdgeCode, Listening, StateCode, Test, Weight};
pub(crate) use self::datum::to_json;
pub use self::datum::{Datum, Text, from_json, from_name, variants_of};
pub use self::declarations::Declarations;
pub use self::dialect::{Constant, Dialect};
pub use self::host::{Acting, Call, Host, Looking, Skipped};
pub use self::lists::{Item, List};
pub use self::own_value::OwnValue;
pub use self::passed::Passed;
pub(crate) use self::stand_in::StandIn;
pub(crate) use self::term::Compute;
pub use self::term::{Eval, Store, Term};
pub use self::types::Type;
pub(crate) use self::types::Witness;
pub use self::value::Value;
pub(crate) use self::word::BuildTerm;
pub use self::word::{Parameter, Usage, Word};
pub use self::words::Words;
