//! A work is known by its id, and is stored whole.

use super::*;
use crate::workbench::works::CopyStatus;

fn svg(colour: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle r='1' fill='{colour}'/></svg>")
}

const BUGS: &str =
    "base = 'base.toml'\nbug.count = 1\n[species.bug]\nstart = 'a'\nstates.a = {}\nlook.sprite = 'bug.svg'\n";
const BASE: &str = "walls = [{ from = [5, 5], to = [5, 50] }]";

fn open_the_bugs(tab: &mut Driver, colour: &str) {
    tab.obey(Open::Uploads(vec![upload("base.toml", BASE), upload("bug.svg", svg(colour)), upload("bugs.toml", BUGS)]));
    assert_eq!(tab.notices.problem(), None);
}

fn has_a_bug_in(colour: &str, tab: &mut Driver) -> bool {
    tab.obey(Keep::Save);
    tab.host.last_download().contains(&hex::encode(svg(colour)))
}

#[test]
fn a_link_leads_back_to_its_work_after_a_restart_or_a_watched_game() {
    let browser = Browser::new();
    let mut tab = browser.open(link("hw", ""));
    tab.restart();
    let world = Box::new(tab.scenario().build(2));
    tab.obey(Alter::WatchAGame { caption: String::new(), world });
    tab.obey(Alter::BackToTheLevel);
    tab.draw_a_wall(100.0);
    assert_eq!(browser.open(link("hw", "")).walls(), [100]);
    assert_eq!(browser.open(PageAddress { seed: Some("9".to_owned()), ..link("hw", "") }).walls(), [100]);
}

#[test]
fn a_link_whose_work_is_deleted_opens_afresh_and_not_on_a_namesake() {
    let browser = Browser::new();
    let mut tab = browser.open(link("hw", "# One."));
    tab.draw_a_wall(100.0);
    let deleted = tab.work.id();
    tab.go_to(link("hw", "# Two."));
    tab.obey(Keep::Delete(deleted));
    tab.draw_a_wall(200.0);

    let mut other = browser.open(link("hw", "# One."));
    assert_eq!(other.text(), "# One.");
    other.draw_a_wall(300.0);
    other.obey(Keep::Restore(deleted));
    other.obey(Open::Stored(deleted));
    assert_eq!((other.walls(), other.listed().len()), (vec![100], 3));
}

#[test]
fn a_mistake_stays_with_its_own_link_when_another_has_the_same_name() {
    let mut tab = Browser::new().open(link("hw", "# One."));
    tab.obey(Typing::Type(Field::Text, "# One.\nant.sight =".to_owned()));
    tab.wait(1.0);
    tab.go_to(link("hw", "# Two."));
    assert_eq!(tab.text(), "# Two.");
    tab.go_to(link("hw", "# One."));
    assert_eq!(tab.text(), "# One.\nant.sight =");
}

#[test]
fn a_saved_page_leads_back_to_its_work_under_any_file_name() {
    let browser = Browser::new();
    let page = |path: &str| PageAddress { whole: format!("{path}#…"), is_of_a_saved_page: true, ..link("hw", "") };
    browser.open(page("/hw.html")).draw_a_wall(100.0);
    assert_eq!(browser.open(page("/hw (1).html")).walls(), [100]);
}

#[test]
fn a_picture_never_takes_the_place_of_another_of_its_name() {
    let mut tab = Browser::new().open(PageAddress::default());
    open_the_bugs(&mut tab, "red");
    let red = tab.work.id();
    tab.obey(Open::Uploads(vec![upload("bug.svg", svg("green"))]));
    assert!(tab.notices.message().unwrap().0.contains("look.sprite = \"bug-2.svg\""));
    open_the_bugs(&mut tab, "blue");
    assert!(has_a_bug_in("blue", &mut tab));

    tab.obey(Open::Stored(red));
    tab.reload_the_tab();
    assert!(has_a_bug_in("red", &mut tab));
    tab.obey(Typing::Type(Field::Text, BUGS.replace("bug.svg", "bug-2.svg")));
    assert!(has_a_bug_in("green", &mut tab));
}

