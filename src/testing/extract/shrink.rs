//! Dropping all that can go from a scene, and rounding its numbers, while the same thing happens for the same reason.

use toml::{Table, Value};

use super::super::FileTest;
use super::{Moment, scene};
use crate::tagging::ENTITY;
use crate::{Id, Scenario, panics};

/// Without these a test would not read well, or would depend on the seed.
const KEPT: [&str; 3] = ["species", "at", ENTITY];

/// Gives nothing if even the whole scene does not repeat the moment.
pub(super) fn shrink(scene: Table, moment: &Moment, file: &Scenario) -> Option<Table> {
    let mut scene = Value::Table(scene);
    let reasons = reasons_in(&scene, moment, file)?;
    let still_holds = |scene: &Value| reasons_in(scene, moment, file).as_ref() == Some(&reasons);
    // What one round drops may let the next drop more.
    for _ in 0..3 {
        let before = scene.clone();
        simplify(&mut scene, &mut Vec::new(), &still_holds);
        if scene == before {
            break;
        }
    }
    scene.as_table().map(scene::finished)
}

/// If the scene passes: the explanation of the edge that fires, or of all that don't, without their numbers.
fn reasons_in(scene: &Value, moment: &Moment, file: &Scenario) -> Option<String> {
    let test: FileTest = scene::finished(scene.as_table()?).try_into().ok()?;
    panics::set_hook();
    let mut lab = panics::catch(|| test.stage(file)).ok()?;
    let (staged, real) = (lab.world().get(Id::FIRST)?, moment.world.get(moment.id)?);
    if (staged.species, staged.brain.state()) != (real.species, real.brain.state()) {
        return None;
    }
    // A time with no state would not say what it is the time in.
    if test.entities.iter().any(|prop| prop.time_in_state.is_some() && prop.state.is_none()) {
        return None;
    }
    let ways_out = lab.world().explain(Id::FIRST)?.ways_out;
    let ways_out = ways_out.iter().filter(|way| moment.transition.is_none_or(|it| it.reason == way.reason));
    let words = String::from_iter(ways_out.map(|way| way.check.to_string()));
    panics::catch(|| test.expect_of(&mut lab)).ok()?;
    Some(words.replace(|letter: char| letter.is_ascii_digit() || ".-".contains(letter), ""))
}

/// The way to a value: its place in each table or list.
fn find<'a>(value: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(value, |value, &place| match value {
        Value::Table(table) => table.iter_mut().nth(place).expect("the path was followed").1,
        list => &mut list[place],
    })
}

fn simplify(scene: &mut Value, path: &mut Vec<usize>, still_holds: &impl Fn(&Value) -> bool) {
    let attempt = |scene: &mut Value, path: &[usize], change: &dyn Fn(&mut Value)| {
        let mut changed = scene.clone();
        change(find(&mut changed, path));
        let holds = changed == *scene || still_holds(&changed);
        if holds {
            *scene = changed;
        }
        holds
    };
    match find(scene, path).clone() {
        Value::Float(number) => {
            let rounded = [10.0, 1.0, 0.1, 0.01].into_iter().flat_map(|step: f64| {
                let nearest = (number / step).round();
                [nearest, nearest + (number - nearest * step).signum()]
                    .map(|steps| (steps * step * 100.0).round() / 100.0)
            });
            // A small number, such as a time, would be lost among the tens.
            let is_near = |new: &f64| (new - number).abs() <= (0.3 * number.abs()).max(1.0);
            rounded.filter(is_near).any(|new| attempt(scene, path, &|value| *value = Value::Float(new)));
        }
        Value::Table(table) => {
            let is_top = path.is_empty();
            for (place, key) in
                table.keys().enumerate().rev().filter(|(_, key)| !is_top || !["name", "expect"].contains(&key.as_str()))
            {
                let is_kept = KEPT.contains(&key.as_str());
                if is_kept
                    || !attempt(scene, path, &|value| {
                        value.as_table_mut().into_iter().for_each(|it| it.retain(|other, _| other != key))
                    })
                {
                    path.push(place);
                    simplify(scene, path, still_holds);
                    path.pop();
                }
            }
        }
        Value::Array(items) => {
            for (place, item) in items.iter().enumerate().rev() {
                if !item.is_table()
                    || !attempt(scene, path, &|value| drop(value.as_array_mut().map(|it| it.remove(place))))
                {
                    path.push(place);
                    simplify(scene, path, still_holds);
                    path.pop();
                }
            }
        }
        _ => {}
    }
}
