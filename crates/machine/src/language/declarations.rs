//! A machine's own names: its constants, its memory and its `let`s.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::datum::{Datum, Text};
use super::dialect::{Constant, Dialect};
use super::host::Host;
use super::lists::List;
use super::term::Store;
use super::types::Type;
use super::words::Words;
use crate::check::Check;
use crate::error::{Error, KeyPath, Result};
use crate::file::{ConstantFile, Literal, MachineFile, Node};
use crate::geometry::Span;
use crate::text::shortened;
use crate::{limits, names};

/// A machine's own names, each list in the order in which they are written.
pub struct Declarations<'a, H: Host> {
    /// What the file has under `constants`.
    pub constants: Vec<(Text, Constant<H>)>,
    /// The memories that each creature has to itself.
    pub memory: Vec<(Text, Type<H>)>,
    /// The memories that creatures have in common.
    pub shared: Vec<(Text, Type<H>)>,
    pub(super) lets: Vec<(Text, &'a str)>,
}

impl<'a, H: Host> Declarations<'a, H> {
    pub(super) fn of(machine: &'a MachineFile, words: &Words<H>, dialect: &mut impl Dialect<H>) -> Result<Self> {
        let mut own = Self { constants: Vec::new(), memory: Vec::new(), shared: Vec::new(), lets: Vec::new() };
        let path_of = |table: &str, name: &str| KeyPath::default().key(table).key(name);
        let type_at = |path: &KeyPath, name| kept_type("a memory", name, words).map_err(|error| path.blame(error));
        for (name, declared) in &machine.constants {
            let path = path_of("constants", name);
            let name = own.new_name(name, &path)?;
            let usual = declared.check().and_then(|()| Constant::of(declared, words));
            let usual = usual.map_err(|error| declared.path_of_value(&path).blame(error))?;
            own.constants.push((name, dialect.constant(name, declared, &path, usual)?));
        }
        for (name, kind) in &machine.memory {
            let path = path_of("memory", name);
            own.memory.push((own.new_name(name, &path)?, type_at(&path, kind)?));
        }
        for (name, kind) in &machine.shared {
            let path = path_of("shared", name);
            own.shared.push((own.new_name(name, &path)?, type_at(&path, kind)?));
        }
        for (name, expression) in &machine.lets {
            own.lets.push((own.new_name(name, &path_of("let", name))?, &expression.text));
        }
        Ok(own)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let constants = self.constants.iter().map(|it| it.0);
        constants.chain(self.memory_names()).chain(self.lets.iter().map(|it| it.0))
    }

    pub(super) fn memory_names(&self) -> impl Iterator<Item = &str> {
        self.memory.iter().chain(&self.shared).map(|it| it.0)
    }

    /// A memory, whether it is the creature's own or shared.
    pub(super) fn memory_named(&self, name: &str) -> Option<(Store, usize, Type<H>)> {
        [(Store::Memory, &self.memory), (Store::Shared, &self.shared)].into_iter().find_map(|(store, list)| {
            let place = list.iter().position(|&(other, _)| other == name)?;
            Some((store, place, list[place].1))
        })
    }

    fn new_name(&self, name: &str, path: &KeyPath) -> Result<Text> {
        if self.names().any(|other| other == name) {
            return path.refuse(format!("`{name}` is already a constant or a memory"), "rename one of them");
        }
        let has_room = limits::OWN_NAMES.check(self.names().count() as u64 + 1, "");
        has_room.and(names::check_declared(name)).and_then(|()| names::keep(name)).map_err(|error| path.blame(error))
    }
}

impl<H: Host> Constant<H> {
    /// The shape of its value tells its type, unless that is given.
    fn of(declared: &ConstantFile, words: &Words<H>) -> Result<Self> {
        let point = |pair: &[f64; 2]| DVec2::from(*pair).as_vec2();
        let (kind, value) = match &declared.value {
            Literal::Flag(flag) => (Type::of::<Check>(), Datum::Flag(*flag)),
            Literal::Number(number) => (Type::of::<f32>(), Datum::Number(*number as f32)),
            Literal::Text(text) => (Type::of::<Text>(), Datum::Text(names::keep(text)?)),
            Literal::Pair(pair) if declared.point == Some(true) => (Type::of::<Vec2>(), Datum::Point(point(pair))),
            Literal::Pair(pair) => (Type::of::<Span>(), Datum::Span(point(pair).to_array().into())),
            Literal::Points(points) => {
                let items = points.iter().map(|pair| Datum::Point(point(pair)));
                (Type::of::<List<Vec2>>(), Datum::List(Arc::new(items.collect())))
            }
            Literal::Typed(name, value) => {
                let kind = kept_type("a constant", name, words)?;
                let misfit = || {
                    let cause = format!("{} is not {}", shortened(&value.to_string()), kind.in_words());
                    Error::input(cause, "write it as serde does, such as [1, 2, 3] for a vector")
                };
                (kind, kind.read(Node::new(KeyPath::default(), value).plain()).ok_or_else(misfit)?)
            }
        };
        if kind.read(value.to_json()).is_none() {
            return Err(Error::input("it has a number that is too large", "keep within a hundred million"));
        }
        let choices = declared.choices.iter().map(|choice| names::keep(choice)).collect::<Result<_>>()?;
        Ok(Self { kind, value: Some(value), can_be_set: false, choices })
    }
}

fn kept_type<H: Host>(keeper: &str, name: &str, words: &Words<H>) -> Result<Type<H>> {
    let kept = Vec::from_iter(words.types().into_iter().filter(|kind| kind.blank().is_some()));
    if let Some(&kind) = kept.iter().find(|kind| kind.name() == name) {
        return Ok(kind);
    }
    let names = Vec::from_iter(kept.iter().map(|kind| kind.name())).join(", ");
    Err(Error::input(
        format!("{keeper} can't keep a `{}`", shortened(name)),
        format!("write one of these types: {names}"),
    ))
}
