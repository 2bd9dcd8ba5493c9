//! A vocabulary: all the words that a machine's file may use.

use std::fmt::Write;
use std::sync::Arc;

use glam::Vec2;

use super::change::Change;
use super::closures::{ActionFn, PureFn, SenseFn};
use super::datum::{Datum, Text};
use super::host::Host;
use super::term::Term;
use super::types::Type;
use super::value::Value;
use super::word::{BuildTerm, Facts, Signature, Usage, Word};
use crate::check::Check;
use crate::error::{Error, Result};
use crate::file::NameKind;
use crate::names;

/// The words that a machine's file may use. Start from [`Words::standard`], and add your own.
///
/// ```
/// use antnest_machine::{Game, Words};
///
/// struct Guard { at: [f32; 2], ammo: u32 }
///
/// impl Game for Guard {
///     type Me<'a> = Guard;
/// }
///
/// let words = Words::<Guard>::standard()
///     .sense("ammo()", "Rounds left in its gun.", |me: &Guard| me.ammo)
///     .sense("has_at_least(rounds)", "Holds if it has so many.", |me: &Guard, rounds: u32| me.ammo >= rounds)
///     .action("go_to(point)", "Moves there at once.", |me: &mut Guard, point: [f32; 2]| me.at = point);
/// assert!(words.page().contains("| `go_to(point)` | point | action | Moves there at once. |"));
/// ```
pub struct Words<H: Host> {
    all: Vec<Arc<Word<H>>>,
    /// Every type that has been met, in that order.
    types: Vec<Type<H>>,
    pub(super) section: &'static str,
    /// Whether the words that are being added are this crate's own.
    is_adding_standard: bool,
    /// The first word that was declared wrongly. No machine can be loaded until it is mended.
    mistake: Option<Error>,
}

impl<H: Host> Words<H> {
    /// No words at all, not even `and` or `+`.
    pub fn none() -> Self {
        Self { all: Vec::new(), types: Vec::new(), section: "Your words", is_adding_standard: false, mistake: None }
    }

    /// Lists the words that follow under this heading.
    pub fn section(self, section: &'static str) -> Self {
        Self { section, ..self }
    }

    /// Adds a word that gives a value, and changes nothing.
    ///
    /// `usage` is the word as a file writes it, with a name for each argument: `"ammo()"`, `"sees(foe, range)"`, or
    /// `"foe.health"` for a word that follows a dot. The closure takes `&Me` and then those arguments, and each needs
    /// its type written out. They and the result may be any Rust number, `bool`, `[f32; 2]` or [`Vec2`] for a point,
    /// `&'static str`, a [`Message`](crate::Message), a type from [`value!`](crate::value), a `Vec` of what a list can
    /// hold, or an `Option` of one of these. If an argument is `none` and is not an `Option`, the closure is not run,
    /// and the word gives `none`.
    ///
    /// A file's numbers are `f32`s. One reaches an integer rounded, and kept within the integer's range. An integer that
    /// an `f32` can't hold, such as 16,777,217, gives `none`. Those last two are [slips](crate::Brain::slip).
    ///
    /// Words may share a name if their arguments differ. If those are the same, the later word replaces the earlier.
    pub fn sense<Shape, F: SenseFn<H, Shape>>(self, usage: &str, about: &'static str, code: F) -> Self {
        let build: BuildTerm<H> = Arc::new(move |call, arguments| code.clone().build(call, arguments));
        self.with(usage, about, F::types(), F::NEEDS_THE_GAME, build).taking_none(F::MAY_BE_NONE)
    }

    /// Adds a word that does something. It is declared as a [sense](Self::sense) is, but its closure takes `&mut Me`.
    pub fn action<Shape, F: ActionFn<H, Shape>>(self, usage: &str, about: &'static str, code: F) -> Self {
        let build: BuildTerm<H> = Arc::new(move |call, arguments| code.clone().build(call, arguments));
        self.with(usage, about, (F::types(), Type::Action), F::NEEDS_THE_GAME, build).taking_none(F::MAY_BE_NONE)
    }

