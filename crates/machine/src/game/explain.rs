//! Why, and why not: watching ticks of copies of a brain, one with every condition asked and one with its actions.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::brain::Brain;
use super::host::{self, Game};
use super::machine::{IS_A_STRANGER, Machine, Step};
use super::mind::{Mind, Running};
use super::rehearsal::Deed;
use super::runner::Access;
use crate::chart::{EdgeIndex, Odds, Parts, StateIndex, StateMachine, Tally};
use crate::check::Check;
use crate::language::{Datum, Host, Looking};

/// Every way out of a brain's state as things stand, with the figures behind each, and all that a tick would do now.
///
/// ```
/// # use antnest_machine::{Game, Machine, Words};
/// # struct Guard { ammo: u32 }
/// # impl Game for Guard { type Me<'a> = Guard; }
/// let words = Words::<Guard>::standard()
///     .sense("ammo()", "Rounds left.", |me: &Guard| me.ammo)
///     .action("fire_at(point)", "Fires a round.", |me: &mut Guard, _: [f32; 2]| me.ammo -= 1);
/// let text = r#"
///     start = "shooting"
///     memory = { aim = "point", shots = "number" }
///     states.shooting.think = ["fire_at(aim)", "shots += 1"]
///     states.shooting.check_conditions = [{ to = "shooting", reason = "it is empty", when = "ammo() == 0" }]
/// "#;
/// let machine = Machine::parse("gun.toml", text, &words)?;
/// let mut guard = Guard { ammo: 3 };
/// let brain = machine.start(&mut guard, 1);
///
/// let why = machine.explain(&brain, &guard);
/// assert_eq!(why.to_string(), "shooting, for 0.0 s
///   to shooting (it is empty): ammo() 3 = 0: no
///   fire_at(aim): is not done, as its point is none
///   shots += 1: sets shots to 1
///   aim = none
///   shots = 0");
/// assert!(!why.deeds[0].is_done);
/// assert_eq!((why.memories[1].name, &*why.memories[1].value), ("shots", "0"));
/// # Ok::<(), antnest_machine::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The innermost state.
    pub state: &'static str,
    /// The seconds that it has been there.
    pub time_in_state: f32,
    /// Every edge of its active states, in the order checked.
    pub ways_out: Vec<WayOut>,
    /// The abilities of its active states.
    pub abilities: Vec<Possibility>,
    /// Each action that a tick would come to, in order. Yours are not run, so a later one does not see their effects.
    pub deeds: Vec<Deed>,
    /// Its own memories, and then its squad's.
    pub memories: Vec<Memory>,
    /// The [slip](Brain::slip) that a tick would leave.
    pub slip: Option<&'static str>,
}

/// One memory, as it stands now. It prints as `shots = 0`. [`Explanation`] has an example.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Memory {
    /// The memory's name.
    pub name: &'static str,
    /// Its value, for people to read. [`Machine::recall`] gives it to a program.
    pub value: String,
    /// Whether it is the squad's.
    pub is_shared: bool,
}

/// One edge, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WayOut {
    /// The innermost state that it would lead to.
    pub to: &'static str,
    /// The edge's reason.
    pub reason: &'static str,
    /// Whether it holds. Print it for the values and the limits.
    pub check: Check,
    /// Its weight and its chance, if it is part of a weighted choice.
    pub odds: Option<Odds>,
}

/// One ability, as it stands now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Possibility {
    /// The ability's name.
    pub name: &'static str,
    /// Whether it can be used. Print it for the values and the limits.
    pub check: Check,
}

impl Explanation {
    /// The way out that wins: the first that holds, or else the one that is drawn from its choice.
    pub fn next(&self) -> Option<&WayOut> {
        self.ways_out.iter().find(|way| way.check.holds() && way.odds.is_none_or(|odds| odds.is_drawn))
    }
}

impl<G: Game> Machine<G> {
    /// Says why each edge out of a brain's state does or does not hold now, and what each action would do.
    ///
    /// It changes nothing, and no time passes. It runs only your senses, so `me` need only be able to read the game:
    /// see [`Lent`](crate::Lent).
    pub fn explain(&self, brain: &Brain, me: &G::Me<'_>) -> Explanation {
        self.explain_with(brain, Some(me))
    }

