//! The tape in the game's place: what each of the game's words does when it is called.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use crate::check::Check;
use crate::game::host::Game;
use crate::game::message::Message;
use crate::game::mind::Mind;
use crate::game::shared::Shared;
use crate::game::tape::format::{Damage, Folded, Lanes, plain_message};
use crate::language::{
    Call, Compute, Datum, Host, Looking, OwnValue, Skipped, StandIn, Term, Text, Type, Value, Words,
};

/// The game that a tape stands in for.
pub struct Taped;

impl Taped {
    /// The words that every game has. They are slow to compile, so whoever needs only their names can ask here.
    #[inline(never)]
    pub fn standard_words() -> Words<Self> {
        Words::standard()
    }
}

impl Game for Taped {
    type Me<'a> = Playhead;

    fn shared(me: &Playhead) -> Option<&Shared> {
        me.squad.as_ref()
    }
}

/// What the words are handed: the answers of one tick.
#[derive(Default)]
pub struct Playhead {
    pub(super) squad: Option<Shared>,
    pub(super) turn: RefCell<ReplayedTurn>,
}

#[derive(Default)]
pub(super) struct ReplayedTurn {
    pub answers: Answers,
    /// Every call that is made, if those are wanted.
    pub log: Option<Vec<MadeCall>>,
    /// How many of the game's actions have been called.
    pub actions: u32,
    /// The first call that the tape lacks.
    pub unanswered: Option<MadeCall>,
    pub damage: Option<Damage>,
}

pub(super) enum Answers {
    /// The machine that was recorded asks the same questions in the same order, so the tape has only the answers.
    InOrder { lanes: Vec<u32>, unread: Range<usize> },
    /// An explanation or an edited machine asks in its own order, so it looks each question up in the log of that first
    /// run. `next` is where to start looking.
    ByQuestion { asked: Arc<[MadeCall]>, next: usize, has_panicked: bool },
}

impl Default for Answers {
    fn default() -> Self {
        Self::InOrder { lanes: Vec::new(), unread: 0..0 }
    }
}

/// One call that has been made.
#[derive(Clone)]
pub(super) struct MadeCall {
    pub site: Arc<Site>,
    pub arguments: Vec<Datum>,
    /// How many of the game's actions came before it. Any of those may have changed its answer.
    pub after_actions: u32,
    pub answer: Datum,
    slip: Option<Text>,
}

impl MadeCall {
    pub fn is_an_action(&self) -> bool {
        matches!(self.site.role, WordRole::Action)
    }

    pub fn is_the_same_call_as(&self, other: &Self) -> bool {
        let is_at_the_same_point =
            self.after_actions == other.after_actions || matches!(self.site.role, WordRole::Function(_));
        self.site.word == other.site.word && is_at_the_same_point && self.arguments == other.arguments
    }

    /// Its arguments, with nothing for one that can't be shown.
    fn shown_arguments(&self) -> Vec<Option<Datum>> {
        let shown = |(value, CallArgument { kind, .. }): (&Datum, &CallArgument)| {
            Some(value.clone()).filter(|value| kind.blank().is_some() || *value == Datum::None)
        };
        self.arguments.iter().zip(&self.site.arguments).map(shown).collect()
    }

    /// Such as "`sees(foe, range)` with 7, 20".
    pub fn in_words(&self) -> String {
        let shown = self.shown_arguments().into_iter().map(|it| it.map_or("…".to_owned(), |it| it.to_string()));
        let with = if self.arguments.is_empty() { "" } else { " with " };
        format!("`{}`{with}{}", self.site.call.text, Vec::from_iter(shown).join(", "))
    }
}

impl Playhead {
    /// One that answers the questions of a tick that has been run, and logs those that it is asked.
    pub(super) fn knowing(asked: Arc<[MadeCall]>, squad: Option<Shared>, has_panicked: bool) -> Self {
        let answers = Answers::ByQuestion { asked, next: 0, has_panicked };
        Self { squad, turn: RefCell::new(ReplayedTurn { answers, log: Some(Vec::new()), ..ReplayedTurn::default() }) }
    }
}

impl ReplayedTurn {
    /// The answer to a call, and its slip. `asked` is there if the call is made and there is a log.
    fn find(&mut self, word: u32, asked: Option<&MadeCall>, is_aside: bool) -> Option<(Datum, Option<Text>)> {
        match &mut self.answers {
            Answers::InOrder { lanes, unread } => {
                let mut rest = Lanes(&lanes[unread.clone()]);
                let found = rest.answer_of(word).inspect_err(|&damage| _ = self.damage.get_or_insert(damage)).ok();
                unread.start = if found.is_some() { unread.end - rest.0.len() } else { unread.end };
                found
            }
            Answers::ByQuestion { asked: all, next, .. } => {
                let asked = asked?;
                let place = (*next..all.len()).chain(0..*next).find(|&place| all[place].is_the_same_call_as(asked))?;
                if !is_aside {
                    *next = place + 1;
                }
                Some((all[place].answer.clone(), all[place].slip))
            }
        }
    }

    /// Notes a call that the tape lacks. An action needs no answer, but nothing is known of the game after a new one.
    fn note_unanswered(&mut self, mind: &Mind, asked: &MadeCall, is_aside: bool) {
        let has_panicked = matches!(self.answers, Answers::ByQuestion { has_panicked: true, .. });
        if let Some(journal) = mind.journal.as_ref().filter(|_| has_panicked || !asked.is_an_action()) {
            journal.note_unanswered(&asked.in_words());
        }
        if !is_aside {
            self.unanswered.get_or_insert_with(|| asked.clone());
        }
        if asked.is_an_action() {
            self.actions = u32::MAX;
        }
    }
}

