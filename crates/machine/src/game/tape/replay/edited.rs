//! The game's machines as some edited files make them, and a taped brain's twin in one of those.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::index::TapedVersion;
use super::playhead::{Playhead, Taped};
use super::{Tape, VersionIndex};
use crate::chart::Chart;
use crate::error::Result;
use crate::file::MachineFile;
use crate::game::brain::Brain;
use crate::game::changes::Renames;
use crate::game::machine::Machine;
use crate::game::outline::{Outline, Variable};
use crate::game::runner::Access;
use crate::game::tape::format::Intervention;
use crate::language::{Datum, Words};

/// The text of each of the game's files, by its label.
pub type Texts = BTreeMap<String, String>;

/// The machines of a tape, loaded from other texts. Every one that those reach has been checked.
pub struct Edited {
    texts: Texts,
    /// The versions that the texts are an edit of, and that they change.
    pub(super) machines: BTreeMap<VersionIndex, Rc<EditedMachine>>,
    /// By brain: the first tick that has been found to go differently, and its twin as that tick finds it.
    pub(super) twins: Rc<RefCell<BTreeMap<usize, (u32, Brain)>>>,
    /// Whether the edit changes `start` or `born`. A tape begins after birth, so it can't try that.
    pub changes_the_birth: bool,
    /// Whether some ticks are not tried, as they ran on an earlier version of the edited file.
    pub leaves_out_versions: bool,
}

pub(super) struct EditedMachine {
    pub machine: Machine<Taped>,
    pub chart: Arc<Chart>,
    pub renames: Renames,
    /// By memory of the taped machine: its place in this one.
    pub memories: Vec<Option<usize>>,
}

impl Tape {
    /// The last version of each machine.
    pub(super) fn last_versions(&self) -> Vec<VersionIndex> {
        let by_file = BTreeMap::from_iter(self.versions_in_order().map(|index| (self.file_of(index), index)));
        by_file.into_values().collect()
    }

    /// In the order in which the game last took them up.
    pub(super) fn versions_in_order(&self) -> impl DoubleEndedIterator<Item = VersionIndex> {
        let mut all = Vec::from_iter((0..self.index.versions.len() as u32).map(VersionIndex));
        all.sort_by_key(|&index| self.index.version(index).taken_up);
        all.into_iter()
    }

    /// Each of the game's files, as the game last had it.
    pub fn texts(&self) -> Texts {
        let sheets = self.versions_in_order().flat_map(|index| &self.index.version(index).machine.program.sheets);
        sheets.map(|sheet| (sheet.label.clone(), sheet.text.clone())).collect()
    }

    /// Loads the machines from these texts. It fails if one has a mistake.
    pub fn edited(&self, texts: Texts) -> Result<Edited> {
        let last = self.texts();
        let mut edited = Edited {
            texts,
            machines: BTreeMap::new(),
            twins: Rc::default(),
            changes_the_birth: false,
            leaves_out_versions: false,
        };
        let texts = &edited.texts;
        for index in self.versions_in_order() {
            let version = self.index.version(index);
            let sheets = &version.machine.program.sheets;
            let changed = Vec::from_iter(
                sheets.iter().filter(|it| texts.get(&it.label).is_some_and(|text| *text != last[&it.label])),
            );
            if changed.is_empty() {
                continue;
            }
            if changed.iter().any(|sheet| sheet.text != last[&sheet.label]) {
                edited.leaves_out_versions = true;
                continue;
            }
            // The files that have not been edited stay as this version had them.
            let mut own = texts.clone();
            let unedited = sheets.iter().filter(|sheet| changed.iter().all(|other| other.label != sheet.label));
            own.extend(unedited.map(|sheet| (sheet.label.clone(), sheet.text.clone())));
            if let Some(new) = EditedMachine::of(version, &own)? {
                let births =
                    [&version.machine, &new.machine].map(|it| it.program.whole().map(|it| (it.start, it.born)).ok());
                edited.changes_the_birth |= births[0] != births[1];
                edited.machines.insert(index, Rc::new(new));
            }
        }
        edited.leaves_out_versions &= !edited.machines.is_empty();
        Ok(edited)
    }
}

impl Edited {
    /// Whether it changes any machine, and not only comments, tests or a diagram.
    pub fn changes_a_machine(&self) -> bool {
        !self.machines.is_empty()
    }

    /// Goes on with what has been found of an earlier edit, if the two differ only in comments, tests or a diagram.
    pub fn going_on_from(self, earlier: &Self) -> Self {
        let rules =
            |edit: &Self| Vec::from_iter(edit.machines.iter().map(|(&at, it)| (at, rules_of(&it.machine).ok())));
        if rules(&self) == rules(earlier) {
            Self { machines: earlier.machines.clone(), twins: earlier.twins.clone(), ..self }
        } else {
            self
        }
    }

