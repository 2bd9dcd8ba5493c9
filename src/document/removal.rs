//! Taking a key or a table out of a document, with the comments that are its own.
//!
//! A comment is a key's own if it stands directly above it. One that opens a paragraph of several keys heads them all,
//! and stays. Only the finished text shows what stands below a key, so the writer marks what is to go, and the marked
//! lines are taken out last.

use toml_edit::{Item, Table, TableLike};

/// No valid TOML has this character.
const MARK: char = '\0';

/// Marks a key of a table that is not in braces, with all that is under it.
pub(super) fn remove(table: &mut dyn TableLike, key: &str) {
    if let Some(item) = table.get_mut(key) {
        mark(item);
    }
}

fn mark(item: &mut Item) {
    match item {
        Item::Value(value) => *value = toml_edit::Value::from(0).decorated(" ", MARK.to_string()),
        Item::Table(table) => *table = marked(std::mem::take(table)),
        Item::ArrayOfTables(list) => {
            for table in list.iter_mut() {
                *table = marked(std::mem::take(table));
            }
        }
        Item::None => {}
    }
}

/// A table of which nothing is left but marked lines.
pub(super) fn marked(mut table: Table) -> Table {
    if table.is_dotted() || table.is_implicit() {
        table.iter_mut().for_each(|(_, item)| mark(item));
    } else {
        table.clear();
        table.decor_mut().set_suffix(MARK.to_string());
    }
    table
}

/// The text without its marked lines, and without the comments that go with them.
pub(super) fn finish(text: &str) -> String {
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let is_a_comment = |line: &str| line.trim_start().starts_with('#');
    let is_blank = |line: &&str| line.trim().is_empty();
    let mut kept: Vec<&str> = Vec::new();
    for (number, &line) in lines.iter().enumerate() {
        if !line.contains(MARK) {
            kept.push(line);
            continue;
        }
        let next = lines[number..].iter().find(|line| !line.contains(MARK));
        let is_a_key = |line: &str| !line.trim_start().starts_with(['#', '[']) && !line.trim().is_empty();
        let above = kept.iter().rposition(|line| !is_a_comment(line)).map_or(0, |place| place + 1);
        let opens_a_paragraph = kept[..above].last().is_none_or(is_blank);
        let paragraph_goes_on = next.is_some_and(|line| !is_blank(line));
        // The comments at the very top are about the whole file.
        let heads_others =
            (opens_a_paragraph && is_a_key(line) && next.is_some_and(|line| is_a_key(line))) || above == 0;
        if !heads_others {
            kept.truncate(above);
        }
        if !paragraph_goes_on && kept.last().is_some_and(is_blank) {
            kept.pop();
        }
    }
    kept.concat()
}

#[cfg(test)]
mod tests {
    use crate::document::{Document, Origin};

    /// A text, less the key that a dotted path leads to. A number in the path is a place in a list.
    fn without(text: &str, path: &str) -> String {
        let document = Document::new(Origin::Text("a".to_owned()), text);
        let mut values = toml::Value::from(document.values().unwrap());
        let mut steps = Vec::from_iter(path.split('.'));
        let last = steps.pop().unwrap();
        match steps.into_iter().fold(&mut values, |value, step| &mut value[step]) {
            toml::Value::Array(items) => _ = items.remove(last.parse().unwrap()),
            table => _ = table.as_table_mut().unwrap().remove(last),
        }
        document.saying(values.try_into().unwrap()).unwrap().text().to_owned()
    }

    #[test]
    fn the_comments_of_a_removed_key_or_table_go_with_it() {
        let text = "a = 1\n# Of b.\nb = [\n  2, # Within.\n] # Beside.\nc = 3\n\n# Of t.\n[t]\n# Of d.\nd = 4\n\n[u]\n";
        assert_eq!(without(text, "b"), "a = 1\nc = 3\n\n# Of t.\n[t]\n# Of d.\nd = 4\n\n[u]\n");
        assert_eq!(without(text, "t"), "a = 1\n# Of b.\nb = [\n  2, # Within.\n] # Beside.\nc = 3\n\n[u]\n");
        let list = "a = 1\n\n# First.\n[[l]]\nn = 1\n\n# Second.\n[[l]]\nn = 2\n";
        assert_eq!(without(list, "l.0"), "a = 1\n\n# Second.\n[[l]]\nn = 2\n");
        assert_eq!(without(list, "l"), "a = 1\n");
    }

    #[test]
    fn a_comment_that_heads_what_stays_keeps_its_place() {
        let text =
            "# The file.\na = 1\n\n# Speeds.\nant.walk = 2\nant.run = 3\n\n# All the states.\n\n# Of t.\n[t]\n\n[u]\n";
        assert_eq!(without(text, "ant.walk"), text.replace("ant.walk = 2\n", ""));
        assert_eq!(without(text, "ant"), text.replace("# Speeds.\nant.walk = 2\nant.run = 3\n\n", ""));
        assert_eq!(without(text, "t"), text.replace("# Of t.\n[t]\n\n", ""));
        assert_eq!(without(text, "a"), text.replace("a = 1\n", ""));
    }
}
