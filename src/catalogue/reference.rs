//! The table of words, for people: as a page, as a list to search, and as suggestions while typing.

use antnest_machine::file::{MachineFile, NameKind, NameTable};
use antnest_machine::language::syntax::{Style, still_open};
use antnest_machine::language::{Host, Type, Word, Words};

use super::Catalogue;
use crate::language::dialect::SPAWNED;
use crate::language::examples::{COMMONEST_ACTIONS, COMMONEST_CONDITIONS, EXPECTED, PARTS_OF_A_STATE, example_of};
use crate::language::host::FromFile;

impl Catalogue {
    pub(crate) fn page_of_words(&self) -> String {
        let opening = "# Words\n\nThese are all the words of a [machine in a file](machine-files.md). `antnest words` prints this page, \
         from the table\nthat the checker uses. Distances are in pixels, times in seconds and angles in degrees.\n\
         `x` grows to the right, and `y` downwards.\n";
        opening.to_owned() + &self.vocabulary().page()
    }
}

/// One word, as the editor's list shows it.
pub(crate) struct ListedWord {
    pub section: &'static str,
    pub usage: String,
    pub about: &'static str,
    pub example: String,
}

/// The words that one machine can use.
pub(crate) struct Reference<'a, H: Host> {
    words: &'a Words<H>,
    /// The machine, whose own names are offered too.
    machine: Option<&'a MachineFile>,
    example: fn(&Word<H>) -> String,
    /// The ant world also knows its species, its commonest words, and what people type when they mean another.
    ant_world: Option<&'a Catalogue>,
}

impl Catalogue {
    pub(crate) fn reference(&self, species: &str) -> Reference<'_, FromFile> {
        Reference {
            words: self.vocabulary(),
            machine: self.machine_of(species),
            example: example_of,
            ant_world: Some(self),
        }
    }
}

impl<'a, H: Host> Reference<'a, H> {
    pub fn of_a_game(words: &'a Words<H>, machine: Option<&'a MachineFile>) -> Self {
        Self { words, machine, example: |word| word.usage.to_string(), ant_world: None }
    }

    fn listed(&self, word: &Word<H>) -> ListedWord {
        ListedWord {
            section: word.section,
            usage: word.usage.to_string(),
            about: word.about,
            example: (self.example)(word),
        }
    }

    /// The words that have this text in their names, and then those that have it in their meanings. The host's own come
    /// before the standard ones, and any part of a state that is searched for by name comes first.
    pub fn about(&self, text: &str) -> Vec<ListedWord> {
        let text = text.trim().to_lowercase();
        let meant = Vec::from_iter(self.examples_for(&text).map(word_of));
        let rank = |word: &Word<H>| {
            let reasons = [
                meant.contains(&&*word.usage.name),
                word.usage.name.contains(&text),
                word.about.to_lowercase().contains(&text),
            ];
            let place = meant.iter().position(|name| *name == word.usage.name);
            Some((reasons.into_iter().position(|holds| holds)?, place, self.ant_world.is_none() && word.is_standard()))
        };
        let mut found = Vec::from_iter(self.words.iter().filter_map(|word| Some((rank(word)?, self.listed(word)))));
        found.sort_by_key(|&(rank, _)| rank);
        let parts = parts_called(&text).filter(|_| self.ant_world.is_some());
        parts.chain(found.into_iter().map(|(_, listed)| listed)).collect()
    }

    /// The word whose brackets are still open at the end of this text.
    pub fn being_called(&self, before: &str) -> Option<ListedWord> {
        self.word_open_in(before).map(|word| self.listed(word))
    }

