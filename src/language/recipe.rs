//! Only for speed: a chain such as `look_for(…).around(…).reachable()` worked out in one step. Handing the search from
//! word to word would take longer than making it.

use std::sync::Arc;

use antnest_machine::language::{Eval, Term};
use glam::Vec2;

use super::host::FromFile;
use super::types::{Query, Whom};
use crate::space::Who;

/// All that a chain has asked for so far.
#[derive(Clone)]
struct Recipe {
    who: Eval<FromFile, Whom>,
    range: Eval<FromFile, f32>,
    around: Option<Eval<FromFile, Vec2>>,
    cone: Option<Eval<FromFile, f32>>,
    /// The parts that need no working out.
    fixed: Query,
}

/// The same as `word` would build, if it begins a search or narrows one that is a plain chain.
pub(super) fn in_one_step(word: &str, terms: &[Term<FromFile>]) -> Option<Term<FromFile>> {
    let mut recipe = match (word, terms) {
        ("look_for", [who, range]) => {
            let fixed = Query::new(Who::Enemies, 0.0);
            Recipe { who: who.eval(), range: range.eval(), around: None, cone: None, fixed }
        }
        _ => Recipe::clone(terms.first()?.note.as_ref()?.downcast_ref()?),
    };
    match (word, terms) {
        ("look_for", _) => {}
        ("around", [_, centre]) if recipe.around.is_none() && recipe.cone.is_none() => {
            recipe.around = Some(centre.eval())
        }
        ("in_cone", [_, degrees]) if recipe.cone.is_none() => recipe.cone = Some(degrees.eval()),
        ("reachable", _) => recipe.fixed.reachable = true,
        ("through_walls", _) => recipe.fixed.through_walls = true,
        ("to_edge", _) => recipe.fixed.to_edge = true,
        _ => return None,
    }
    let Recipe { who, range, around, cone, fixed } = recipe.clone();
    let mut term = Term::computed(move |look| {
        let who = who.get(look);
        let range = range.get(look);
        let around = around.as_ref().map(|it| it.get(look));
        let cone = cone.as_ref().map(|it| it.get(look));
        let is_whole = around != Some(None) && cone != Some(None);
        is_whole.then_some(Query { who: who?, range: range?, around: around.flatten(), cone: cone.flatten(), ..fixed })
    });
    term.note = Some(Arc::new(recipe));
    Some(term)
}