#[derive(Clone)]
pub(super) enum WordRole {
    Sense,
    Action,
    /// It has the calls whose values are known outside any tick.
    Function(Arc<[Folded]>),
}

/// One call to one of the game's words, in a machine's file.
pub(super) struct Site {
    pub word: u32,
    pub role: WordRole,
    pub call: Call,
    pub arguments: Vec<CallArgument>,
    pub gives: Type<Taped>,
    may_give_none: bool,
    /// For a test, which has no tape.
    stand_in: Arc<StandIn<Taped>>,
}

pub(super) struct CallArgument {
    value: Compute<Taped, Datum>,
    pub kind: Type<Taped>,
    may_be_none: bool,
}

impl Site {
    /// `may_be_none` is by argument, and then for the result.
    pub fn new(
        word: u32,
        role: WordRole,
        call: Call,
        terms: &[Term<Taped>],
        (takes, gives): (&[Type<Taped>], Type<Taped>),
        may_be_none: &[bool],
    ) -> Arc<Self> {
        let mut may_be_none = may_be_none.iter().copied().chain(std::iter::repeat(false));
        let parts =
            Vec::from_iter(terms.iter().zip(takes).zip(&mut may_be_none).map(|((term, &kind), may)| (term, kind, may)));
        let arguments =
            parts.iter().map(|&(term, kind, may_be_none)| CallArgument { value: as_a_datum(term), kind, may_be_none });
        Arc::new(Self {
            word,
            role,
            arguments: arguments.collect(),
            gives,
            may_give_none: may_be_none.next() == Some(true),
            stand_in: StandIn::of_terms(call.clone(), parts.into_iter()),
            call,
        })
    }

    pub fn code(self: Arc<Self>) -> Term<Taped> {
        match self.gives {
            Type::Value(_) if self.gives.is::<Check>() => Term::of_a_word(Some(self.call.clone()), move |look| {
                <Check as Value<Taped>>::from_datum(&self.value(look)?)
            }),
            Type::Value(_) if self.gives.is::<Message>() => Term::computed(move |look| match self.value(look)? {
                Datum::Other(message) => message.get::<Message>(),
                _ => None,
            }),
            Type::Value(kind) => kind.of_datum(Arc::new(move |look| self.value(look))),
            Type::Action | Type::None => Term::action(move |acting| match acting.me.as_deref() {
                Some(playhead) => _ = self.ask(acting.look(), playhead),
                None => self.stand_in.act(acting.look()),
            }),
        }
    }

    /// There is none if an argument is missing, or the tape lacks it.
    fn value(self: &Arc<Self>, look: Looking<Taped>) -> Option<Datum> {
        match (look.me, &self.role) {
            (Some(playhead), _) => self.ask(look, playhead),
            (None, WordRole::Function(known)) => {
                let arguments = self.arguments(look, true).ok()?;
                let found = known.iter().find(|known| known.word == self.word && known.arguments == arguments);
                found.map(|known| known.value.clone())
            }
            (None, _) => self.stand_in.given(look, self.may_give_none),
        }
    }

    /// Works out every argument, as a game does. It fails with the type of the first that is needed and is missing.
    #[inline]
    fn arguments(&self, look: Looking<Taped>, are_wanted: bool) -> Result<Vec<Datum>, Type<Taped>> {
        let mut values = Vec::new();
        let mut missing = None;
        for CallArgument { value, kind, may_be_none } in &self.arguments {
            let value = value(look);
            missing = missing.or((value.is_none() && !may_be_none).then_some(*kind));
            if are_wanted {
                values.push(value.unwrap_or(Datum::None));
            }
        }
        missing.map_or(Ok(values), Err)
    }

    fn ask(self: &Arc<Self>, look: Looking<Taped>, playhead: &Playhead) -> Option<Datum> {
        let has_a_log = playhead.turn.borrow().log.is_some();
        let arguments = self.arguments(look, has_a_log);
        let turn = &mut *playhead.turn.borrow_mut();
        let is_aside = look.mind.journal.as_ref().is_some_and(|journal| journal.is_aside());
        let is_an_action = matches!(self.role, WordRole::Action);
        let asked = match arguments {
            Ok(arguments) => has_a_log.then(|| MadeCall {
                site: self.clone(),
                arguments,
                after_actions: turn.actions,
                answer: Datum::None,
                slip: None,
            }),
            Err(kind) => {
                turn.find(self.word, None, is_aside);
                if is_an_action {
                    Taped::note_skipped(look, Skipped::Missing(kind.name()));
                }
                return None;
            }
        };
        let found = turn.find(self.word, asked.as_ref(), is_aside);
        if let Some((_, Some(slip))) = found {
            look.mind.note_slip(slip);
        }
        turn.actions = turn.actions.saturating_add(u32::from(is_an_action));
        if let Some(asked) = asked {
            if is_an_action {
                Taped::note_arguments(look.mind, &asked.shown_arguments());
            }
            if found.is_none() {
                turn.note_unanswered(look.mind, &asked, is_aside);
            }
            if let Some(log) = turn.log.as_mut().filter(|_| !is_aside && (found.is_some() || is_an_action)) {
                let (answer, slip) = found.clone().unwrap_or((Datum::None, None));
                log.push(MadeCall { answer, slip, ..asked });
            }
        }
        found.map(|(answer, _)| answer)
    }
}

/// A term's value in the form that a tape has it.
fn as_a_datum(term: &Term<Taped>) -> Compute<Taped, Datum> {
    if !term.kind.is::<Message>() {
        return term.datum();
    }
    let message = term.eval::<Message>();
    Arc::new(move |look| Some(Datum::Other(OwnValue::new(plain_message(message.get(look)?)))))
}
