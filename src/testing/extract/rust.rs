//! A test as a Rust function. It makes the calls that `file_test.rs` would, in the same order.

use antnest_machine::file::Expected;
use glam::Vec2;

use super::super::FileTest;
use super::super::expectation::WorldExpectation;
use super::super::file_test::Prop;
use crate::constants::Applies;
use crate::document::{Document, Origin, to_toml};
use crate::error::Result;
use crate::world::{ActionKind, Plan};
use crate::{Catalogue, Id, Placement, Scenario};

pub(super) fn function(test: &FileTest, file: &Scenario) -> Result<String> {
    let words =
        test.name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '\'').filter(|it| !it.is_empty());
    let name = Vec::from_iter(words).join("_").replace('\'', "").to_lowercase();
    let names = variables(&test.entities);
    let variable = |id: Id| names.get(id.number() as usize - 1).cloned().unwrap_or("subject".to_owned());

    let mut lines = lab(test, file)?;
    lines.extend(
        test.walls
            .iter()
            .map(|it| format!("lab.apply(Action::add_wall({}, {}, {:?}));", vec2(it.from), vec2(it.to), it.thickness)),
    );
    let mut rest = Vec::from_iter(test.entities.iter().zip(&names).flat_map(|(prop, name)| staging(prop, name)));
    rest.extend(test.actions.iter().map(|timed| action(&timed.kind, variable)));
    for WorldExpectation { id, outcome, within, .. } in &test.expect {
        let id = id.unwrap_or(Id::FIRST);
        if test.save.is_some() {
            rest.push(format!(
                "let subject = lab.world().entities().map(|it| it.id()).find(|id| id.to_string() == \"{id}\").unwrap();"
            ));
        }
        rest.push(match (outcome, within, variable(id)) {
            (Some(Expected::To(to, Some(reason))), None, who) => format!("lab.expect({who}, {to:?}, {reason:?});"),
            (Some(Expected::To(to, Some(reason))), Some(seconds), who) => {
                format!("lab.expect_within({seconds:?}, {who}, {to:?}, {reason:?});")
            }
            (_, seconds, who) => format!("lab.expect_stay_for({:?}, {who});", seconds.unwrap_or(0.0)),
        });
    }
    for (prop, name) in test.entities.iter().zip(&names) {
        let uses = [format!("({name},"), format!(" {name},"), format!("({name})"), format!(" {name})")];
        let is_used = rest.iter().any(|line| uses.iter().any(|text| line.contains(text)));
        let binding = if is_used { format!("let {name} = ") } else { String::new() };
        lines.push(format!("{binding}{};", placing(&prop.placement)));
    }
    lines.extend(rest);

    // Text within quotes is skipped, so that a reason can't be taken for the use of a type.
    let code = Vec::from_iter(lines.iter().flat_map(|line| line.split('"').step_by(2))).concat();
    let uses = |item: &&str| code.contains(&format!("{item}::")) || code.contains(&format!("{item}("));
    let imports = Vec::from_iter(
        ["Action", "Catalogue", "Message", "Placement", "Scenario", "Side", "vec2"].into_iter().filter(uses),
    );
    let imports = if imports.is_empty() {
        "testing::Lab".to_owned()
    } else {
        format!("{{{}, testing::Lab}}", imports.join(", "))
    };
    Ok(format!("#[test]\nfn {name}() {{\n    use antnest::{imports};\n\n    {}\n}}\n", lines.join("\n    ")))
}

/// The lines that make the lab and set its constants.
fn lab(test: &FileTest, file: &Scenario) -> Result<Vec<String>> {
    let is_built_in = file.catalogue.program().has_the_names_of(&Catalogue::builtin());
    let catalogue = if is_built_in { "&Catalogue::builtin()" } else { "&catalogue()" };
    let mut lines =
        Vec::from_iter((!is_built_in).then(|| "// `catalogue()` stands for your program's own.".to_owned()));
    if let Some(save) = &test.save {
        lines.push("// No small scene repeats this moment, so the test opens a save.".to_owned());
        lines.push(format!("let mut lab = Lab::open({:?}, {catalogue});", save.to_string_lossy()));
        return Ok(lines);
    }
    let is_early = |key: &str| file.catalogue.constant(key).is_ok_and(|it| it.applies == Applies::AtRestart);
    let (early, late): (Vec<_>, Vec<_>) = test.set.0.iter().partition(|(key, _)| is_early(key));
    let Plan { machines, .. } = &file.plan;
    lines.push(if !early.is_empty() || !test.nests.is_empty() || !machines.is_empty() {
        let nests = if test.nests.is_empty() { vec![Default::default()] } else { test.nests.clone() };
        let mut values = super::scene::table([("base", "empty".into())]);
        values.extend(to_toml(nests).map(|nests| ("nests".to_owned(), nests)));
        values.extend(early.iter().filter_map(|&(key, value)| Some((key.clone(), to_toml(value)?))));
        values.extend((!machines.is_empty()).then(|| ("species".to_owned(), machines.to_table().into())));
        let ground = Document::new(Origin::Text("the test".to_owned()), "").saying(values)?;
        format!(
            "let ground = {:?};\n    let mut lab = Lab::on(&Scenario::from_toml(ground, {catalogue}).unwrap());",
            ground.text()
        )
    } else if is_built_in {
        "let mut lab = Lab::new();".to_owned()
    } else {
        format!("let mut lab = Lab::of({catalogue});")
    });
    lines.extend(late.iter().map(|(key, value)| format!("lab.set({key:?}, {});", literal(&value.to_string()))));
    Ok(lines)
}

