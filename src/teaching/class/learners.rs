//! Sorting a class's files by learner. Only a course's site can tell that two files are one learner's, as two learners
//! may have one name, and a copied file has another's.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::sites::{self, Enrolled};
use super::{FileKind, HandIn};
use crate::text::{counted, numbered_labels, some_of};

/// Of one learner's files, only this many are marked.
const MOST_TRIES: usize = 30;
/// A row names no more of its namesakes than this.
const MOST_NAMESAKES: usize = 12;

#[derive(Clone)]
pub(crate) struct Learner {
    /// No two in a class have the same.
    pub name: String,
    /// The other rows whose files give the same `by`.
    namesakes: Vec<String>,
    /// The likeliest to be the answer is last. There is always one.
    files: Vec<Arc<HandIn>>,
}

/// What the files of one learner have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Site(Enrolled),
    /// Any other file stands alone, by its place in the pile.
    Alone(usize),
}

impl Learner {
    /// Tells the teacher of other rows that may be the same learner's.
    pub fn note_on_namesakes(&self) -> Option<String> {
        let others = some_of(&self.namesakes);
        (!others.is_empty()).then(|| format!("This may be the same learner as: {others}."))
    }

    /// The learner's last text files, in order of name. If none is text, it is one other file, so that its refusal can be
    /// reported.
    pub fn files_to_try(&self) -> impl DoubleEndedIterator<Item = &HandIn> {
        self.files[self.files.len() - self.count_of_texts().clamp(1, MOST_TRIES)..].iter().map(|file| &**file)
    }

    pub(in crate::teaching) fn count_of_texts(&self) -> usize {
        self.files.iter().filter(|file| file.kind == FileKind::Text).count()
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.path)
    }

    pub fn has_the_files_of(&self, other: &Self) -> bool {
        self.files.iter().map(Arc::as_ptr).eq(other.files.iter().map(Arc::as_ptr))
    }

    /// Says that one file was `used`, and how the `others` that were tried did. With no others, there was no choice.
    pub(in crate::teaching) fn account_of_the_choice(
        &self,
        path: &str,
        used: &str,
        mut others: Vec<String>,
        untried: usize,
    ) -> Option<String> {
        others.extend(
            (untried > 0).then(|| format!("{} with earlier names went untried", counted(untried as u64, "file"))),
        );
        // The folder that they share says nothing.
        let folder = path.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("`{folder}/"));
        let account = format!("`{path}` {used}: {}.", others.join(", and "));
        (!others.is_empty()).then(|| if folder.is_empty() { account } else { account.replace(&folder, "`") })
    }
}

pub(super) fn of(files: &[Arc<HandIn>]) -> Vec<Learner> {
    let enrolled = sites::learners_of(&Vec::from_iter(files.iter().map(|file| (&*file.path, file.author.as_deref()))));
    let mut places = BTreeMap::new();
    let mut groups: Vec<(Key, Vec<Arc<HandIn>>)> = Vec::new();
    for (number, (file, enrolled)) in files.iter().zip(enrolled).enumerate() {
        let key = match (enrolled, &file.author) {
            (Some(enrolled), _) => Key::Site(enrolled),
            (None, None) if file.kind == FileKind::Other => continue,
            (None, _) => Key::Alone(number),
        };
        let place = *places.entry(key.clone()).or_insert(groups.len());
        groups.extend((place == groups.len()).then(|| (key, Vec::new())));
        groups[place].1.push(file.clone());
    }
    for (_, files) in &mut groups {
        files.sort_by_cached_key(|file| (file.kind, file.path.contains(".toml"), in_order_of_version(&file.path)));
    }
    let names = told_apart(groups.iter().map(|(key, files)| names_for(key, &files[0])).collect());
    let author_of = |(key, files): &(Key, Vec<Arc<HandIn>>)| match key {
        Key::Site(_) => None,
        Key::Alone(_) => files[0].author.as_deref().map(str::to_lowercase),
    };
    let mut by_author = BTreeMap::<String, Vec<&String>>::new();
    for (author, name) in groups.iter().zip(&names).filter_map(|(group, name)| Some((author_of(group)?, name))) {
        by_author.entry(author).or_default().push(name);
    }
    let learner = |(name, group): (&String, (Key, Vec<Arc<HandIn>>))| {
        let alike = author_of(&group).map_or(&[][..], |author| &by_author[&author]);
        let namesakes =
            alike.iter().filter(|&&other| other != name).take(MOST_NAMESAKES).map(|&it| it.clone()).collect();
        Learner { name: name.clone(), namesakes, files: group.1 }
    };
    names.iter().zip(groups).map(learner).collect()
}

/// A path with no extension, in which a number counts as a number. So `mine (1)` comes after `mine`, and `v10` after `v9`.
fn in_order_of_version(path: &str) -> Vec<(usize, Vec<u8>)> {
    let (folder, stem) = folder_and_stem(path);
    let name = format!("{folder}/{stem}");
    let runs = name.as_bytes().chunk_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}

pub(in crate::teaching) fn folder_and_stem(path: &str) -> (&str, &str) {
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    (folder, name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem))
}

/// What a learner is called, and then what they are called if another is called that too.
fn names_for(key: &Key, file: &HandIn) -> [String; 2] {
    let (folder, stem) = folder_and_stem(&file.path);
    let inner_folder = folder.rsplit('/').next().unwrap_or(folder);
    let place = if inner_folder.is_empty() { stem.to_owned() } else { format!("{inner_folder}/{stem}") };
    match (key, &file.author) {
        (Key::Site(Enrolled { name, id }), _) => [name.clone(), format!("{name} ({id})")],
        (_, Some(author)) => [author.clone(), format!("{author} ({place})")],
        (_, None) => [stem.to_owned(), place],
    }
}

/// Takes the first of each pair of names that no other has. Where even the second is shared, it gains a number.
pub(in crate::teaching) fn told_apart(names: Vec<[String; 2]>) -> Vec<String> {
    let mut uses = BTreeMap::<&str, u32>::new();
    for [first, _] in &names {
        *uses.entry(first).or_default() += 1;
    }
    let mut taken = std::collections::BTreeSet::new();
    let free_name = |[first, second]: &[String; 2]| {
        let name = if uses[&**first] == 1 { first } else { second };
        numbered_labels(name).find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    names.iter().map(free_name).collect()
}
