//! From machines to a catalogue: each species' side, body and look, and warnings of what is probably a slip.

use std::collections::BTreeSet;
use std::sync::Arc;

use antnest_machine::language::{Checker, Dialect, Node, Parameter, Text, Type};

use super::Machines;
use super::dialect::{AntDialect, Known};
use super::fair_play::{BODY_KEYS, BRAIN_KEYS};
use super::looks;
use super::table::{blank, table};
use super::words::WORDS;
use crate::error::{Error, Result};
use crate::limits;
use crate::space::Scent;
use crate::species::{Catalogue, Picture, Species, Written};

impl Catalogue {
    /// The program's own catalogue, with these machines added or in the place of their namesakes.
    pub(crate) fn with_machines(self: &Arc<Self>, machines: &Machines) -> Result<Arc<Self>> {
        let program = self.program();
        if machines.is_empty() {
            return Ok(program.clone());
        }
        let mut known = Known { names: program.names(), scents: program.scents() };
        let whole = program.written_out(machines)?;
        let mut nodes = Vec::new();
        for (name, value) in &whole {
            let node = Node::new(&["species", name], value);
            node.only(&[&BRAIN_KEYS[..], &BODY_KEYS].concat())?;
            let name = node.keep(name)?;
            if !known.names.species.contains(&name) {
                known.names.species.push(name);
            }
            known.scents.extend(own_scents(&node)?);
            nodes.push((name, node));
        }

        let species = nodes.iter().map(|(name, node)| (name, species_of(name, node, &known, program)));
        // A species that extends another has all its mistakes too, so the other's own are told of first.
        let mut species = Vec::from_iter(species);
        species.sort_by_key(|(name, it)| it.as_ref().err().map(|_| super::family::ancestors(machines, name).count()));
        let mut catalogue = Self::clone(program);
        for (_, species) in species {
            catalogue = catalogue.with_species(species?);
        }
        catalogue.validate().map_err(|error| error.into_bad_input().under("species"))?;
        catalogue.from_files = Some((program.clone(), whole));
        Ok(Arc::new(catalogue))
    }

    /// What is allowed in a machine from a file, but is probably not meant. `sent` are the scenario's own messages.
    pub(crate) fn warnings<'a>(&'a self, sent: impl Iterator<Item = &'a str>) -> Vec<String> {
        /// The most warnings of each kind. Working out a fix takes time, and nobody reads more.
        const MOST: usize = 10;
        let from_files = || self.species.iter().filter(|species| self.machine_of(species.name).is_some());
        let heard: BTreeSet<&str> = self.species.iter().flat_map(|species| &species.hears).copied().collect();
        let mut sent: BTreeSet<&str> = sent.chain(from_files().flat_map(|species| &species.sends).copied()).collect();
        let in_vain = |verb: &str, name: &str, others: &BTreeSet<&str>| {
            let fix = Error::suggestion(name, others.iter().copied());
            let fix = fix.unwrap_or_else(|| match verb {
                "hears" => format!("add an edge whose condition is `hears('{name}')`"),
                _ => "send it with `shout` or `send`".to_owned(),
            });
            format!("nothing {verb} the message `{name}`: {fix}")
        };
        let mut warnings =
            Vec::from_iter(sent.difference(&heard).map(|name| in_vain("hears", name, &heard)).take(MOST));

