//! The table of words, for people: as a page, and as suggestions while typing.

use antnest_machine::language::Type;
use antnest_machine::language::syntax::Style;

use crate::species::Catalogue;

impl Catalogue {
    pub(crate) fn page_of_words(&self) -> String {
        let opening = "# Words\n\nThese are all the words of a [machine in a file](machine-files.md). `antnest words` prints this page, \
         from the table\nthat the checker uses. Distances are in pixels, times in seconds and angles in degrees.\n\
         `x` grows to the right, and `y` downwards.\n";
        opening.to_owned() + &self.vocabulary().page()
    }
}

pub(crate) struct Suggestion {
    /// What to add to the text.
    pub rest: String,
    pub shown: String,
    pub about: String,
}

/// What could finish the name that `before` ends in. A condition is offered no actions.
pub(crate) fn suggestions(before: &str, may_act: bool, species: &str, catalogue: &Catalogue) -> Vec<Suggestion> {
    let head = before.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let typed = &before[head.len()..];
    let mut offers: Vec<(String, String, String)> = Vec::new();
    if head.matches('\'').count() % 2 == 1 {
        if ["look_for('", "shout('", "spawn('", "hatch('"].iter().any(|call| head.ends_with(call)) {
            offers.extend(
                catalogue.species_names().map(|name| (format!("{name}'"), name.to_owned(), "A species.".to_owned())),
            );
        }
    } else if head.ends_with('.') || !typed.is_empty() {
        for kind in ["memory", "shared", "constants", "let"].into_iter().filter(|_| !head.ends_with('.')) {
            let names = catalogue.machine_of(species).and_then(|machine| machine.get(kind)?.as_table());
            let about =
                |value: &toml::Value| value.get("about").unwrap_or(value).as_str().unwrap_or_default().to_owned();
            offers.extend(names.into_iter().flatten().map(|(name, value)| (name.clone(), name.clone(), about(value))));
        }
        let styles: &[Style] = if head.ends_with('.') { &[Style::Method, Style::Field] } else { &[Style::Call] };
        for word in catalogue
            .vocabulary()
            .iter()
            .filter(|word| styles.contains(&word.usage.style) && (may_act || word.gives != Type::Action))
        {
            let brackets = match (word.usage.style, word.takes.len()) {
                (Style::Field, _) => "",
                (Style::Call, 0) | (Style::Method, 1) => "()",
                _ => "(",
            };
            offers.push((format!("{}{brackets}", word.usage.name), word.usage.to_string(), word.about.to_owned()));
        }
    }
    let finishing = |(whole, shown, about): (String, String, String)| {
        Some(Suggestion { rest: whole.strip_prefix(typed).filter(|rest| !rest.is_empty())?.to_owned(), shown, about })
    };
    // A word for lists is there once for each type of list.
    let mut seen = std::collections::BTreeSet::new();
    offers.retain(|(_, shown, _)| seen.insert(shown.clone()));
    offers.into_iter().filter_map(finishing).collect()
}
