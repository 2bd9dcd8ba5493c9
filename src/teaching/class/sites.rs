//! Reading a learner's name from the paths that Moodle and Canvas give their files.

use std::collections::{BTreeMap, BTreeSet};

/// A learner, as their course's site knows them. Two may have one name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Enrolled {
    pub name: String,
    pub id: String,
}

/// Finds each file's learner from the first folder or file name in its path that has Moodle's or Canvas's pattern.
/// `files` are paths, each with its `by`.
pub(super) fn learners_of(files: &[(&str, Option<&str>)]) -> Vec<Option<Enrolled>> {
    // People name files as Canvas does, as in `lab_3_1_ada`. But Canvas gives each file an id of its own, gives the
    // files of two authors two names, and has more than one name in a class.
    let mut names = BTreeMap::<_, BTreeSet<&str>>::new();
    let mut authors = BTreeMap::<_, BTreeSet<String>>::new();
    for (part, author) in files.iter().flat_map(|&(path, author)| path.split('/').map(move |part| (part, author))) {
        if let Some((learner, file)) = in_canvas(part) {
            authors.entry(learner.clone()).or_default().extend(author.map(str::to_lowercase));
            names.entry((learner, file)).or_default().insert(part);
        }
    }
    let is_a_class = BTreeSet::from_iter(authors.keys().map(|learner| &learner.name)).len() > 1;
    let in_a_site = |part| {
        let canvas =
            in_canvas(part).filter(|found| is_a_class && names[found].len() == 1 && authors[&found.0].len() <= 1);
        in_moodle(part).or(canvas.map(|(learner, _)| learner))
    };
    files.iter().map(|(path, _)| path.split('/').find_map(in_a_site)).collect()
}

/// `FULL NAME_ID_assignsubmission_KIND`, and whatever follows.
fn in_moodle(part: &str) -> Option<Enrolled> {
    let (name, id) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
    is_an_id(id).then(|| Enrolled { name: name.to_owned(), id: id.to_owned() })
}

/// `NAME_[LATE_]USERID_FILEID_FILE`, or `[LATE_]anon_ID_FILEID_FILE`. Gives the file's id too.
fn in_canvas(part: &str) -> Option<(Enrolled, &str)> {
    let words = Vec::from_iter(part.split('_').filter(|word| !word.eq_ignore_ascii_case("late")));
    if let ["anon", id, file, _, ..] = words[..] {
        return is_an_id(file).then(|| (Enrolled { name: format!("anon {id}"), id: id.to_owned() }, file));
    }
    let (name, [id, file, rest @ ..]) = words.split_at(words.iter().position(|word| is_an_id(word))?) else {
        return None;
    };
    let name = name.join("_");
    let is_a_name = !name.is_empty() && !name.contains(|letter: char| letter.is_uppercase() || letter == ' ');
    // What was typed into the site, or linked to, has no id.
    let is_a_file = (is_an_id(file) && !rest.is_empty()) || ["text.html", "link.html"].contains(file);
    (is_a_name && is_a_file && !is_a_date(id, file)).then(|| (Enrolled { name, id: (*id).to_owned() }, *file))
}

fn is_an_id(word: &str) -> bool {
    word.parse::<u64>().is_ok() && word.starts_with(|first: char| ('1'..='9').contains(&first))
}

/// Such as `2026_12`, or `20261231_` and a time.
fn is_a_date(first: &str, second: &str) -> bool {
    let digits = format!("{first}{second:0>2}");
    let is_in = |place: std::ops::Range<usize>, range: std::ops::RangeInclusive<u32>| {
        digits.get(place).and_then(|it| it.parse().ok()).is_some_and(|number| range.contains(&number))
    };
    let has_the_lengths = matches!((first.len(), second.len()), (4, 1 | 2) | (8, 4 | 6));
    has_the_lengths && is_in(0..4, 2020..=2099) && is_in(4..6, 1..=12)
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
        ("snails_20261230_101500_v2.toml", None),
        ("poe_edgar_late_5_77_x.toml", Some(("poe_edgar", "5"))),
    ];
    for ((path, wanted), found) in cases.iter().zip(learners_of(&cases.map(|(path, _)| (path, None)))) {
        assert_eq!(found.as_ref().map(|it| (&*it.name, &*it.id)), *wanted, "{path}");
    }
    assert_eq!(learners_of(&[("week_3_1_a.toml", Some("Ann")), ("week_3_2_b.toml", Some("Bo"))]), [None, None]);
    assert_eq!(learners_of(&[("snail_7_1001_a.toml", None), ("snail_7_1002_b.toml", None)]), [None, None]);
}