#[test]
fn a_level_keeps_its_base_when_a_work_of_that_name_is_erased() {
    let mut tab = Browser::new().open(PageAddress::default());
    tab.obey(Open::Uploads(vec![upload("base.toml", BASE)]));
    let base = tab.work.id();
    open_the_bugs(&mut tab, "red");
    tab.obey(Keep::Delete(base));
    tab.obey(Keep::Erase(base));
    tab.reload_the_tab();
    assert_eq!((tab.walls(), tab.listed()), (vec![5], vec!["bugs".to_owned()]));
    assert!(has_a_bug_in("red", &mut tab));
}

#[test]
fn a_test_s_save_outlasts_a_reload_and_is_downloaded_with_the_level() {
    let save = crate::save::to_bytes(&Scenario::builtin("classic").unwrap().build(1).unwrap(), None).unwrap();
    let level = "[[tests]]\nname = 'a'\nsave = 'moment.save'\nexpect.no_findings = true";
    let mut tab = Browser::new().open(PageAddress::default());
    tab.obey(Open::Uploads(vec![upload("moment.save", &save), upload("level.toml", level)]));
    tab.reload_the_tab();
    tab.obey(JobCommand::Mark);
    tab.wait(0.1);
    assert_eq!(score_in(&tab), Some([1, 1]));
    tab.obey(Keep::Save);
    assert_eq!(tab.host.downloads.borrow()[1], (PathBuf::from("moment.save"), save));
}

#[test]
fn pictures_that_no_level_could_use_are_refused_and_take_no_room() {
    let browser = Browser::new();
    let mut tab = browser.open(link("hw", ""));
    tab.obey(Open::Uploads(["a.png", "b.png", "c.png"].map(|name| upload(name, vec![0; 1_700_000])).into()));
    assert!(tab.notices.problem().unwrap().contains("a.png"));
    assert_eq!(browser.store.list(""), []);
}

#[test]
fn a_file_that_is_opened_again_is_one_work_until_that_is_changed() {
    let mut tab = Browser::new().open(PageAddress::default());
    open_the_bugs(&mut tab, "red");
    open_the_bugs(&mut tab, "red");
    assert_eq!(tab.listed(), ["bugs"]);
    tab.draw_a_wall(100.0);
    open_the_bugs(&mut tab, "red");
    assert_eq!((tab.walls(), tab.listed()), (vec![5], vec!["bugs (2)".to_owned(), "bugs".to_owned()]));
}

#[test]
fn of_several_files_each_level_is_kept_and_a_bad_one_fails_alone() {
    let mut tab = Browser::new().open(PageAddress::default());
    tab.obey(Open::Uploads(vec![upload("a.toml", "ant.sigth = 1"), upload("b.toml", ""), upload("classic", BASE)]));
    assert!(tab.notices.problem().unwrap().contains("a.toml"));
    assert_eq!(tab.listed(), ["classic", "b"]);
}

