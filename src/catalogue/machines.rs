//! From machines to a catalogue: each species' code, side, body and look.

use std::sync::Arc;

use antnest_machine::file::{Family, MachineFile, Mention, NameKind, Node};
use antnest_machine::language::{Checker, Listening, Text};

use super::Catalogue;
use super::looks;
use crate::error::{Error, KeyPath, Result};
use crate::language::dialect::{AntDialect, CANCELLED, COUNT, Known, SPAWNED};
use crate::language::host::FromFile;
use crate::language::seat::Seat;
use crate::language::table::{AntChecker, blank, table};
use crate::space::Scent;
use crate::species::{Species, Written};
use crate::{limits, names};

impl Catalogue {
    /// The program's own catalogue, with these machines added or in the place of their namesakes.
    pub(crate) fn with_machines(self: &Arc<Self>, machines: &Family) -> Result<Arc<Self>> {
        let program = self.program();
        if machines.is_empty() {
            return Ok(program.clone());
        }
        limits::MACHINES.check(machines.len() as u64, "species")?;
        let whole = machines.written_out(&program.outside(machines)).map_err(|error| error.under("species"))?;
        let mut known = Known { names: program.names(), scents: program.scents() };
        for (name, machine) in whole.iter() {
            let kept = names::check(name).and_then(|()| names::keep(name)).map_err(within(name))?;
            if !known.names.species.contains(&kept) {
                known.names.species.push(kept);
            }
            known.scents.extend(own_scents(machine).map_err(within(name))?);
        }

        let species = whole.iter().map(|(name, machine)| (name, species_of(name, machine, &known, program)));
        // A species that extends another has all its mistakes too, so the other's own are told of first.
        let mut species = Vec::from_iter(species);
        species.sort_by_key(|(name, it)| it.as_ref().err().map(|_| machines.ancestors(name).count()));
        let mut catalogue = Self::clone(program);
        for (name, species) in species {
            catalogue = catalogue.with_species(species.map_err(within(name))?);
        }
        catalogue.validate().map_err(|error| error.into_bad_input().under("species"))?;
        catalogue.from_files = Some((program.clone(), whole));
        Ok(Arc::new(catalogue))
    }

    /// Every use of a name in the expressions of a whole machine.
    pub(crate) fn mentions_in(&self, machine: &MachineFile) -> Vec<Mention> {
        let known = Known { names: self.names(), scents: self.scents() };
        Checker::mentions_in(machine, self.vocabulary(), AntDialect::new(&known, Seat::Entrant))
    }
}

/// Makes the path of an error in a species' machine start at the top of its document.
fn within(species: &str) -> impl Fn(Error) -> Error {
    move |error| error.under(species).under("species")
}

fn own_scents(machine: &MachineFile) -> Result<Vec<Scent>> {
    let scent = |(name, node): (&str, Node)| {
        node.only(&["colour", "half_life"])?;
        let is_allowed = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
        if names::check(name).is_err() || !name.chars().all(is_allowed) {
            return node.path.refuse("the name can't be part of a key", "use lower-case letters, digits and `_`");
        }
        let scent = Scent::new(names::keep(name)?, node.under("colour", Node::colour)?.unwrap_or([120, 230, 200]));
        let half_life = node.under("half_life", |seconds| seconds.number_in(0.1, 3600.0))?;
        Ok(half_life.map_or(scent, |seconds| scent.half_life(seconds as f32)))
    };
    let all = machine.extras.get(&KeyPath::default(), "scents").map_or(Ok(Vec::new()), |all| all.entries())?;
    limits::OWN_SCENTS.check(all.len() as u64, "scents")?;
    all.into_iter().map(scent).collect()
}

fn species_of(name: &str, machine: &MachineFile, known: &Known, program: &Catalogue) -> Result<Species> {
    let own = |key: &str| machine.extras.get(&KeyPath::default(), key);
    let mut checker = Checker::new(machine, program.vocabulary(), AntDialect::new(known, Seat::of(machine)?))?;
    let code = checker.code()?;
    let work = code.work();
    let mut listens_for = code.listens_for.clone();
    let notices = code.notices.clone();
    let table = table(machine, code, &mut checker)?;

    let constants = checker.dialect.constants.clone();
    let mut species = Species::of_table(names::keep(name)?, Ok(table), constants, |turns| turns.take::<FromFile>());
    species.counts = all_of(COUNT, own("counts"), &checker)?;
    species.brings = all_of(SPAWNED, own("brings"), &checker)?;
    species.sends = all_of(NameKind::SENT, own("sends"), &checker)?;
    species.hears = all_of(NameKind::HEARD, own("hears"), &checker)?;
    if let Listening::For(names) = &mut listens_for {
        names.extend(&species.hears);
    }
    species.hears.extend(checker.names_of(CANCELLED));
    species.scents = [own_scents(machine)?, checker.dialect.scents.clone()].concat();
    species.shared = blank(&checker.own.shared);
    let states = |kind| checker.names_of(kind).map(move |state| (state, kind == NameKind::STATE));
    let asks_about = states(NameKind::STATE).chain(states(NameKind::INNERMOST_STATE)).collect();
    let actions = checker.actions_written.into();
    let Written { words, unfair, unfair_in_a_contest, .. } = checker.dialect.written;
    let [unfair, unfair_in_a_contest] = [unfair, unfair_in_a_contest].map(|refusal| refusal.map(within(name)));
    species.written = Written { asks_about, words, actions, work, listens_for, notices, unfair, unfair_in_a_contest };

    let is_set = |key: &str| own(key).map_or(Ok(false), |node| node.flag());
    let side = own("side").map(|side| side.read("\"nest\", \"intruder\", \"wild\" or \"neutral\""));
    species.side = side.transpose()?.unwrap_or_default();
    if let Some(radius) = own("radius") {
        species.radius = radius.number_in(0.0, 255.0)?.round() as u8;
    }
    species.leaves_remains = is_set("leaves_remains")?;
    species.is_played = is_set("played")?;
    species.look = looks::of_species(machine, program)?;
    species.state_looks = looks::of_states(machine, &species.look, program)?;
    // A state that is switched off is not in the chart.
    species.state_looks.retain(|(state, _)| species.chart.state_named(state).is_some());
    Ok(species)
}

/// The names of one kind that a species lists under a key, as a Rust species would, and then those that its code uses.
fn all_of(kind: NameKind, list: Option<Node>, checker: &AntChecker) -> Result<Vec<Text>> {
    let listed = |item: Node| {
        let name = names::keep(&item.name()?)?;
        checker.dialect.check(kind, name).map(|()| name).map_err(|error| item.blame(error))
    };
    // A name that comes to a word through a choice has not been checked, and may be one that is never chosen.
    let used = checker.names_of(kind).filter(|name| checker.dialect.check(kind, name).is_ok());
    list.iter().flat_map(Node::items).map(listed).chain(used.map(Ok)).collect()
}