/// A Rust variable's name for each entity. It comes from the species, and is never a keyword or used twice.
fn variables(entities: &[Prop]) -> Vec<String> {
    let name = |(place, prop): (usize, &Prop)| {
        let species = &prop.placement.species;
        let is_plain = Catalogue::builtin().species_names().any(|name| name == species);
        match (is_plain, entities[..place].iter().any(|other| other.placement.species == *species)) {
            (true, false) => species.clone(),
            (true, true) => format!("{species}_{}", place + 1),
            (false, _) => format!(
                "the_{}_{}",
                species.split(['-', '_']).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("_"),
                place + 1
            ),
        }
    };
    entities.iter().enumerate().map(name).collect()
}

/// A TOML value as a Rust argument. A short number or a flag stays bare, and anything else becomes a string.
fn literal(toml: &str) -> String {
    let is_short = toml.len() < 9 && (toml.parse::<f64>().is_ok_and(f64::is_finite) || toml.parse::<bool>().is_ok());
    if is_short { toml.to_owned() } else { format!("{toml:?}") }
}

fn pair(point: Vec2) -> String {
    format!("{:?}", point.to_array())
}

fn vec2(point: Vec2) -> String {
    format!("vec2({:?}, {:?})", point.x, point.y)
}

fn placing(placement: &Placement) -> String {
    let Placement { species, at, facing, nest, side, invulnerable, set, .. } = placement;
    let at = at.unwrap_or_default();
    let mut details = String::from_iter(facing.map(|degrees| format!(".facing({degrees:?})")));
    details.extend(nest.iter().map(|name| format!(".nest({name:?})")));
    details.extend(side.map(|side| format!(".side(Side::{side:?})")));
    details.extend(invulnerable.then_some(".invulnerable()"));
    details.extend(set.0.iter().map(|(key, value)| format!(".set({key:?}, {})", literal(&value.to_string()))));
    match details.is_empty() {
        true => format!("lab.place({species:?}, {})", pair(at)),
        false => format!("lab.add(Placement::of({species:?}).at({}){details})", vec2(at)),
    }
}

fn staging(prop: &Prop, who: &str) -> Vec<String> {
    let mut lines = Vec::from_iter(prop.came_from.iter().map(|state| format!("lab.resume({who}, {state:?}, 0.0);")));
    lines.extend(match (&prop.state, prop.time_in_state) {
        (Some(state), Some(seconds)) => Some(format!("lab.resume({who}, {state:?}, {seconds:?});")),
        (Some(state), None) => Some(format!("lab.enter({who}, {state:?});")),
        (None, _) => None,
    });
    lines.extend(
        prop.memory
            .iter()
            .map(|(field, value)| format!("lab.remember({who}, {field:?}, {});", literal(&value.to_string()))),
    );
    lines.extend(prop.load.iter().map(|load| format!("lab.give({who}, {load:?});")));
    lines.extend(prop.walk.map(|walk| format!("lab.walk({who}, {}, {:?});", pair(walk.to), walk.speed)));
    lines.extend(prop.wound.map(|it| format!("lab.wound({who}, {}, {}, {:?});", it.health, pair(it.from), it.ago)));
    lines.extend(prop.age.map(|seconds| format!("lab.age({who}, {seconds:?});")));
    lines.extend(prop.lucky.iter().map(|reason| format!("lab.force_chance_of({who}, {reason:?});")));
    lines.extend(prop.hold.then(|| format!("lab.hold({who});")));
    lines
}

fn action(kind: &ActionKind, variable: impl Fn(Id) -> String) -> String {
    match kind {
        ActionKind::Paint { scent, at, radius, amount, .. } => {
            format!("lab.apply(Action::paint({scent:?}, {}, {radius:?}, {amount:?}));", vec2(*at))
        }
        ActionKind::Steer(it) => {
            let aim = it.aim.map_or("None".to_owned(), |aim| format!("Some({})", vec2(aim)));
            format!("lab.apply(Action::steer({}, {aim}, {}));", vec2(it.walk), it.fire)
        }
        ActionKind::Send { id, message, point, entity, number, .. } => {
            let mut details = String::from_iter(point.map(|point| format!(".at({})", vec2(point))));
            details.extend(entity.map(|id| format!(".about({})", variable(id))));
            details.extend(number.map(|number| format!(".with_number({number:?})")));
            let message =
                if details.is_empty() { format!("{message:?}") } else { format!("Message::new({message:?}){details}") };
            format!("lab.send({}, {message});", variable(*id))
        }
        _ => unreachable!("a scene has no other actions"),
    }
}
