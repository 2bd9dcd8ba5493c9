//! Reading a learner's name from the paths that Moodle and Canvas give their files.

use std::collections::{BTreeMap, BTreeSet};

/// A learner, as their course's site knows them. Two may have one name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Enrolled {
    pub name: String,
    pub id: String,
}

/// For each path: the learner whom the first of its parts that is a site's names.
pub(super) fn learners_of(paths: &[&str]) -> Vec<Option<Enrolled>> {
    // Canvas gives each file an id of its own, which `lab_3_1_ada` and `lab_3_1_bob` do not have.
    let mut files = BTreeMap::<_, BTreeSet<&str>>::new();
    for part in paths.iter().flat_map(|path| path.split('/')) {
        files.entry(in_canvas(part)).or_default().insert(part);
    }
    let in_a_site = |part| {
        let canvas = Some(in_canvas(part)).filter(|found| files[found].len() == 1).flatten();
        in_moodle(part).or(canvas.map(|(learner, _)| learner))
    };
    paths.iter().map(|path| path.split('/').find_map(in_a_site)).collect()
}

/// `FULL NAME_ID_assignsubmission_KIND`, and whatever follows.
fn in_moodle(part: &str) -> Option<Enrolled> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_an_id(id).then(|| Enrolled { name: name.to_owned(), id: id.to_owned() })
}

/// `NAME_[LATE_]USERID_FILEID_FILE`, or `[LATE_]anon_ID_FILEID_FILE`. Gives the file's id too.
fn in_canvas(part: &str) -> Option<(Enrolled, &str)> {
    let words = Vec::from_iter(part.split('_').filter(|&word| word != "LATE"));
    let is_a_name = |name: &str| !name.is_empty() && !name.contains(|it: char| it.is_uppercase() || it == ' ');
    match words[..] {
        ["anon", id, file, _, ..] if is_an_id(file) => {
            Some((Enrolled { name: format!("anon {id}"), id: id.to_owned() }, file))
        }
        [name, id, file, ref rest @ ..] if is_a_name(name) && is_an_id(id) && !is_a_year_and_a_month(id, file) => {
            // What was typed into the site, or linked to, has no id.
            let is_a_file = (is_an_id(file) && !rest.is_empty()) || ["text.html", "link.html"].contains(&file);
            is_a_file.then(|| (Enrolled { name: name.to_owned(), id: id.to_owned() }, file))
        }
        _ => None,
    }
}

fn is_an_id(word: &str) -> bool {
    word.parse::<u64>().is_ok() && word.starts_with(|first: char| ('1'..='9').contains(&first))
}

fn is_a_year_and_a_month(year: &str, month: &str) -> bool {
    year.parse().is_ok_and(|year: u32| (2000..2100).contains(&year))
        && month.parse().is_ok_and(|month: u32| month <= 12)
}

#[test]
fn each_site_s_paths_give_the_learner_and_other_paths_give_none() {
    let cases = [
        ("a.zip/Ann Lee_12_assignsubmission_file/x.toml", Some(("Ann Lee", "12"))),
        ("Ann Lee_12_assignsubmission_file_/x.zip/lee_1_2_x.toml", Some(("Ann Lee", "12"))),
        ("Group B_7_assignsubmission_file_my_answer.toml", Some(("Group B", "7"))),
        ("Bo_8_assignsubmission_onlinetext/onlinetext.html", Some(("Bo", "8"))),
        ("leeann_41_900_my_answer.toml", Some(("leeann", "41"))),
        ("a.zip/leeann_LATE_41_901_x.zip/x.toml", Some(("leeann", "41"))),
        ("LATE_anon_Xy3z9_902_x.toml", Some(("anon Xy3z9", "Xy3z9"))),
        ("kimbo_42_text.html", Some(("kimbo", "42"))),
        ("lab_3_1_first.toml", None),
        ("lab_3_1_second.toml", None),
        ("homework_2026_12_final.toml", None),
        ("homework (1).toml", None),
    ];
    for ((path, wanted), found) in cases.iter().zip(learners_of(&cases.map(|(path, _)| path))) {
        assert_eq!(found.as_ref().map(|it| (&*it.name, &*it.id)), *wanted, "{path}");
    }
}
