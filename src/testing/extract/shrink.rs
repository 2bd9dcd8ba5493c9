//! Dropping all that can go from a scene, and rounding its numbers, while the same thing happens for the same reason.

use toml::{Table, Value};

use super::super::FileTest;
use super::{Prospect, scene};
use crate::job::pause;
use crate::tagging::ENTITY;
use crate::{Id, Scenario};

/// The keys that are never dropped. Without these a test would not read well, or would depend on the seed.
const KEPT: [&str; 3] = ["species", "at", ENTITY];

struct Shrinker<'a> {
    scene: Value,
    moment: &'a Prospect,
    file: &'a Scenario,
    /// What the whole scene gave, and every smaller one must.
    reasons: String,
}

/// Gives nothing if even the whole scene does not repeat the moment.
pub(super) async fn shrink(scene: Table, moment: &Prospect, file: &Scenario) -> Option<Table> {
    let scene = Value::Table(scene);
    let mut shrinker = Shrinker { reasons: reasons_in(&scene, moment, file).await?, scene, moment, file };
    // What one round drops may let the next drop more.
    for _ in 0..3 {
        let before = shrinker.scene.clone();
        shrinker.simplify(&[]).await;
        if shrinker.scene == before {
            break;
        }
    }
    shrinker.scene.as_table().map(scene::finished)
}

/// If the scene passes: the explanation of the edge that fires, or of all that don't, without their numbers.
async fn reasons_in(scene: &Value, moment: &Prospect, file: &Scenario) -> Option<String> {
    pause().await;
    let test = FileTest::read(&scene::finished(scene.as_table()?).into()).ok()?;
    let mut trial = test.stage(file).ok()?;
    let staged = trial.world.get(Id::FIRST)?;
    let real = moment.world.get(moment.id)?;
    if (staged.species, staged.brain.state()) != (real.species, real.brain.state()) {
        return None;
    }
    // A time with no state would not say what it is the time in.
    if test.entities.iter().any(|prop| prop.time_in_state.is_some() && prop.state.is_none()) {
        return None;
    }
    let ways_out = trial.world.explain(Id::FIRST)?.ways_out;
    let ways_out = ways_out.iter().filter(|way| moment.transition.is_none_or(|it| it.reason == way.reason));
    let words = String::from_iter(ways_out.map(|way| way.check.to_string()));
    test.expect_of(&mut trial).await.ok()?;
    Some(words.replace(|letter: char| letter.is_ascii_digit() || ".-".contains(letter), ""))
}

/// The value at a path, which gives its place in each table or list on the way.
fn find<'a>(value: &'a mut Value, path: &[usize]) -> &'a mut Value {
    path.iter().fold(value, |value, &place| match value {
        Value::Table(table) => table.iter_mut().nth(place).expect("the path was followed").1,
        list => &mut list[place],
    })
}

impl Shrinker<'_> {
    /// Makes a change, and returns true, if the same thing then still happens.
    async fn attempt(&mut self, path: &[usize], change: impl FnOnce(&mut Value)) -> bool {
        let mut changed = self.scene.clone();
        change(find(&mut changed, path));
        let holds =
            changed == self.scene || reasons_in(&changed, self.moment, self.file).await.as_ref() == Some(&self.reasons);
        if holds {
            self.scene = changed;
        }
        holds
    }

    async fn simplify(&mut self, path: &[usize]) {
        match find(&mut self.scene, path).clone() {
            Value::Float(number) => {
                for rounded in roundings_of(number) {
                    if self.attempt(path, |value| *value = Value::Float(rounded)).await {
                        break;
                    }
                }
            }
            Value::Table(table) => {
                let is_fixed = |key: &str| path.is_empty() && ["name", "expect"].contains(&key);
                for (place, key) in table.keys().enumerate().rev().filter(|(_, key)| !is_fixed(key)) {
                    let remove = |value: &mut Value| drop(value.as_table_mut().map(|table| table.remove(key)));
                    if KEPT.contains(&key.as_str()) || !self.attempt(path, remove).await {
                        Box::pin(self.simplify(&[path, &[place]].concat())).await;
                    }
                }
            }
            Value::Array(items) => {
                for (place, item) in items.iter().enumerate().rev() {
                    let remove = |value: &mut Value| drop(value.as_array_mut().map(|items| items.remove(place)));
                    if !item.is_table() || !self.attempt(path, remove).await {
                        Box::pin(self.simplify(&[path, &[place]].concat())).await;
                    }
                }
            }
            _ => {}
        }
    }
}

/// Round numbers that are near this one, with the roundest first.
fn roundings_of(number: f64) -> impl Iterator<Item = f64> {
    let rounded = [10.0, 1.0, 0.1, 0.01].into_iter().flat_map(move |step: f64| {
        let nearest = (number / step).round();
        [nearest, nearest + (number - nearest * step).signum()].map(|steps| (steps * step * 100.0).round() / 100.0)
    });
    // A small number, such as a time, would be lost among the tens.
    rounded.filter(move |new| (new - number).abs() <= (0.3 * number.abs()).max(1.0))
}
