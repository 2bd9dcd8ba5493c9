//! The invariants of `docs/architecture.md` that are about the source itself.

use std::path::Path;

use antnest::Catalogue;

use crate::support::{files_under, repository, scenario};

/// From the bottom up. A module may import from its own floor and from those below.
const FLOORS: [&[&str]; 6] = [
    &["error", "limits", "files", "interrupt", "panics", "constants"],
    &["space"],
    &["brain"],
    &["world", "creatures", "behaviours"],
    &["builtin", "scenario", "save", "history", "experiment", "testing"],
    &["cli", "window", "main"],
];

/// Each source file's top module and its code, without comments and unit tests.
fn sources() -> Vec<(String, String)> {
    let module = |path: &Path| {
        Path::new(path.strip_prefix(repository().join("src")).unwrap().iter().next().unwrap()).with_extension("")
    };
    let code = |text: &str| {
        let lines = text.split("#[cfg(test)]").next().unwrap().split("#[test]").next().unwrap().lines();
        lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let files =
        files_under("src", "rs").into_iter().map(|(path, text)| (module(&path).display().to_string(), code(&text)));
    files.filter(|(module, _)| module != "lib").collect()
}

/// The first name of each path after `crate::`, with those in braces.
fn imports(code: &str) -> Vec<&str> {
    let is_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let lists = code.split("crate::").skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => rest.split(|letter| !is_name(letter)).next().unwrap(),
    });
    lists
        .flat_map(|list| list.split(','))
        .map(|path| path.trim().split("::").next().unwrap())
        .filter(|name| !name.is_empty())
        .collect()
}

fn floor(module: &str) -> Option<usize> {
    FLOORS.iter().position(|floor| floor.contains(&module))
}

#[test]
fn no_floor_imports_from_one_above_it() {
    for (module, code) in sources() {
        let own = floor(&module).unwrap_or_else(|| panic!("`{module}` is on no floor"));
        for name in imports(&code) {
            let may_use_the_api = own >= 4 || ["creatures", "behaviours"].contains(&&*module);
            assert!(
                floor(name)
                    .map_or(may_use_the_api || name == "__private" || name == "Constants" || name == "Unit", |other| {
                        other <= own
                    }),
                "`{module}` imports `{name}`"
            );
        }
    }
}

#[test]
fn built_in_creatures_import_only_the_public_api() {
    for (module, code) in sources().iter().filter(|(module, _)| ["creatures", "behaviours"].contains(&&**module)) {
        let is_private = |name: &&str| floor(name).is_some() && !["behaviours", "constants"].contains(name);
        assert_eq!(imports(code).into_iter().find(is_private), None, "in `{module}`");
    }
}

#[test]
fn only_the_window_knows_graphics() {
    for (module, code) in sources().iter().filter(|(module, _)| module != "window") {
        assert!(!["ggez", "wgpu", "egui", "winit"].iter().any(|name| code.contains(name)), "in `{module}`");
    }
    let manifest: toml::Table = include_str!("../../Cargo.toml").parse().unwrap();
    let graphics = manifest["dependencies"]
        .as_table()
        .unwrap()
        .iter()
        .filter(|(name, _)| ["ggez", "wgpu", "egui"].iter().any(|it| name.starts_with(it)));
    assert_eq!(graphics.map(|(_, entry)| entry.get("optional")).collect::<Vec<_>>(), [Some(&true.into()); 6]);
}

#[test]
fn the_world_and_the_window_name_no_species() {
    let catalogue = Catalogue::builtin();
    for (module, code) in
        sources().iter().filter(|(module, _)| ["space", "brain", "world", "window"].contains(&&**module))
    {
        let named =
            |species: &&str| code.contains(&format!("\"{species}\"")) || code.contains(&format!("\"{species}."));
        assert_eq!(catalogue.species_names().find(named), None, "in `{module}`");
        assert!(!code.contains("crate::creatures"));
    }
}

#[test]
fn the_core_reads_no_clock_and_no_global_generator_and_shares_no_entity() {
    for (module, code) in sources().iter().filter(|(module, _)| floor(module) <= Some(3)) {
        assert!(
            !["Instant", "SystemTime", "rand::", "RefCell", "std::env"].iter().any(|name| code.contains(name)),
            "in `{module}`"
        );
    }
}

#[test]
fn entities_live_in_a_hash_map_by_id_and_the_window_changes_the_world_only_by_actions() {
    let code_of = |name: &str| {
        sources().into_iter().filter(|(module, _)| module == name).map(|(_, code)| code).collect::<String>()
    };
    assert!(
        code_of("world").contains("entities: IdMap<Entity>")
            && code_of("space").contains("type IdMap<T> = HashMap<Id, T,")
    );
    assert!(!code_of("history").contains("&mut World") && !code_of("window").contains("&mut World"));
}

#[test]
fn a_world_s_state_does_not_grow_with_time() {
    let folder = crate::support::Folder::new();
    let mut world = scenario("garden", &["leaf.lifespan=20"]).build(1).unwrap();
    let [early, late] = [200.0, 1000.0].map(|seconds| {
        world.run_for(seconds);
        world.save(folder.path("a.save")).unwrap();
        folder.read("a.save").len()
    });
    assert!(late < early * 3 / 2, "{early} bytes, then {late}");
}