    /// Adds a word whose result follows from its arguments alone, such as an operator for a type of yours.
    ///
    /// It is declared as a [sense](Self::sense) is, but its closure takes no `me`. So it runs in a trial too, and is
    /// worked out at loading if its arguments are known then. Any word's `usage` may be an operator: `"a + b"`, `"-a"`,
    /// `"a * b"`, `"a in b"` or `"a[b]"`. With `+` comes `+=`, and so on.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words, value};
    /// # struct Level;
    /// # impl Game for Level { type Me<'a> = Level; }
    /// use glam::IVec2;
    ///
    /// value!(Level, IVec2, "tile", "A square of the map.");
    ///
    /// let words = Words::<Level>::standard()
    ///     .function("tile(x, y)", "A tile.", |x: i32, y: i32| IVec2::new(x, y))
    ///     .function("a + b", "The sum.", |a: IVec2, b: IVec2| a + b);
    /// let text = "start = 'a'\nmemory.goal = 'tile'\nstates.a.entry = ['goal = tile(1, 2)', 'goal += goal']";
    /// let machine = Machine::parse("rook.toml", text, &words)?;
    /// assert_eq!(machine.recall::<IVec2>(machine.trial().brain(), "goal")?, IVec2::new(2, 4));
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn function<Shape, F: PureFn<H, Shape>>(self, usage: &str, about: &'static str, code: F) -> Self {
        let build: BuildTerm<H> = Arc::new(move |call, arguments| code.clone().build(call, arguments));
        let words = self.with(usage, about, F::types(), false, build).taking_none(F::MAY_BE_NONE);
        words.with_last(|word| word.facts.is_pure = true)
    }

    fn taking_none(self, may_be_none: &'static [bool]) -> Self {
        self.with_last(|word| word.facts.may_be_none = may_be_none)
    }

