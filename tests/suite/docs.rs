//! The manual stays true. `UPDATE_DOCS=1 cargo test docs` writes its generated parts again.

use std::fs;
use std::path::PathBuf;

use antnest::{Catalogue, Scenario};

use crate::support::{Folder, files_under, repository};

fn page(name: &str) -> String {
    fs::read_to_string(repository().join(name)).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<(PathBuf, String)> {
    [files_under("docs", "md"), vec![(repository().join("README.md"), page("README.md"))]].concat()
}

fn assert_fresh(name: &str, fresh: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(repository().join(name), fresh).unwrap();
    }
    assert!(page(name) == fresh, "{name} is stale: run `UPDATE_DOCS=1 cargo test docs`");
}

#[test]
fn the_constants_page_is_fresh() {
    let mut fresh = String::from(
        "# Constants\n\nThis page is generated from the declarations. The values are `classic`'s. Change one in a \
         [scenario file](scenarios.md),\nwith `--set KEY=VALUE`, or with its slider.\n",
    );
    for section in Folder::new().ok("constants").split("\n[").skip(1) {
        let lines: Vec<&str> = section.lines().collect();
        let name = lines[0].trim_end_matches(']');
        fresh += &format!("\n## {name}\n\n| Key | Value | Meaning | Accepts |\n|---|---|---|---|\n");
        for pair in lines[1..].chunks_exact(2) {
            let (meaning, accepts) = pair[0][2..].rsplit_once(" (").unwrap();
            let (key, value) = pair[1].split_once(" = ").unwrap();
            fresh += &format!("| `{name}.{key}` | `{value}` | {meaning} | {} |\n", accepts.trim_end_matches(')'));
        }
    }
    assert_fresh("docs/constants.md", &fresh);
}

#[test]
fn the_words_page_is_fresh() {
    assert_fresh("docs/words.md", &Folder::new().ok("words"));
}

#[test]
fn the_diagrams_are_fresh() {
    let old = page("docs/creatures.md");
    let catalogue = Catalogue::builtin();
    let refresh = |section: &str| {
        let Some((before, rest)) = section.split_once("```mermaid\n") else { return section.to_owned() };
        let diagram = catalogue.diagram(section.lines().next().unwrap()).unwrap();
        format!("{before}```mermaid\n{diagram}```{}", rest.split_once("```").unwrap().1)
    };
    assert_fresh("docs/creatures.md", &old.split("\n## ").map(refresh).collect::<Vec<_>>().join("\n## "));
    assert!(
        catalogue
            .species_names()
            .all(|name| old.contains(&format!("## {name}\n")) || old.contains(&format!("`{name}`")))
    );
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        for target in text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = path.parent().unwrap().join(file);
            let has_it = |text: String| text.to_lowercase().replace(' ', "-").contains(&format!("#-{heading}\n"));
            let is_there =
                if heading.is_empty() { file.exists() } else { std::fs::read_to_string(file).is_ok_and(has_it) };
            assert!(is_there, "{} links to {target}", path.display());
        }
    }
}

#[test]
fn every_scenario_in_the_manual_runs() {
    let blocks: Vec<String> =
        pages().iter().flat_map(|(_, text)| text.split("```toml\n").skip(1).map(str::to_owned)).collect();
    assert!(!blocks.is_empty());
    for block in blocks {
        let folder = Folder::new();
        let toml = block.split("```").next().unwrap();
        folder.write("a.toml", toml);
        if toml.contains("[lesson]") {
            assert!(folder.run("test a.toml").out.contains("1 passed; 1 failed"), "a starter leaves something to do");
        } else if toml.contains("[[tests]]") {
            folder.ok("test a.toml");
        }
        let mut world = Scenario::from_toml(toml, &Catalogue::builtin()).unwrap().build(1).unwrap();
        world.run_for(61.0);
        assert_eq!(world.summary().notices, [""; 0]);
    }
}

#[test]
fn the_rust_for_the_book_s_readers_is_the_ant_s_own() {
    let book = page("docs/book.md");
    let (state, _) = book.split_once("```rust\n").unwrap().1.split_once("```").unwrap();
    assert!(state.contains("seeking") && page("src/creatures/ant.rs").contains(state));
}

#[test]
fn every_test_that_the_architecture_page_names_exists() {
    let files = ["src", "tests", "crates/machine/src"].map(|folder| files_under(folder, "rs")).concat();
    let code: String = files.into_iter().map(|(_, text)| text).collect();
    let architecture = page("docs/architecture.md");
    let names: Vec<&str> =
        architecture.split('`').skip(1).step_by(2).filter(|name| name.matches('_').count() > 3).collect();
    assert!(names.len() > 9);
    for name in &names {
        assert!(code.contains(&format!("fn {name}()")), "{name}");
    }
}

/// Keeps the limits in the manual equal to those in the code.
#[test]
fn every_limit_is_stated() {
    let manual = page("docs/scenarios.md").replace(',', "_").replace(" MiB", " << 20").replace(" GiB", " << 30");
    let code = page("src/limits.rs").replace("MOST_ENTITIES,", "3_000_000,") + &page("crates/machine/src/limits.rs");
    for limit in code.split("{ most: ").skip(1).map(|rest| rest.split(',').next().unwrap()) {
        assert!(manual.contains(&format!("| {limit} ")), "{limit}");
    }
}
