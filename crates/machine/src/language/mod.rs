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
mod comparison;
mod datum;
mod declarations;
mod dialect;
mod habits;
mod host;
mod lists;
mod node;
mod states;
pub mod syntax;
mod term;
mod value;
mod word;
mod words;

pub use self::change::Change;
pub use self::checker::{Actions, Checker, Test};
pub use self::closures::{ActionFn, SenseFn};
pub use self::datum::{Datum, Text};
pub use self::declarations::Declarations;
pub use self::dialect::{Constant, Dialect};
pub use self::host::{Acting, Call, Host, Looking, Skipped};
pub use self::lists::{Item, List};
pub use self::node::Node;
pub use self::states::{AbilityCode, Code, EdgeCode, StateCode};
pub use self::term::{Eval, Store, Term, Type};
pub use self::value::{Passed, Value};
pub use self::word::{Parameter, Usage, Word};
pub use self::words::Words;
