//! Only for speed: a chain such as `look_for(…).around(…).reachable()` worked out in one step. Handing the search from
//! word to word would take longer than making it.

use std::sync::Arc;

use glam::Vec2;

use super::term::{Eval, Term};
use super::types::{Query, Whom};
use super::word::Word;
use crate::space::Who;

#[derive(Clone)]
pub(super) struct Recipe {
    who: Eval<Whom>,
    range: Eval<f32>,
    around: Option<Eval<Vec2>>,
    cone: Option<Eval<f32>>,
    /// The parts that need no working out.
    fixed: Query,
}

/// The same as `word` would build, if it begins a search or narrows one that is a plain chain.
pub(super) fn in_one_step(word: &Word, terms: &[Term]) -> Option<Term> {
    let mut recipe = match (word.name, terms) {
        ("look_for", [who, range]) => {
            let fixed = Query::new(Who::Enemies, 0.0);
            Recipe { who: who.eval(), range: range.eval(), around: None, cone: None, fixed }
        }
        _ => Recipe::clone(terms.first()?.recipe.as_ref()?),
    };
    match (word.name, terms) {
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
    let mut term = Term::computed(move |me| {
        let (who, range) = (who.get(me), range.get(me));
        let (around, cone) = (around.as_ref().map(|it| it.get(me)), cone.as_ref().map(|it| it.get(me)));
        let is_whole = around != Some(None) && cone != Some(None);
        is_whole.then_some(Query { who: who?, range: range?, around: around.flatten(), cone: cone.flatten(), ..fixed })
    });
    term.recipe = Some(Arc::new(recipe));
    Some(term)
}
