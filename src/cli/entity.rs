//! `antnest explain` and `antnest extract`: one entity of a save, as text and as a test.

use std::path::{Path, PathBuf};

use antnest_machine::chart::ChartState;

use super::arguments::EntityArguments;
use super::{outputs, print, shell, tell};
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::files::{Disk, Files};
use crate::job::finish;
use crate::save;
use crate::space::Id;
use crate::testing::{Extract, Prospect};
use crate::world::World;

/// An entity's id, from the number that is given for a flag.
pub(super) fn id_of(number: u64, flag: &str) -> Result<Id> {
    Id::new(number).ok_or_else(|| {
        Error::input(format!("no entity has the id {number}"), "an id is a whole number, from 1").at(flag)
    })
}

fn open(
    EntityArguments { save, id, label, seconds, tick }: &EntityArguments,
    catalogue: &Catalogue,
) -> Result<(World, Id)> {
    let id = id_of(*id, "--id")?;
    if label.is_some() || seconds.is_some() || tick.is_some() {
        let cause = "`--seconds`, `--tick` and `--label` are for a tape, whose name ends in .tape";
        return Err(Error::input(cause, "leave them out: a save is of one moment").at(save.display()));
    }
    if !save::is_a_save(save) && (save.is_file() || catalogue.scenario_names().any(|name| save.as_os_str() == name)) {
        let command = shell::command(["run", &shell::path(save), "--save", "a.save"].map(str::to_owned));
        return Err(Error::input("this is not a save", format!("make one: {command}")).at(save.display()));
    }
    let world = World::load(save, catalogue)?;
    if world.get(id).is_none() {
        let some = Vec::from_iter(world.entities().take(8).map(|entity| world.name_of(entity.id()))).join(", ");
        let fix =
            if some.is_empty() { "choose a save that has some".to_owned() } else { format!("the oldest are {some}") };
        return Err(Error::input(format!("the save has no entity {id}"), fix).at("--id"));
    }
    Ok((world, id))
}

pub(super) fn line_for_a_state(state: &ChartState, depth: usize, seconds: f32) -> String {
    let line = format!("{:indent$}{} for {seconds:.1} s. {}", "", state.name, state.about, indent = 2 + 2 * depth);
    format!("{}\n", line.trim_end())
}

/// Some lines under a title, unless there are none.
pub(super) fn section(title: &str, lines: &[String]) -> String {
    if lines.is_empty() { String::new() } else { format!("\n{title}\n  {}\n", lines.join("\n  ")) }
}

pub(super) fn explain(arguments: &EntityArguments, catalogue: &Catalogue) -> Result<()> {
    let (world, id) = open(arguments, catalogue)?;
    let entity = world.find(id)?;
    let now = world.tick();
    let [x, y] = entity.location().to_array();
    let brain = entity.brain();
    let mut text =
        format!("{} at [{x:.0}, {y:.0}], at tick {} of seed {}\n", world.name_of(id), now.count(), world.seed());
    for (depth, &state) in brain.chart().path_to(brain.current()).iter().enumerate() {
        text += &line_for_a_state(brain.chart().state(state), depth, now.seconds_since(brain.since(state)));
    }
    for fact in world.facts_of(entity).iter() {
        text += &format!("  {fact}\n");
    }

    let mut section = |title: &str, lines: Vec<String>| text += &section(title, &lines);
    if let Some(explanation) = world.explain(id) {
        let next = explanation.next().map(|way| way.edge);
        let ways_out = explanation.ways_out.iter().map(|way| {
            let owner = way.owner.unwrap_or("any state");
            let mark = if next == Some(way.edge) { "  <- next" } else { "" };
            format!("{owner} -> {} ({}): {}{mark}", way.to, way.reason, way.in_words())
        });
        section("Ways out, in order", ways_out.collect());
        section(
            "What it can do here",
            explanation.abilities.iter().map(|it| format!("{}: {}", it.name, it.check)).collect(),
        );
    }
    section("Messages waiting", world.mail().inbox_of(id).map(|message| message.name.to_owned()).collect());
    for (title, fields) in world.memories_in_words(entity) {
        section(title, fields.iter().map(|(name, value)| format!("{name}: {value}")).collect());
    }
    section("Findings", world.findings().iter().filter(|it| it.id == Some(id)).map(|it| it.text.clone()).collect());
    print(text)
}

pub(super) fn extract(
    arguments: &EntityArguments,
    is_rust: bool,
    out: Option<PathBuf>,
    catalogue: &Catalogue,
) -> Result<()> {
    let (world, id) = open(arguments, catalogue)?;
    let moment = finish(Prospect::next(&world, id))?;
    outputs::check(&[&out], std::slice::from_ref(&arguments.save))?;
    let extract = finish(Extract::new(&moment, None));
    let mut save = arguments.save.clone();
    if let Some(out) = out.as_ref().filter(|_| extract.needs_a_save()) {
        let path = Disk.free_name(&out.with_extension("").to_string_lossy(), "save");
        moment.world.save(&path)?;
        save = path.file_name().unwrap_or_default().into();
    }
    let toml = extract.toml(&save, out.is_some())?;
    finish(extract.verify(&toml, out.as_deref().unwrap_or(Path::new("test.toml")), &Disk))?;
    if extract.needs_a_save() {
        tell(format!(
            "antnest: no small scene repeats this moment, so the test opens `{}`",
            crate::text::visible(save.display())
        ));
    }
    let text = match (is_rust, &out) {
        (false, _) => toml,
        // A Rust test runs in its crate's folder, and not in its own.
        (true, Some(out)) => extract.rust(&out.with_file_name(save), true)?,
        (true, None) => extract.rust(&save, false)?,
    };
    out.map_or_else(|| print(&text), |out| Disk.write(&out, text.as_bytes()))
}
