//! Only for speed: a chain such as `look_for(…).around(…).reachable().any()` worked out in one step. Handing the search
//! from word to word would take longer than making it.

use std::sync::Arc;

use antnest_machine::language::{Eval, Looking, Term, Word};
use glam::Vec2;

use super::host::FromFile;
use super::types::{Query, Whom};
use crate::brain::Search;

/// All that a chain has asked for so far.
#[derive(Clone)]
struct Recipe {
    range: Eval<FromFile, f32>,
    around: Option<Eval<FromFile, Vec2>>,
    cone: Option<Eval<FromFile, f32>>,
    /// The parts that need no working out.
    fixed: Query,
}

impl Recipe {
    #[inline(always)]
    fn query(&self, look: Looking<FromFile>) -> Option<Query> {
        let range = self.range.get(look);
        let around = self.around.as_ref().map(|it| it.get(look));
        let cone = self.cone.as_ref().map(|it| it.get(look));
        let is_whole = !matches!(around, Some(None)) && !matches!(cone, Some(None));
        is_whole.then_some(Query { range: range?, around: around.flatten(), cone: cone.flatten(), ..self.fixed })
    }

    #[inline(always)]
    fn search<'a>(&self, look: Looking<'_, 'a, FromFile>) -> Option<Search<'a>> {
        Some(self.query(look)?.by(look.me?))
    }
}

/// The `usual` code of a word, or quicker code with the same result if it begins, narrows or asks a plain chain.
pub(super) fn in_one_step(word: &Word<FromFile>, terms: &[Term<FromFile>], usual: Term<FromFile>) -> Term<FromFile> {
    let Some(mut recipe) = so_far(word, terms) else { return usual };
    match (&*word.usage.name, terms) {
        ("any", [_]) => return usual.with_quicker_code(move |look| recipe.search(look).map(Search::any)),
        ("oldest", [_]) => return usual.with_quicker_code(move |look| Some(recipe.search(look)?.oldest()?.id)),
        ("nearest", [_]) => return usual.with_quicker_code(move |look| Some(recipe.search(look)?.nearest()?.id)),
        ("look_for", _) => {}
        ("around", [_, centre]) if recipe.around.is_none() && recipe.cone.is_none() => {
            recipe.around = Some(centre.eval())
        }
        ("in_cone", [_, degrees]) if recipe.cone.is_none() => recipe.cone = Some(degrees.eval()),
        ("reachable", _) => recipe.fixed.reachable = true,
        ("through_walls", _) => recipe.fixed.through_walls = true,
        ("to_edge", _) => recipe.fixed.to_edge = true,
        _ => return usual,
    }
    let note = Arc::new(recipe.clone());
    let mut term = usual.with_quicker_code(move |look| recipe.query(look));
    term.note = Some(note);
    term
}

/// The recipe that a word begins, or else that of the search before its dot.
fn so_far(word: &Word<FromFile>, terms: &[Term<FromFile>]) -> Option<Recipe> {
    match terms {
        [who, range] if word.gives.is::<Query>() && who.kind.is::<Whom>() => {
            let Eval::Fixed(Some(who)) = who.eval() else { return None };
            Some(Recipe { range: range.eval(), around: None, cone: None, fixed: Query::new(who, 0.0) })
        }
        _ => terms.first()?.note.as_ref()?.downcast_ref().cloned(),
    }
}