    /// Says that any text which the last word takes or gives is a state of the machine in one of these files.
    ///
    /// A name in quotes that none of them has is then refused at loading. The files are asked of the reader that is
    /// given to [`Machine::parse_with`](crate::Machine::parse_with), so two machines may name each other's states.
    ///
    /// ```
    /// # use antnest_machine::{Brain, Game, Machine, Words};
    /// # struct Legs { gun: Brain }
    /// # impl Game for Legs { type Me<'a> = Legs; }
    /// let words = Words::<Legs>::standard()
    ///     .sense("gun_is(state)", "Holds if its gun is.", |me: &Legs, state: &'static str| me.gun.is_in(state))
    ///     .naming_states_of(&["gun.toml"]);
    /// let read = |_: &str| Ok::<_, String>("start = 'aiming'\nstates.aiming = {}".to_owned());
    /// let text = "start = 'a'\nstates.a.think = \"pass if gun_is('aimnig')\"";
    /// let error = Machine::parse_with("legs.toml", text, &words, read).unwrap_err();
    /// assert!(error.to_string().contains("did you mean `aiming`?"));
    /// ```
    pub fn naming_states_of(mut self, files: &[&'static str]) -> Self {
        let has_text = |word: &Arc<Word<H>>| word.takes.iter().chain([&word.gives]).any(|kind| kind.is::<Text>());
        let kind = match self.all.last().is_some_and(has_text) {
            true => names::keep(&format!("state of {}", files.join(" or "))).map(NameKind),
            false => Err(Error::failure(
                "`naming_states_of` follows a word that neither takes nor gives text",
                "put it straight after a word that has a `&'static str`",
            )),
        };
        match kind.and_then(|kind| Ok((kind, names::keep_list(files)?))) {
            Ok((kind, files)) => self.with_last(|word| {
                word.facts.states_of = files;
                word.facts.takes_a = Some(kind);
                word.facts.gives_a = word.gives.is::<Text>().then_some(kind);
            }),
            Err(error) => {
                self.mistake.get_or_insert(error);
                self
            }
        }
    }

    /// Makes a type known that no word takes or gives, so that a memory or a constant can have it.
    ///
    /// ```
    /// # use antnest_machine::{Game, Machine, Words, value};
    /// # struct Guard;
    /// # impl Game for Guard { type Me<'a> = Guard; }
    /// #[derive(Clone, serde::Serialize, serde::Deserialize)]
    /// enum Order { Hold, Charge }
    ///
    /// value!(Guard, Order, "order", "What it has been told to do.");
    ///
    /// let words = Words::<Guard>::standard().with_type::<Order>();
    /// Machine::parse("guard.toml", "start = 'a'\nmemory.order = 'order'\nstates.a = {}", &words)?;
    /// # Ok::<(), antnest_machine::Error>(())
    /// ```
    pub fn with_type<T: Value<H>>(self) -> Self {
        self.knowing(Type::of::<T>())
    }

    pub(crate) fn knowing(mut self, kind: Type<H>) -> Self {
        let Some(value) = kind.value().filter(|_| !self.types.contains(&kind)) else { return self };
        self.types.push(kind);
        value.bring_words(self)
    }

    /// Adds a method that changes the memory before its dot. `change` is given its argument, or `none` if it has none.
    pub(super) fn changer(
        self,
        usage: &str,
        about: &'static str,
        takes: &[Type<H>],
        change: fn(Datum) -> Change,
    ) -> Self {
        let build: BuildTerm<H> = Arc::new(move |_, arguments| {
            let Some((store, place)) = arguments[0].memory else { return Term::none() };
            match arguments.get(1).map(Term::datum) {
                Some(item) => Term::change(store, place, move |look| item(look).map(change)),
                None => Term::change(store, place, move |_| Some(change(Datum::None))),
            }
        });
        self.with(usage, about, (takes.to_vec(), Type::Action), false, build)
            .with_last(|word| word.facts.changes_its_owner = true)
    }

    /// Changes the word that has just been added.
    pub(crate) fn with_last(mut self, change: impl FnOnce(&mut Word<H>)) -> Self {
        if let Some(word) = self.all.last_mut().and_then(Arc::get_mut) {
            change(word);
        }
        self
    }

    /// Adds some of this crate's own words. A tape needs no answers for those.
    pub(crate) fn adding_standard(self, add: impl FnOnce(Self) -> Self) -> Self {
        let is_adding_standard = self.is_adding_standard;
        Self { is_adding_standard, ..add(Self { is_adding_standard: true, ..self }) }
    }

    /// Adds the first of another vocabulary's words that passes a test.
    pub(crate) fn with_one_of(mut self, others: &Self, is_it: impl Fn(&Word<H>) -> bool) -> Self {
        self.all.extend(others.all.iter().find(|word| is_it(word)).cloned());
        self
    }

    /// Adds some words whose results follow from their arguments alone, so that `-2` is worked out at loading.
    pub(super) fn with_pure(mut self, pure: Self) -> Self {
        self = pure.types.into_iter().fold(self, Self::knowing);
        for mut word in pure.all {
            if let Some(word) = Arc::get_mut(&mut word) {
                word.facts.is_pure = true;
                word.facts.is_standard = self.is_adding_standard;
            }
            self.push(word);
        }
        self
    }

    /// A word replaces one that has the same name and arguments.
    pub(super) fn push(&mut self, word: Arc<Word<H>>) {
        let Word { usage, takes, .. } = &*word;
        self.all.retain(|old| (&old.usage.name, old.usage.style, &old.takes) != (&usage.name, usage.style, takes));
        self.all.push(word);
    }

    pub(crate) fn with(
        mut self,
        text: &str,
        about: &'static str,
        (takes, gives): Signature<H>,
        needs_the_game: bool,
        build: BuildTerm<H>,
    ) -> Self {
        let Some(usage) = Usage::parse(text).filter(|usage| usage.parameters.len() == takes.len()) else {
            let cause = format!("the word `{text}` does not fit its closure, which takes {} after `me`", takes.len());
            let fix = "write it as a file would, with a name for each argument, such as `sees(foe, range)`";
            self.mistake.get_or_insert(Error::failure(cause, fix));
            return self;
        };
        self = takes.iter().copied().chain([gives]).fold(self, Self::knowing);
        self.push(Arc::new(Word {
            usage,
            about: about.trim(),
            section: self.section,
            takes,
            gives,
            needs_the_game,
            rule: None,
            facts: Facts { is_standard: self.is_adding_standard, ..Facts::default() },
            build,
        }));
        self
    }

    /// The same, without the words that fail a test.
    pub fn only(mut self, keep: impl Fn(&Word<H>) -> bool) -> Self {
        self.all.retain(|word| keep(word));
        self
    }

    /// Every word, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = &Word<H>> + Clone {
        self.all.iter().map(|word| &**word)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.mistake.clone().map_or(Ok(()), Err)
    }