#[test]
fn a_file_keeps_its_encoding_through_the_store() {
    let bytes = Vec::from_iter("\u{feff}# é\r\nbase = \"empty\"\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    let mut tab = Browser::new().open(PageAddress::default());
    tab.obey(Open::Uploads(vec![upload("a.toml", &bytes)]));
    tab.reload_the_tab();
    tab.obey(Keep::Save);
    assert_eq!(tab.host.downloads.borrow()[0].1, bytes);
}

#[test]
fn the_file_menu_scrolls_to_each_of_35_works_and_a_deletion_can_be_undone() {
    let mut screen = Screen::built_in("empty");
    screen.obey(Open::Uploads((1..=35).map(|number| upload(&format!("level {number:02}.toml"), "")).collect()));
    screen.click("File");
    screen.assert_shows("from the file level 35.toml · 0.");
    screen.widget("Delete level 02").scroll_to_me();
    screen.wait(1.0);
    assert!(screen.place_of("Delete level 02").bottom() < 720.0);
    screen.click("Delete level 02");
    screen.assert_shows("Restore level 02");
    screen.press_with_ctrl(Key::Z);
    screen.assert_shows("Delete level 02");
}

#[test]
fn the_list_says_whether_a_work_has_been_downloaded_since_it_was_changed() {
    let mut tab = Browser::new().open(link("hw", ""));
    let safety = |tab: &Driver| tab.library.list()[0].safety;
    tab.draw_a_wall(100.0);
    assert_eq!(safety(&tab), CopyStatus::OnlyHere);
    tab.obey(Keep::Save);
    assert_eq!(safety(&tab), CopyStatus::Copied);
    tab.obey(Typing::Type(Field::Constant("ant.sight".to_owned()), "1,".to_owned()));
    assert_eq!(safety(&tab), CopyStatus::OnlyHere);
}

#[test]
fn deleting_the_open_work_starts_its_link_afresh_until_that_is_undone_and_it_is_erased_after_30_days() {
    let browser = Browser::new();
    let mut tab = browser.open(link("hw", ""));
    tab.draw_a_wall(100.0);
    tab.obey(Keep::Delete(tab.work.id()));
    assert_eq!((tab.walls(), tab.listed().len()), (vec![], 0));
    tab.undo();
    assert_eq!((tab.walls(), tab.listed().len()), (vec![100], 1));
    tab.redo();
    for (days, rows) in [(29, 1), (2, 0)] {
        tab.host.pass(std::time::Duration::from_secs(days * 24 * 60 * 60));
        tab.reload_the_tab();
        assert_eq!(tab.library.list().len(), rows);
    }
}

#[test]
fn two_tabs_keep_each_other_s_edits_and_each_undoes_only_its_own() {
    let browser = Browser::new();
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", "")));
    one.draw_a_wall(100.0);
    other.draw_a_wall(200.0);
    one.wait(0.3);
    assert_eq!(one.walls(), [100, 200]);
    one.undo();
    other.wait(0.3);
    assert_eq!([one.walls(), other.walls()], [[200], [200]]);
    other.undo();
    one.redo();
    other.wait(0.3);
    assert_eq!((other.walls(), other.listed().len()), (vec![100], 1));
}

#[test]
fn an_edit_that_another_tab_stores_over_unseen_is_merged_back_in() {
    let browser = Browser::new();
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", "")));
    one.draw_a_wall(100.0);
    other.wait(0.3);
    let key = browser.store.list("works/").remove(0).0;
    let before = browser.store.get(&key).unwrap();
    one.draw_a_wall(200.0);
    // The other tab has not heard of that wall when it stores its own.
    browser.store.put(&key, &before).unwrap();
    other.draw_a_wall(300.0);
    one.wait(0.3);
    other.wait(0.3);
    assert_eq!([one.walls(), other.walls()], [[100, 200, 300]; 2]);
}

#[test]
fn edits_of_two_tabs_that_do_not_fit_together_go_on_as_two_works() {
    let browser = Browser::new();
    let snail = "base = 'empty'\n[species.snail]\nstart = 'a'\nstates.a = {}\n";
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", snail)));
    one.obey(Typing::Type(Field::Text, "base = 'empty'\n".to_owned()));
    one.wait(0.5);
    other.act(Action::add(Placement::of("snail").at(vec2(9.0, 9.0))));
    assert_eq!(other.listed(), ["hw (2)", "hw"]);
    assert!(other.text().contains("entities") && one.text() == "base = 'empty'\n");
}

#[test]
fn two_tabs_that_type_in_one_field_both_keep_what_they_typed() {
    let browser = Browser::new();
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", "")));
    one.obey(Typing::Type(Field::Text, "one =".to_owned()));
    other.obey(Typing::Type(Field::Text, "other =".to_owned()));
    let mut third = browser.open(link("hw", ""));
    assert_eq!(third.text(), "other =");
    one.reload_the_tab();
    assert_eq!(one.text(), "one =");
    third.obey(Typing::Discard(Field::Text));
    assert_eq!(third.text(), "one =");
}

#[test]
fn finishing_a_draft_over_another_tab_s_change_to_the_same_value_keeps_both() {
    let browser = Browser::new();
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", "ant.count = 2\n")));
    one.obey(Typing::Type(Field::Text, "ant.count = 25x\n".to_owned()));
    other.obey(Typing::Type(Field::Text, "ant.count = 21\n".to_owned()));
    other.wait(0.5);
    one.wait(0.3);
    one.obey(Typing::Type(Field::Text, "ant.count = 25\n".to_owned()));
    one.wait(0.5);
    other.wait(0.3);
    assert_eq!(([one.text(), other.text()], one.listed().len()), (["ant.count = 25\n", "ant.count = 21\n"], 2));
}

#[test]
fn a_double_click_deletes_one_work_and_undo_keeps_it_again_even_once_it_is_erased() {
    let mut screen = Screen::page(link("hw", ""));
    screen.obey(Alter::Act(Action::add_wall(vec2(9.0, 9.0), vec2(9.0, 99.0), 10.0)));
    screen.click("File");
    screen.double_click_at(screen.place_of("Delete hw").center());
    screen.assert_shows("Restore hw");
    screen.click("Erase… hw");
    assert_eq!(screen.session().library.list().len(), 1);
    screen.click("Erase for good hw");
    assert_eq!(screen.session().library.list().len(), 0);
    screen.obey(Alter::Undo);
    assert_eq!(screen.crash().world().walls().len(), 1);
}

#[test]
fn undo_takes_back_a_constant_beside_another_tab_s_and_says_when_it_can_t() {
    let browser = Browser::new();
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", "")));
    let mut undo_after = |key: &str| {
        one.set("ant.sight", ConstantValue::Number(111.0));
        other.wait(0.3);
        other.set(key, ConstantValue::Number(77.0));
        one.wait(0.3);
        one.undo();
        (one.text().trim().to_owned(), one.notices.message().unwrap().0.contains("except"))
    };
    assert_eq!(undo_after("ant.carry_speed"), ("ant.carry_speed = 77".to_owned(), false));
    assert!(undo_after("ant.sight").1);
}

#[test]
fn a_field_loses_the_keys_when_another_work_is_opened() {
    let mut screen = Screen::page(link("hw", ""));
    screen.press(Key::K);
    screen.type_over("the constant ant.sight", "88x");
    screen.obey(Open::BuiltIn("garden"));
    screen.type_text("9");
    assert!(screen.session().work.drafts.all().is_empty());
}

#[test]
fn a_tab_is_told_when_another_deletes_its_work() {
    let browser = Browser::new();
    let [mut one, mut other] = [(); 2].map(|()| browser.open(link("hw", "")));
    one.draw_a_wall(100.0);
    other.wait(0.3);
    one.obey(Keep::Delete(one.work.id()));
    other.wait(0.3);
    assert!(other.notices.message().unwrap().0.contains("deleted in another tab"));
}

#[test]
fn on_the_desktop_unsaved_work_is_whole_and_apart_from_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let [level, base, sprite, store] =
        ["bugs.toml", "base.toml", "bug.svg", "store"].map(|name| folder.path().join(name));
    for (path, text) in [(&level, BUGS), (&base, BASE), (&sprite, &svg("red"))] {
        std::fs::write(path, text).unwrap();
    }
    let mut window = session_with(&level, Some(store.clone()));
    window.draw_a_wall(100.0);
    let unsaved = window.work.id();

    let mut window = session_with(&level, Some(store));
    assert_eq!((window.walls(), std::fs::read_to_string(&level).unwrap()), (vec![5], BUGS.to_owned()));
    std::fs::remove_file(&base).unwrap();
    window.obey(Open::Stored(unsaved));
    window.obey(Keep::Save);
    assert_eq!((session_on(&level).walls(), window.listed().len()), (vec![5, 100], 1));
}
