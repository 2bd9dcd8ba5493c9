//! The invariants of `docs/architecture.md` that are about the shape of the code, or about memory.

use std::collections::{BTreeMap, BTreeSet};

use antnest::{Catalogue, Placement, Scenario, Species, Vec2};
use syn::visit::{self, Visit};

use crate::support::{files_under, repository, scenario};

/// From the bottom up. A module may import from its own floor and from those below.
const FLOORS: [&[&str]; 11] = [
    &[
        "error",
        "limits",
        "files",
        "interrupt",
        "panics",
        "constants",
        "time",
        "names",
        "tagging",
        "shell",
        "text",
        "document",
        "job",
        "meter",
    ],
    &["space"],
    &["brain"],
    &["entity"],
    &["species"],
    &["language"],
    &["world", "catalogue"],
    &["builtin", "scenario", "save", "history", "experiment", "testing", "tapes"],
    &["teaching"],
    &["workbench"],
    &["cli", "desktop", "web"],
];

/// Every path in a file that starts at `crate` or `super`, written out from the crate's root. Tests are left out.
struct Paths {
    module: Vec<String>,
    prefix: Vec<String>,
    found: Vec<Vec<String>>,
}

impl Paths {
    fn note(&mut self, path: Vec<String>) {
        let ups = path.iter().take_while(|name| *name == "super").count();
        match path[0].as_str() {
            "crate" => self.found.push(path[1..].to_vec()),
            "super" => self.found.push([&self.module[..self.module.len() - ups], &path[ups..]].concat()),
            _ => {}
        }
    }
}

impl Visit<'_> for Paths {
    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if !function.attrs.iter().any(|attribute| attribute.path().is_ident("test")) {
            visit::visit_item_fn(self, function);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.note(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_use_path(&mut self, path: &syn::UsePath) {
        self.prefix.push(path.ident.to_string());
        visit::visit_use_path(self, path);
        self.prefix.pop();
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.note([&self.prefix[..], &[name.ident.to_string()]].concat());
    }
}

/// By each module that lies directly in `folder`: the names in that same folder which it imports.
fn imports(folder: &[&str]) -> BTreeMap<String, BTreeSet<String>> {
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for (file, text) in files_under(&[&["src"], folder].concat().join("/"), "rs") {
        let path = file.strip_prefix(repository().join("src")).unwrap().with_extension("");
        let module: Vec<_> =
            path.iter().map(|name| name.to_str().unwrap().to_owned()).filter(|it| it != "mod").collect();
        if let Some(own) = module.get(folder.len()).cloned().filter(|_| !path.ends_with("tests")) {
            let mut paths = Paths { module, prefix: Vec::new(), found: Vec::new() };
            paths.visit_file(&syn::parse_file(&text).unwrap());
            let inside =
                paths.found.into_iter().filter(|path| path.iter().zip(folder).all(|(one, other)| one == other));
            let names = inside.filter_map(|path| path.get(folder.len()).cloned()).filter(|name| *name != own);
            imports.entry(own.clone()).or_default().extend(names);
        }
    }
    imports
}

#[test]
fn no_floor_imports_from_one_above_it() {
    let floor = |module: &str| FLOORS.iter().position(|floor| floor.contains(&module));
    let mut imports = imports(&[]);
    imports.retain(|module, _| !["lib", "main", "creatures", "behaviours"].contains(&module.as_str()));
    assert!(imports["world"].contains("brain"));
    for (module, names) in imports {
        let own = floor(&module).unwrap_or_else(|| panic!("`{module}` is on no floor"));
        // The crate's public names count as the floor of `scenario`.
        let above = names.iter().find(|name| floor(name).unwrap_or(FLOORS.len() - 4) > own);
        assert_eq!(above, None, "imported by `{module}`");
    }
}

#[test]
fn the_files_of_the_workbench_and_of_the_language_do_not_import_each_other_in_a_circle() {
    for (folder, one, other) in [("workbench", "bench", "panels"), ("language", "table", "dialect")] {
        let mut left = imports(&[folder]);
        assert!(left[one].contains(other));
        while let Some(module) = left.keys().find(|it| left[*it].iter().all(|name| !left.contains_key(name))).cloned() {
            left.remove(&module);
        }
        assert_eq!(left, BTreeMap::new());
    }
}

#[test]
fn no_two_types_have_one_name_unless_they_are_one_idea_in_both_crates() {
    // The ant world and the crate each have their own form of these. The crate has two public `Name`s.
    let shared = "Constant Explanation Finding FindingKind Memory Message Name Possibility Shared StateMachine Transition WayOut";
    let files = [files_under("src", "rs"), files_under("crates/machine/src", "rs")].concat();
    let mut places = BTreeMap::<String, Vec<_>>::new();
    for (path, text) in files.iter().filter(|(path, _)| !path.with_extension("").iter().any(|part| part == "tests")) {
        for item in syn::parse_file(text).unwrap().items {
            let name = match item {
                syn::Item::Struct(it) => it.ident,
                syn::Item::Enum(it) => it.ident,
                syn::Item::Trait(it) => it.ident,
                syn::Item::Type(it) => it.ident,
                _ => continue,
            };
            places.entry(name.to_string()).or_default().push(path);
        }
    }
    places.retain(|_, paths| paths.len() > 1);
    assert_eq!(Vec::from_iter(places.keys().map(String::as_str)).join(" "), shared, "{places:#?}");
}

#[test]
fn the_workbench_has_no_platform_disk_thread_or_clock_of_its_own() {
    for (path, text) in files_under("src/workbench", "rs").into_iter().filter(|it| it.0.iter().all(|it| it != "tests"))
    {
        let code = text.split("#[test]").next().unwrap().replace("#[cfg(test)]", "");
        for word in ["cfg(", "cfg!", "ggez", "wgpu", "eframe", "Disk", "std::fs", "std::io", "thread::", "Instant"] {
            assert!(!code.contains(word), "{} has `{word}`", path.display());
        }
    }
}

/// This program compiles `src/creatures` and `src/behaviours` again, from outside the crate. The engine can't tell
/// those copies from a user's creatures, whatever they are called.
#[test]
fn a_built_in_creature_compiled_outside_runs_the_same_under_another_name() {
    use crate::creatures::{ant, forager, soldier};

    let copies = [
        ("ant", Species::new::<ant::Ant>("copy").radius(4)),
        ("soldier", Species::new::<soldier::Soldier>("copy").radius(10)),
        ("forager", Species::new::<forager::Forager>("copy").radius(3)),
    ];
    for (original, copy) in copies {
        let catalogue = Catalogue::builtin().with_species(copy.side(antnest::Side::Nest));
        let story = |name: &str| {
            let mut world =
                Scenario::from_toml("ant.count = 0\nspider.per_second = 2", &catalogue).unwrap().build(1).unwrap();
            let id = world.add_entity(&Placement::of(name).at(Vec2::splat(200.0))).unwrap();
            let moment = |_| (world.process(), world.get(id).map(|it| (it.location(), it.brain().state()))).1;
            (0..1500).map(moment).collect::<Vec<_>>()
        };
        let expected = story(original);
        assert!(expected.iter().any(|moment| *moment != expected[0]));
        assert!(story("copy") == expected, "{original}");
    }
}

#[test]
fn a_world_s_memory_does_not_grow_with_time() {
    let mut world = scenario("garden", &["leaf.lifespan=20"]).build(1).unwrap();
    let [early, late] =
        [300.0, 1500.0].map(|seconds| allocation_counter::measure(|| world.run_for(seconds)).bytes_current);
    assert!(late < early / 2, "it took {early} bytes to warm up, and then {late} more");
}