    /// Whether two edits differ only in comments, tests or a diagram, so that the tape need not be tried again.
    pub fn has_the_findings_of(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.twins, &other.twins)
    }

    /// The machine that the texts make of a version's file, unless that is just as the version is.
    pub(super) fn machine_for(&self, tape: &Tape, index: VersionIndex) -> Result<Option<Rc<EditedMachine>>> {
        match self.machines.get(&index) {
            Some(machine) => Ok(Some(machine.clone())),
            None => Ok(EditedMachine::of(tape.index.version(index), &self.texts)?.map(Rc::new)),
        }
    }

    pub(super) fn twin_at(&self, brain: usize, tick: u32) -> Option<Brain> {
        self.twins.borrow().get(&brain).filter(|(own, _)| *own == tick).map(|(_, twin)| twin.clone())
    }
}

pub(super) fn load(label: &str, texts: &Texts, words: &Words<Taped>) -> Result<Machine<Taped>> {
    let read = |name: &str| texts.get(name).cloned().ok_or("it is not on the tape");
    Machine::parse_with(label, texts.get(label).map_or("", |text| text), words, read)
}

/// A machine's file with nothing that is only for people.
fn rules_of(machine: &Machine<Taped>) -> Result<MachineFile> {
    let mut file = MachineFile { about: None, extras: Default::default(), ..machine.program.whole()? };
    for state in file.states.values_mut() {
        (state.about, state.at, state.colour) = (None, None, None);
    }
    Ok(file)
}

/// Where an edit leaves a memory. It has been renamed if just one new memory has its type and its place in every action.
fn place_of_a_memory(slot: Variable, old: &Outline, new: &Outline) -> Option<usize> {
    let is_alike = |other: Variable| {
        !old.memory.contains(&other) && other.kind == slot.kind && new.actions_on(other) == old.actions_on(slot)
    };
    let mut alike = (0..new.memory.len()).filter(|&place| is_alike(new.memory[place]));
    new.memory.iter().position(|&other| other == slot).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

impl EditedMachine {
    fn of(version: &TapedVersion, texts: &Texts) -> Result<Option<Self>> {
        let old = &version.machine;
        if old.program.sheets.iter().all(|sheet| texts.get(&sheet.label) == Some(&sheet.text)) {
            return Ok(None);
        }
        let machine = load(old.program.outline.label, texts, &old.words)?;
        if rules_of(&machine)? == rules_of(old)? {
            return Ok(None);
        }
        let [old, new] = [old, &machine].map(|it| &it.program.outline);
        let memories = old.memory.iter().map(|&slot| place_of_a_memory(slot, old, new)).collect();
        Ok(Some(Self { chart: Arc::new(new.chart.clone()), renames: Renames::between(old, new), memories, machine }))
    }

    /// The brain that a reload would make of a taped one, or else why the tape can't tell.
    pub fn twin_of(&self, brain: &Brain, version: &TapedVersion) -> Result<Brain, String> {
        let known = &version.machine.program.outline.shared;
        let shared = &self.machine.program.outline.shared;
        if let Some((slot, _)) = shared.iter().find(|(slot, _)| known.iter().all(|(other, _)| other != slot)) {
            return Err(format!("the edit shares the memory `{}`, whose value is not on the tape", slot.name));
        }
        let mut twin = brain.clone();
        let playhead = Playhead::knowing(Arc::new([]), None, false);
        if self.machine.take_over(&mut twin, Access::Senses(&playhead)).step.is_some() {
            return Err(format!("it is in `{}`, which the edit leaves it no way to be in", brain.state()));
        }
        if let Some(asked) = playhead.turn.into_inner().unanswered.filter(|_| self.has_a_new_memory()) {
            return Err(format!("its `born` asks {}, which the game was never asked", asked.in_words()));
        }
        for (value, place) in brain.mind.memory.iter().zip(&self.memories) {
            if let Some(place) = *place {
                twin.mind.memory[place] = value.clone();
            }
        }
        twin.mind.constants = self.constants_for(&brain.mind.constants, version);
        Ok(twin)
    }

    fn has_a_new_memory(&self) -> bool {
        self.memories.iter().flatten().count() < self.machine.program.memory.len()
    }

    /// Does to a twin what the game did to the taped brain.
    pub fn make(&self, write: &Intervention, twin: &mut Brain, version: &TapedVersion) {
        match write {
            Intervention::Message(message) => _ = twin.send(*message),
            Intervention::Memory(place, value) if let Some(&Some(place)) = self.memories.get(*place) => {
                twin.mind.memory[place] = value.clone();
            }
            Intervention::Constants(values) => twin.mind.constants = self.constants_for(values, version),
            _ => {}
        }
    }

    /// A constant that the game has set stays set, and any other has the value that the edited file gives it.
    fn constants_for(&self, taped: &[Datum], version: &TapedVersion) -> Arc<[Datum]> {
        let old = || version.machine.program.constants.iter().zip(taped);
        let set = |slot| {
            old().find(|(declared, value)| declared.slot == slot && version.value_in_the_file(declared) != *value)
        };
        let all = self.machine.program.constants.iter();
        all.map(|declared| set(declared.slot).map_or(version.value_in_the_file(declared), |(_, value)| value).clone())
            .collect()
    }
}
