//! The table of words, for people: as a page, as a list to search, and as suggestions while typing.

use antnest_machine::file::{NameKind, Names};
use antnest_machine::language::syntax::{Style, still_open};
use antnest_machine::language::{Type, Word};

use super::dialect::SPAWNED;
use super::examples::{COMMONEST_ACTIONS, COMMONEST_CONDITIONS, EXPECTED, PARTS_OF_A_STATE, example_of};
use super::host::FromFile;
use crate::species::Catalogue;

impl Catalogue {
    pub(crate) fn page_of_words(&self) -> String {
        let opening = "# Words\n\nThese are all the words of a [machine in a file](machine-files.md). `antnest words` prints this page, \
         from the table\nthat the checker uses. Distances are in pixels, times in seconds and angles in degrees.\n\
         `x` grows to the right, and `y` downwards.\n";
        opening.to_owned() + &self.vocabulary().page()
    }
}

/// One word, as the editor's list shows it.
pub(crate) struct Listed {
    pub section: &'static str,
    pub usage: String,
    pub about: &'static str,
    pub example: String,
}

impl Listed {
    fn of(word: &Word<FromFile>) -> Self {
        Self { section: word.section, usage: word.usage.to_string(), about: word.about, example: example_of(word) }
    }
}

impl Catalogue {
    /// The words that have this text in their names, and then those that have it in their meanings. Any part of a
    /// state that is searched for by name comes first.
    pub(crate) fn words_about(&self, text: &str) -> Vec<Listed> {
        let text = text.trim().to_lowercase();
        let meant = Vec::from_iter(examples_for(&text).map(word_of));
        let rank = |word: &Word<FromFile>| {
            let reasons = [
                meant.contains(&&*word.usage.name),
                word.usage.name.contains(&text),
                word.about.to_lowercase().contains(&text),
            ];
            let place = meant.iter().position(|name| *name == word.usage.name);
            reasons.into_iter().position(|holds| holds).map(|reason| (reason, place))
        };
        let mut found =
            Vec::from_iter(self.vocabulary().iter().filter_map(|word| Some((rank(word)?, Listed::of(word)))));
        found.sort_by_key(|&(rank, _)| rank);
        parts_called(&text).chain(found.into_iter().map(|(_, listed)| listed)).collect()
    }

    /// The word whose brackets are still open at the end of this text.
    pub(crate) fn word_being_called(&self, before: &str) -> Option<Listed> {
        self.word_open_in(before).map(Listed::of)
    }

    fn word_open_in(&self, before: &str) -> Option<&Word<FromFile>> {
        let (bracket, _) = still_open(before).into_iter().rfind(|&(_, mark)| mark == '(')?;
        let head = &before[..bracket];
        let name = &head[head.trim_end_matches(is_of_a_name).len()..];
        let is_dotted = head[..head.len() - name.len()].ends_with('.');
        self.vocabulary().iter().find(|word| word.usage.name == name && word.usage.is_dotted() == is_dotted)
    }

    fn word_named(&self, name: &str) -> Option<&Word<FromFile>> {
        self.vocabulary().iter().find(|word| word.usage.name == name)
    }
}

/// The parts of a state whose key, or whose name in the book, starts with this text.
fn parts_called(text: &str) -> impl Iterator<Item = Listed> {
    let is_meant = move |[usage, about, _]: &[&str; 3]| {
        text.len() > 2 && (usage.starts_with(text) || about.contains(&format!("this `{text}")))
    };
    let listed = |[usage, about, example]: [&'static str; 3]| Listed {
        section: "Parts of a state",
        usage: usage.to_owned(),
        about,
        example: example.to_owned(),
    };
    PARTS_OF_A_STATE.into_iter().filter(is_meant).map(listed)
}

fn is_of_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The name that an example starts with.
fn word_of(example: &str) -> &str {
    example.split('(').next().unwrap_or_default()
}

/// For a word that this language lacks, or the start of one.
fn examples_for(typed: &str) -> impl Iterator<Item = &'static str> {
    let is_meant =
        move |(words, _): &(&str, &str)| typed.len() > 2 && words.split(' ').any(|word| word.starts_with(typed));
    EXPECTED.into_iter().filter(is_meant).map(|(_, example)| example)
}

pub(crate) struct Suggestion {
    /// How many letters before the cursor it takes the place of.
    pub replaces: usize,
    pub text: String,
    pub shown: String,
    pub about: String,
}

/// What could finish the name that `before` ends in. A condition is offered no actions, and an empty field the commonest.
pub(crate) fn suggestions(before: &str, may_act: bool, species: &str, catalogue: &Catalogue) -> Vec<Suggestion> {
    let head = before.trim_end_matches(is_of_a_name);
    let typed = &before[head.len()..];
    let offer = |text: &str, shown: &str, about: &str| Suggestion {
        replaces: typed.chars().count(),
        text: text.to_owned(),
        shown: shown.to_owned(),
        about: about.to_owned(),
    };
    let as_it_stands = |example: &str| {
        let word = catalogue.word_named(word_of(example)).filter(|word| (word.gives == Type::Action) == may_act)?;
        Some(offer(example, example, word.about))
    };
    if before.trim().is_empty() {
        let commonest = if may_act { COMMONEST_ACTIONS } else { COMMONEST_CONDITIONS };
        return commonest.into_iter().filter_map(as_it_stands).collect();
    }

    let mut offers = Vec::new();
    let open = still_open(head);
    if let Some(&(at, quote @ ('\'' | '"'))) = open.last() {
        let starts_a_call = at + 1 == head.len() && open.iter().any(|&(bracket, _)| bracket + 1 == at);
        let wanted = catalogue.word_open_in(head).and_then(|word| word.parameters().next()?.names);
        if starts_a_call && matches!(wanted, Some(NameKind::SPECIES | SPAWNED)) {
            offers.extend(catalogue.species_names().map(|name| offer(&format!("{name}{quote}"), name, "A species.")));
        }
    } else if head.ends_with('.') || !typed.is_empty() {
        if let Some(machine) = catalogue.machine_of(species).filter(|_| !head.ends_with('.')) {
            let declared = Names::ALL.into_iter().flat_map(|names| names.lines(machine));
            offers.extend(declared.map(|it| offer(&it.name, &it.name, &it.about)));
        }
        let styles: &[Style] = if head.ends_with('.') { &[Style::Method, Style::Field] } else { &[Style::Call] };
        let fits =
            |word: &&Word<FromFile>| styles.contains(&word.usage.style) && (may_act || word.gives != Type::Action);
        for word in catalogue.vocabulary().iter().filter(fits) {
            let brackets = match (word.usage.style, word.takes.len()) {
                (Style::Field, _) => "",
                (Style::Call, 0) | (Style::Method, 1) => "()",
                _ => "(",
            };
            offers.push(offer(&format!("{}{brackets}", word.usage.name), &word.usage.to_string(), word.about));
        }
    }
    // A word for lists is there once for each type of list.
    let mut seen = std::collections::BTreeSet::new();
    offers.retain(|it| it.text.starts_with(typed) && it.text != typed && seen.insert(it.shown.clone()));
    offers.extend(examples_for(typed).filter(|_| head.is_empty()).filter_map(as_it_stands));
    offers
}