    fn word_open_in(&self, before: &str) -> Option<&'a Word<H>> {
        let (bracket, _) = still_open(before).into_iter().rfind(|&(_, mark)| mark == '(')?;
        let head = &before[..bracket];
        let name = &head[head.trim_end_matches(is_of_a_name).len()..];
        let is_dotted = head[..head.len() - name.len()].ends_with('.');
        self.words.iter().find(|word| word.usage.name == name && word.usage.is_dotted() == is_dotted)
    }

    /// For a word that this language lacks, or the start of one.
    fn examples_for(&self, typed: &str) -> impl Iterator<Item = &'static str> {
        let is_known = self.ant_world.is_some() && typed.len() > 2;
        let is_meant =
            move |(words, _): &(&str, &str)| is_known && words.split(' ').any(|word| word.starts_with(typed));
        EXPECTED.into_iter().filter(is_meant).map(|(_, example)| example)
    }

    /// What an empty field is offered.
    fn commonest(&self, may_act: bool) -> Vec<String> {
        if self.ant_world.is_some() {
            return (if may_act { COMMONEST_ACTIONS } else { COMMONEST_CONDITIONS }).map(str::to_owned).into();
        }
        let own = self.words.iter().filter(|word| !word.is_standard() && word.usage.style == Style::Call);
        own.map(self.example).collect()
    }
}

/// The parts of a state whose key, or whose name in the book, starts with this text.
fn parts_called(text: &str) -> impl Iterator<Item = ListedWord> {
    let is_meant = move |[usage, about, _]: &[&str; 3]| {
        text.len() > 2 && (usage.starts_with(text) || about.contains(&format!("this `{text}")))
    };
    let listed = |[usage, about, example]: [&'static str; 3]| ListedWord {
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

pub(crate) struct Suggestion {
    /// How many letters before the cursor it takes the place of.
    pub replaces: usize,
    pub text: String,
    pub shown: String,
    pub about: String,
}

impl<H: Host> Reference<'_, H> {
    /// What could finish the name that `before` ends in. A condition is offered no actions, and an empty field the commonest.
    pub fn to_finish(&self, before: &str, may_act: bool) -> Vec<Suggestion> {
        let head = before.trim_end_matches(is_of_a_name);
        let typed = &before[head.len()..];
        let offer = |text: &str, shown: &str, about: &str| Suggestion {
            replaces: typed.chars().count(),
            text: text.to_owned(),
            shown: shown.to_owned(),
            about: about.to_owned(),
        };
        let as_it_stands = |example: &str| {
            let word = self.words.iter().find(|word| word.usage.name == word_of(example));
            let word = word.filter(|word| (word.gives == Type::Action) == may_act)?;
            Some(offer(example, example, word.about))
        };
        if before.trim().is_empty() {
            return self.commonest(may_act).iter().filter_map(|example| as_it_stands(example)).collect();
        }

        let mut offers = Vec::new();
        let open = still_open(head);
        if let Some(&(at, quote @ ('\'' | '"'))) = open.last() {
            let starts_a_call = at + 1 == head.len() && open.iter().any(|&(bracket, _)| bracket + 1 == at);
            let wanted = self.word_open_in(head).and_then(|word| word.parameters().next()?.names);
            if starts_a_call && matches!(wanted, Some(NameKind::SPECIES | SPAWNED)) {
                offers.extend(
                    self.ant_world
                        .into_iter()
                        .flat_map(Catalogue::species_names)
                        .map(|name| offer(&format!("{name}{quote}"), name, "A species.")),
                );
            }
        } else if head.ends_with('.') || !typed.is_empty() {
            if let Some(machine) = self.machine.filter(|_| !head.ends_with('.')) {
                let declared = NameTable::ALL.into_iter().flat_map(|names| names.lines(machine));
                offers.extend(declared.map(|it| offer(&it.name, &it.name, &it.about)));
            }
            let styles: &[Style] = if head.ends_with('.') { &[Style::Method, Style::Field] } else { &[Style::Call] };
            let fits = |word: &&Word<H>| styles.contains(&word.usage.style) && (may_act || word.gives != Type::Action);
            for word in self.words.iter().filter(fits) {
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
        offers.extend(self.examples_for(typed).filter(|_| head.is_empty()).filter_map(as_it_stands));
        offers
    }
}