        sent.extend(self.species.iter().flat_map(|species| &species.sends).copied().chain(["call"]));
        for Species { name, chart, hears, look, written, .. } in from_files() {
            warnings.extend(half_a_walk(&written.words).map(|what| format!("a `{name}` {what}")));
            let vain_questions = written.asks_about.iter().filter_map(|&(state, may_be_a_parent)| {
                let fix = self.why_none_is_in(state, may_be_a_parent)?;
                Some(format!("a `{name}` asks in vain about the state `{state}`: {fix}"))
            });
            warnings.extend(vain_questions.take(MOST));
            let picture = look.picture.as_deref().and_then(|bytes| Picture::of(bytes).ok());
            warnings.extend(picture.iter().flat_map(Picture::parts_not_drawn).map(|part| {
                format!("the sprite of `{name}` has `<{part}>`, which is not drawn: turn that into plain shapes")
            }));
            let awaited = hears.iter().chain(chart.states.iter().flat_map(|state| &state.defers));
            warnings.extend(
                awaited.filter(|name| !sent.contains(*name)).map(|name| in_vain("sends", name, &sent)).take(MOST),
            );
            for lonely in chart.unreachable_states().into_iter().take(MOST).map(|state| chart.state(state).name) {
                // Many states end in `ing`, so only a like beginning suggests a slip.
                let is_like = |other: &&str| *other != lonely && strsim::jaro_winkler(lonely, other) > 0.9;
                let meant = chart.states.iter().map(|state| state.name).find(is_like);
                let or = meant.map(|meant| format!(", or did you mean `{meant}`?")).unwrap_or_default();
                warnings.push(format!(
                    "nothing leads to the state `{lonely}` of `{name}`: add an edge to it, or put states within it{or}"
                ));
            }
        }
        warnings
    }

    fn why_none_is_in(&self, name: &str, may_be_a_parent: bool) -> Option<String> {
        let states = || self.species.iter().flat_map(|species| &species.chart.states);
        if states().any(|state| state.name == name && (may_be_a_parent || !state.is_parent())) {
            None
        } else if states().any(|state| state.name == name) {
            Some(format!("`state_of` gives only innermost states, so write `is_in(entity, '{name}')`"))
        } else {
            Some(Error::suggestion(name, states().map(|state| state.name)).unwrap_or("no species has it".to_owned()))
        }
    }
}

/// A warning if a species sets a speed but no destination, or the other way round. A behaviour or a program's own word
/// may supply either, so a species that uses one gets no warning.
fn half_a_walk(words: &BTreeSet<String>) -> Option<&'static str> {
    let uses = |names: &[&str]| names.iter().any(|&name| words.contains(name));
    let has_help = uses(&["behave"]) || words.iter().any(|name| WORDS.iter().all(|word| word.usage.name != *name));
    match (uses(&["walk_at"]), uses(&["head_for", "follow", "run_from"])) {
        _ if has_help => None,
        (true, false) => {
            Some("has a speed and no destination, so `walk_at` has no effect: try `head_for` too, or `step`")
        }
        (false, true) => Some("has somewhere to go and no speed, so it stands still: try `walk_at(50)` too"),
        _ => None,
    }
}

fn own_scents(species: &Node) -> Result<Vec<Scent>> {
    let scent = |(name, node): (&str, Node)| {
        node.only(&["colour", "half_life"])?;
        if !name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_') {
            return node.refuse("the name can't be part of a key", "use lower-case letters, digits and `_`");
        }
        let scent = Scent::new(node.keep(name)?, node.colour()?.unwrap_or([120, 230, 200]));
        Ok(node.number_in("half_life", 0.1, 3600.0)?.map_or(scent, |seconds| scent.half_life(seconds)))
    };
    let all = species.entries_of("scents")?;
    limits::OWN_SCENTS.check(all.len() as u64, "").map_err(|error| species.blame(error))?;
    all.into_iter().map(scent).collect()
}

fn species_of(name: &'static str, node: &Node, known: &Known, program: &Catalogue) -> Result<Species> {
    let mut checker = Checker::new(node, program.vocabulary(), AntDialect::new(known))?;
    for (key, parameter) in [("counts", "word"), ("brings", "species"), ("sends", "sent"), ("hears", "heard")] {
        for item in node.items_of(key) {
            let parameter = Parameter { name: parameter, kind: Type::of::<Text>() };
            checker.dialect.quoted(item.name()?, &parameter).map_err(|error| item.blame(error))?;
        }
    }
    let (table, work) = table(node, &mut checker)?;
    let AntDialect { constants, counts, brings, sends, hears, scents, written, .. } = checker.dialect;

    let mut species = Species::of_table(name, Ok(table), constants);
    species.counts = counts;
    species.brings = brings;
    species.sends = sends;
    species.hears = hears;
    species.scents = [own_scents(node)?, scents].concat();
    species.side = node.maybe("side", "\"nest\", \"intruder\", \"wild\" or \"neutral\"")?.unwrap_or_default();
    species.radius = node.number_in("radius", 0.0, 255.0)?.map_or(species.radius, |radius| radius.round() as u8);
    species.leaves_remains = node.flag("leaves_remains")?;
    species.is_played = node.flag("played")?;
    species.shared = blank(&checker.own.shared);
    species.written = Written { actions: checker.actions_written.into(), work, ..written };
    species.look = looks::of_species(node, program)?;
    species.state_looks = looks::of_states(node, &species.look, program)?;
    // A state that is switched off is not in the chart.
    species.state_looks.retain(|(state, _)| species.chart.state_named(state).is_some());
    Ok(species)
}
