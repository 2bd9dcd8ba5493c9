//! Random steps over three works, two of which have one name. None changes another, and nothing that is typed is lost.

use std::collections::BTreeMap;

use rand::rngs::Xoshiro256PlusPlus as Dice;

use super::*;
use crate::workbench::works::{Line, WhichLine, WorkId};

const SNAIL: &str =
    "base = 'empty'\nsnail.count = 1\n[species.snail]\nstart = 'a'\nconstants.pace = 1\nstates.a = {}\n";
const LINKS: [(&str, &str); 3] = [("hw", "# First.\n"), ("hw", "# Second.\n"), ("quiz", "# Third.\n")];

/// All that the store has of each work: its text, and then its drafts.
fn stored(tab: &Driver) -> BTreeMap<WorkId, Vec<String>> {
    let drafts = |id| tab.library.drafts_of(id).into_iter().map(|(_, draft)| draft.text);
    let works = tab.library.list().into_iter().map(|listing| listing.work);
    works.map(|work| (work.id, [work.text].into_iter().chain(drafts(work.id)).collect())).collect()
}

fn link_number(number: usize) -> PageAddress {
    link(LINKS[number].0, &[LINKS[number].1, SNAIL].concat())
}

/// Types a word that is like no other into some field, where it is a mistake, after whatever is there already.
fn half_type(tab: &mut Driver, word: &str, dice: &mut Dice) {
    let line = |slot| Field::Line("snail".to_owned(), Line { place: Place::State("a".to_owned()), slot });
    let fields = [Field::Text, Field::Constant("snail.pace".to_owned()), line(WhichLine::Action(Part::Think, 0))];
    let field = fields[dice.random_range(0..3)].clone();
    let old = tab.work.drafts.of(&field).map_or_else(|| tab.said_in(&field).unwrap(), |held| held.draft.text.clone());
    tab.obey(Typing::Type(field.clone(), format!("{old} {word}")));
    if dice.random_bool(0.5) {
        tab.obey(Typing::Leave(field));
    }
}

#[test]
fn no_step_changes_another_work_and_all_that_was_typed_can_be_found() {
    for seed in 0..3 {
        let dice = &mut Dice::seed_from_u64(seed);
        let mut tab = Browser::new().open(link_number(0));
        let mut typed: Vec<(WorkId, String)> = Vec::new();
        for step in 0..300 {
            let (before, was_open) = (stored(&tab), tab.work.id());
            let any_work = before.keys().nth(dice.random_range(0..before.len().max(1))).copied();
            let choice = dice.random_range(0..16);
            match (choice, any_work) {
                (0 | 1, _) => tab.draw_a_wall(step as f32),
                (2, _) => _ = tab.edit("snail", Edit::AddState(format!("state {step}"))),
                (3..6, _) => {
                    typed.push((was_open, format!("word{step}(")));
                    half_type(&mut tab, &typed[typed.len() - 1].1, dice);
                }
                (6, Some(id)) if !tab.library.is_deleted(id) => tab.obey(Open::Stored(id)),
                (7 | 8, _) => tab.undo(),
                (9, _) => tab.redo(),
                (10 | 11, _) => tab.go_to(link_number(dice.random_range(0..3))),
                (12, Some(id)) if dice.random_bool(0.4) => tab.obey(Keep::Delete(id)),
                (13, _) => tab.restart(),
                (14, _) => tab.reload_the_tab(),
                _ => tab.wait(0.5),
            }
            let context = format!("seed {seed}, step {step}, choice {choice}");
            let after = stored(&tab);
            assert_eq!(tab.notices.problem(), None, "{context}");

            // A step that switches to another work changes none at all.
            let may_change = |id: WorkId| id == was_open && id == tab.work.id();
            for (&id, old) in before.iter().filter(|&(&id, _)| !may_change(id)) {
                assert_eq!(after.get(&id), Some(old), "{context}");
            }
            for (id, texts) in &after {
                let headings = LINKS.iter().filter(|(_, heading)| texts.concat().contains(heading));
                assert_eq!(headings.count(), 1, "{context}: {texts:?}");
                for (owner, word) in &typed {
                    assert_eq!(texts.concat().contains(word), owner == id, "{context}: {word} in {texts:?}");
                }
            }
            let download = tab.with_the_drafts(&tab.scenario().document);
            for (owner, word) in &typed {
                assert!(after.contains_key(owner), "{context}");
                assert_eq!(download.text().contains(word), *owner == tab.work.id(), "{context}: {word}");
            }
            if let Some(texts) = after.get(&tab.work.id()) {
                assert_eq!(texts[0], tab.scenario().document.text(), "{context}");
            }
        }
        assert!(stored(&tab).len() >= 3 && typed.len() > 30);
    }
}