    /// The plainest types, and then all the others that it knows.
    #[doc(hidden)]
    pub fn types(&self) -> Vec<Type<H>> {
        let mut types = vec![Type::of::<f32>(), Type::of::<Check>(), Type::of::<Text>(), Type::of::<Vec2>()];
        for kind in &self.types {
            if !types.contains(kind) {
                types.push(*kind);
            }
        }
        types
    }

    /// Every word and type with its meaning, as tables in Markdown.
    pub fn page(&self) -> String {
        let cell = |text: &str| text.replace('|', "\\|").replace('\n', " ");
        let mut page = String::new();
        let mut sections = Vec::new();
        for Word { section, .. } in self.iter() {
            if sections.contains(section) {
                continue;
            }
            sections.push(section);
            let _ = write!(page, "\n## {section}\n\n| Word | Takes | Gives | Meaning |\n|---|---|---|---|\n");
            for word in self.iter().filter(|word| word.section == *section) {
                let takes = Vec::from_iter(word.takes.iter().map(|kind| kind.name())).join(", ");
                let _ = writeln!(page, "| `{}` | {takes} | {} | {} |", word.usage, word.gives.name(), cell(word.about));
            }
        }
        page += "\n## Types\n\n| Type | A memory can keep it | Meaning |\n|---|---|---|\n";
        for kind in self.types().into_iter().filter_map(Type::value) {
            let is_kept = if kind.blank().is_some() { "yes" } else { "no" };
            let _ = writeln!(page, "| {} | {is_kept} | {} |", kind.name(), cell(kind.about()));
        }
        page
    }
}

/// Each of these states a fact of the word that has just been added.
#[doc(hidden)]
impl<H: Host> Words<H> {
    /// It is so much work, where one addition is 1.
    pub fn costs(self, work: u64) -> Self {
        self.with_last(|word| word.facts.extra_work = work.saturating_sub(1))
    }

    /// The host has this rule for it.
    pub fn ruled(self, rule: H::Rule) -> Self {
        self.with_last(|word| word.rule = Some(rule))
    }

    /// The text that it takes is a name of this kind.
    pub fn takes_a(self, kind: NameKind) -> Self {
        self.with_last(|word| word.facts.takes_a = Some(kind))
    }

    /// The text that it gives is a name of this kind.
    pub fn gives_a(self, kind: NameKind) -> Self {
        self.with_last(|word| word.facts.gives_a = Some(kind))
    }

    /// It gives the creature whose machine it is.
    pub fn gives_itself(self) -> Self {
        self.with_last(|word| word.facts.gives_itself = true)
    }

    /// It gives a random value.
    pub fn rolls(self) -> Self {
        self.with_last(|word| word.facts.rolls = true)
    }

    /// It may look at the message that is heard, whatever that is called.
    pub fn reads_messages(self) -> Self {
        self.with_last(|word| word.facts.reads_messages = true)
    }
}

impl<H: Host> Clone for Words<H> {
    fn clone(&self) -> Self {
        Self { all: self.all.clone(), types: self.types.clone(), mistake: self.mistake.clone(), ..*self }
    }
}
