//! The built-in species, one to a file. They use only the public API, so yours can do all that they do.

pub(crate) mod ant;
pub(crate) mod food;
pub(crate) mod forager;
pub(crate) mod leaf;
pub(crate) mod mover;
pub(crate) mod player;
pub(crate) mod queen;
mod remains;
pub(crate) mod sentry;
pub(crate) mod shot;
pub(crate) mod soldier;
pub(crate) mod spider;
