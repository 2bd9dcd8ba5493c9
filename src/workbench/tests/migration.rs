//! All that earlier releases kept comes across.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::*;
use crate::error::{Error, Result};
use crate::files::{KeyStore, MemoryStore};

#[derive(serde::Deserialize)]
struct Fixture {
    link: String,
    storage: BTreeMap<String, String>,
}

fn fixture() -> Fixture {
    serde_json::from_str(include_str!("../../../tests/saves/storage/page.json")).unwrap()
}

/// A store that takes only so many more writes.
#[derive(Default)]
struct Filling {
    store: MemoryStore,
    room: Cell<usize>,
}

impl KeyStore for Filling {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.store.get(key)
    }

    fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.room.set(self.room.get().checked_sub(1).ok_or_else(|| Error::failure("it is full", "make room"))?);
        self.store.put(key, bytes)
    }

    fn remove(&self, key: &str) {
        self.store.remove(key);
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        self.store.list(folder)
    }
}

fn old_browser(room: usize) -> (Browser, Rc<Filling>) {
    let store = Rc::new(Filling { room: room.into(), ..Filling::default() });
    for (key, text) in fixture().storage {
        // It was kept with one character for each byte.
        store.store.put(&key, &Vec::from_iter(text.chars().map(|letter| letter as u8))).unwrap();
    }
    (Browser::with(store.clone()), store)
}

fn open_by_name(tab: &mut Driver, name: &str) {
    tab.obey(Open::Stored(tab.library.latest(|work| work.name == name).unwrap().id));
    assert_eq!(tab.notices.problem(), None, "{name}");
}

#[track_caller]
fn assert_all_came_across(browser: &Browser) {
    let mut tab = browser.open(PageAddress { lesson: Some("1".to_owned()), ..PageAddress::default() });
    assert!(tab.text().contains("step(facing() * 40)") && tab.library.is_finished("first-steps"));
    let mut names = tab.listed();
    names.sort();
    assert_eq!(names, ["first-steps", "moths", "my-classic", "my-picnic", "unfinished"]);

    open_by_name(&mut tab, "moths");
    assert_eq!((tab.walls(), tab.world().summary().population["moth"]), (vec![40], 2));
    assert!(
        tab.text().contains("# Café.")
            && tab.text().ends_with("half typed")
            && tab.work.files.holds("spare.svg".as_ref())
    );
    open_by_name(&mut tab, "my-classic");
    assert_eq!(tab.walls().len(), 1);
    open_by_name(&mut tab, "unfinished");
    assert!(tab.text().ends_with("never saved"));
}

#[test]
fn the_page_s_levels_come_across_whole_with_their_drafts_and_the_way_back_from_a_link() {
    let (browser, _) = old_browser(usize::MAX);
    assert_all_came_across(&browser);
    let address =
        PageAddress { whole: format!("/antnest.html{}", fixture().link), ..link("picnic", "about = 'A picnic'\n") };
    assert_eq!(browser.open(address).walls().len(), 1);
    let bare = browser.open(PageAddress { whole: "/antnest.html#".to_owned(), ..PageAddress::default() });
    assert_eq!(bare.scenario().plan.name, "moths");
}

#[test]
fn a_migration_that_finds_the_store_full_at_any_point_goes_on_at_the_next_start() {
    for room in 0..11 {
        let (browser, store) = old_browser(room);
        let session = crate::workbench::Session::new(hosts::opening(Path::new("empty")), browser.new_tab()).unwrap();
        assert!(session.notices.problem().unwrap().contains("Your earlier work is safe"), "{room}");
        store.room.set(usize::MAX);
        assert_all_came_across(&browser);
    }
}

#[test]
fn a_work_that_came_across_keeps_its_edits_and_stays_erased() {
    let (browser, _) = old_browser(usize::MAX);
    let mut tab = browser.open(PageAddress::default());
    open_by_name(&mut tab, "my-picnic");
    let erased = tab.work.id();
    open_by_name(&mut tab, "my-classic");
    tab.draw_a_wall(1.0);
    tab.obey(Keep::Erase(erased));
    tab.reload_the_tab();
    assert_eq!((tab.walls().len(), tab.listed().len()), (2, 4));
}

#[test]
fn a_level_whose_base_had_been_deleted_opens_as_text_that_says_so() {
    let (browser, store) = old_browser(usize::MAX);
    store.remove("antnest/meadow.toml");
    store
        .list("antnest/.shelf/")
        .iter()
        .filter(|(key, _)| key.contains("draft"))
        .for_each(|(key, _)| store.remove(key));
    let mut tab = browser.open(PageAddress::default());
    open_by_name(&mut tab, "moths");
    tab.reload_the_tab();
    tab.wait(0.1);
    let held = tab.work.drafts.of(&Field::Text).unwrap();
    assert!(
        held.draft.text.contains("species.moth") && held.mistake.as_ref().unwrap().to_string().contains("meadow.toml")
    );
    assert!(tab.work.files.holds("moth.svg".as_ref()));
}

#[test]
fn the_desktop_s_recent_files_unsaved_levels_and_drafts_come_across() {
    let folder = tempfile::tempdir().unwrap();
    let top = folder.path().canonicalize().unwrap();
    let write = |name: &str, text: &str| {
        std::fs::create_dir_all(top.join(name).parent().unwrap()).unwrap();
        std::fs::write(top.join(name), text).unwrap();
        top.join(name)
    };
    let mine = write("mine.toml", "ant.count = 3");
    let base = write("base.toml", "walls = [{ from = [5, 5], to = [5, 50] }]");
    let unsaved =
        write("data/unsaved/maze.toml", "base = '../../base.toml'\nwalls = [{ from = [9, 9], to = [9, 90] }]");
    write("data/recent.json", &serde_json::to_string(&[&unsaved, &mine, &top.join("gone.toml")]).unwrap());
    let hash = xxhash_rust::xxh3::xxh3_64(mine.as_os_str().as_encoded_bytes());
    write(&format!("data/draft-{hash:016x}.json"), r#"{"text":"ant.count = ","original":"ant.count = 3"}"#);

    let mut window = session_with(&mine, Some(top.join("data")));
    assert_eq!((window.text(), window.listed()), ("ant.count = ", vec!["mine".to_owned(), "maze".to_owned()]));
    std::fs::remove_file(base).unwrap();
    open_by_name(&mut window, "maze");
    window.save_as(&top.join("maze.toml"));
    assert_eq!(session_on(&top.join("maze.toml")).walls(), [5, 9]);
}