    pub(super) fn explain_with(&self, brain: &Brain, me: Option<&G::Me<'_>>) -> Explanation {
        let mut why = Explanation {
            state: brain.state(),
            time_in_state: brain.time_in_state(),
            ways_out: Vec::new(),
            abilities: Vec::new(),
            deeds: Vec::new(),
            memories: Vec::new(),
            slip: None,
        };
        if !self.owns(brain) {
            return Explanation { slip: Some(IS_A_STRANGER), ..why };
        }
        let mut copy = brain.clone();
        copy.mind.begin_a_turn();
        copy.mind.journal = Some(Box::default());
        let forced = self.catch_up(&mut copy, Access::only_to_see(me));
        why.memories = memories_of::<G>(Looking { mind: &copy.mind, me });
        if let Some(Step { to, reason, .. }) = forced {
            let check = Check::new(true, true, || "its state is gone, or is now a parent".to_owned());
            why.ways_out.push(WayOut { to, reason, check, odds: None });
        } else {
            why.state = copy.state();
            self.ask_everything(copy.clone(), me, &mut why);
            // A sense may count on an action that has not been run.
            let rehearse = || self.program.take_a_turn(&mut copy, Access::only_to_see(me));
            if catch_unwind(AssertUnwindSafe(rehearse)).is_err() {
                copy.mind.note_slip("has a sense that panics while the actions before it are left out");
            }
        }
        why.slip = copy.slip();
        why.deeds = copy.mind.journal.map(|journal| journal.deeds).unwrap_or_default();
        why
    }

    fn ask_everything(&self, mut copy: Brain, me: Option<&G::Me<'_>>, why: &mut Explanation) {
        let chart = self.chart();
        let (place, mind) = copy.parts();
        mind.wake(place.current(), &self.program.listens_for);
        mind.is_explaining = true;
        let mut watcher = Onlooker { machine: self, place, mind, me, tally: Tally::default(), why };
        place.clone().tick(chart, &mut watcher);
        let tally = watcher.tally;
        for (way, outlet) in why.ways_out.iter_mut().zip(chart.ways_out(place.current())) {
            way.odds = tally.odds_of(chart, outlet.edge);
        }
    }
}

pub(super) fn memories_of<G: Game>(look: Looking<G>) -> Vec<Memory> {
    let Mind { outline, memory, now, .. } = look.mind;
    let shown = |value: &Datum| match value {
        Datum::Moment(moment) => format!("{:.1} s ago", now - moment),
        _ => value.to_string(),
    };
    let own = outline.memory.iter().zip(memory);
    let own = own.map(|(slot, value)| Memory { name: slot.name, value: shown(value), is_shared: false });
    let shared = outline.shared.iter().enumerate().filter_map(|(place, (slot, _))| {
        Some(Memory { name: slot.name, value: shown(G::shared_memory(look, place)?), is_shared: true })
    });
    own.chain(shared).collect()
}

/// Parts that note each answer, and then say no, so that the machine goes on to ask them all.
struct Onlooker<'x, 'a, G: Game> {
    machine: &'x Machine<G>,
    place: &'x StateMachine<f64>,
    mind: &'x mut Mind,
    me: Option<&'x G::Me<'a>>,
    tally: Tally,
    why: &'x mut Explanation,
}

impl<G: Game> Parts<f64> for Onlooker<'_, '_, G> {
    fn now(&self) -> f64 {
        self.mind.now
    }

    fn holds(&mut self, edge: EdgeIndex, _: usize, since: f64) -> bool {
        let chart = self.machine.chart();
        let program = &self.machine.program;
        self.mind.begin_a_condition(edge, since);
        let check = program.edges[edge.index()].when.ask(Looking { mind: self.mind, me: self.me });
        let (to, check) = self.place.explained(chart, edge, check);
        if check.holds() {
            let look = Looking { mind: self.mind, me: self.me };
            self.tally.add(chart, edge, program.weight(edge, look), |lot| host::wins(look, edge, lot));
        }
        self.why.ways_out.push(WayOut { to, reason: chart.edge(edge).reason, check, odds: None });
        false
    }

    fn think(&mut self, state: StateIndex, _: usize, since: f64) {
        for ability in &self.machine.program.states[state.index()].abilities {
            self.mind.begin(Running::State(state), since);
            let check = ability.test.ask(Looking { mind: self.mind, me: self.me });
            self.why.abilities.push(Possibility { name: ability.name, check });
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, for {:.1} s", self.state, self.time_in_state)?;
        self.ways_out.iter().try_for_each(|way| write!(f, "\n  {way}"))?;
        self.abilities.iter().try_for_each(|ability| write!(f, "\n  {ability}"))?;
        self.deeds.iter().try_for_each(|deed| write!(f, "\n  {deed}"))?;
        self.memories.iter().try_for_each(|memory| write!(f, "\n  {memory}"))?;
        self.slip.map_or(Ok(()), |slip| write!(f, "\n  it {slip}"))
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{} = {}", if self.is_shared { "the squad's " } else { "" }, self.name, self.value)
    }
}

impl fmt::Display for WayOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "to {} ({}): {}", self.to, self.reason, self.check)?;
        self.odds.filter(|_| self.check.holds()).map_or(Ok(()), |odds| write!(f, "; {odds}"))
    }
}

impl fmt::Display for Possibility {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "can {}: {}", self.name, self.check)
    }
}
