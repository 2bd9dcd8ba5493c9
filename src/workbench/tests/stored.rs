//! All that this release stores, as it wrote that in `tests/saves/works`. Never write those files again.

use std::collections::BTreeMap;

use serde_json::json;

use super::*;
use crate::workbench::works::CopyStatus;

fn browser() -> Browser {
    let browser = Browser::new();
    let keys: BTreeMap<String, String> = serde_json::from_str(&kept("store.json")).unwrap();
    for (key, text) in keys {
        browser.store.put(&key, text.as_bytes()).unwrap();
    }
    browser
}

fn kept(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/works").join(name)).unwrap()
}

fn bare_page() -> PageAddress {
    PageAddress { whole: "/antnest.html#".to_owned(), ..PageAddress::default() }
}

#[test]
fn the_kept_store_has_each_work_with_its_files_drafts_and_state() {
    let mut tab = browser().open(bare_page());
    assert!(tab.text().ends_with("half typed") && tab.work.files.holds("moth.svg".as_ref()), "{}", tab.text());
    assert_eq!(tab.walls(), [40]);
    let mut rows = Vec::from_iter(tab.library.list().into_iter().map(|row| (row.label, row.is_deleted)));
    rows.sort();
    assert_eq!(
        json!(rows),
        json!([["first-steps", false], ["homework", false], ["moths", false], ["my-homework", false], ["spare", true]])
    );
    assert!(tab.library.is_finished("first-steps") && tab.library.learner().unwrap() == "Tester");

    tab.obey(Open::Stored(tab.library.latest(|work| work.name == "my-homework").unwrap().id));
    assert!(tab.text().contains("after(0.5)") && tab.scenario().nearest_lesson().is_some());
    assert_eq!(tab.tag.safety, CopyStatus::Copied);
}

#[test]
fn the_kept_store_has_its_edit_of_a_game_s_file() {
    let mut tab = browser().open(bare_page());
    tab.obey(Open::Uploads(vec![upload("duel.tape", include_bytes!("../../../tests/saves/duel-1.tape"))]));
    tab.wait(1.0);
    assert!(tab.tapes.open.as_ref().unwrap().edits.text().ends_with("# Mine.\n"));
}

#[test]
fn a_kept_answer_opens_with_no_other_file() {
    let mut tab = Browser::new().open(bare_page());
    tab.obey(Open::Uploads(vec![upload("handed-in.toml", kept("handed-in.toml"))]));
    assert_eq!(tab.scenario().nearest_lesson().unwrap().task, "Make it go.");
}
