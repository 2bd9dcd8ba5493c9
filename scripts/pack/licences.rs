//! Prints the licences of all that a build of antnest has in it: other people's crates, and the fonts in those.
//!
//! It is given a target, such as `wasm32-unknown-unknown`. With none, it is about this computer's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const APACHE: &str = include_str!("../../LICENSE-APACHE");
const MIT: &str = include_str!("../../LICENSE-MIT");

/// A built program need not carry these. The Boost licence asks that only of source code.
const NEED_NO_TEXT: [&str; 2] = ["BSL-1.0", "CC0-1.0"];

/// These fonts come with no file that names their owners, so this is what their name tables say.
const FONTS: [(&str, &str); 2] = [
    (
        "epaint_default_fonts",
        "Noto Emoji: Copyright 2013 Google Inc. It is under the SIL Open Font License 1.1.\n\
         Ubuntu Light: Copyright 2011 Canonical Ltd. It is under the Ubuntu Font Licence 1.0.",
    ),
    ("ggez", include_str!("liberation-mono.txt")),
];

fn main() -> Result<()> {
    let target = std::env::args().nth(1).unwrap_or("host-tuple".to_owned());
    let tree =
        cargo(&["tree", "--package=antnest", "--edges=normal,no-proc-macro", "--prefix=none", "--target", &target])?;
    let built = BTreeSet::from_iter(tree.lines().map(|line| Vec::from_iter(line.split(' ').take(2)).join(" ")));
    let metadata: Value =
        serde_json::from_str(&cargo(&["metadata", "--format-version=1", "--filter-platform", &target])?)?;

    // By the text of a licence: the crates that it is for.
    let mut texts = BTreeMap::<String, Vec<String>>::new();
    texts.insert(APACHE.trim().to_owned(), vec!["antnest".to_owned(), "Rust's standard library".to_owned()]);
    for package in metadata["packages"].as_array().context("cargo lists no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if built.contains(&name) && !package["source"].is_null() {
            for text in licences_of(package).with_context(|| format!("{name} has no licence that can be given"))? {
                texts.entry(text.replace("\r\n", "\n").trim().to_owned()).or_default().push(name.clone());
            }
        }
    }
    println!(
        "antnest is under the MIT licence or the Apache License 2.0, as you choose. It is built with what follows."
    );
    for (text, crates) in texts {
        println!("\n{}\nFor {}:\n\n{text}", "=".repeat(80), crates.join(", "));
    }
    Ok(())
}

fn cargo(arguments: &[&str]) -> Result<String> {
    let output =
        Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into())).args(arguments).arg("--locked").output()?;
    ensure!(output.status.success(), "cargo {} failed: {}", arguments[0], String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Where a crate offers a choice of the Apache License, that is taken, as one copy of it serves for all.
fn licences_of(package: &Value) -> Result<Vec<String>> {
    let field = |key: &str| package[key].as_str().unwrap_or_default();
    let (terms, folder) = (field("license"), Path::new(field("manifest_path")).with_file_name(""));
    let is_apache_enough = terms.contains("Apache-2.0") && !terms.contains(" AND ");
    let starts: &[&str] = if is_apache_enough { &["NOTICE"] } else { &["NOTICE", "LICENSE", "LICENCE", "COPYING"] };
    let is_a_licence = |name: &str| starts.iter().any(|start| name.starts_with(start));
    let mut files = files_in(&folder, is_a_licence);
    files.extend(files_in(&folder.join("fonts"), |name| name.ends_with(".TXT")));

    let mut texts = files.iter().map(fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    if terms.contains("Apache-2.0") {
        texts.push(APACHE.to_owned());
    } else if texts.is_empty() && NEED_NO_TEXT.contains(&terms) {
        texts.push(format!("It is under {terms}, which asks for no notice in a built program."));
    } else if texts.is_empty() {
        ensure!(terms.contains("MIT"), "it is under `{terms}`, and has no file of that");
        let permission = &MIT[MIT.find("Permission").context("LICENSE-MIT has changed")?..];
        texts.push(format!("Copyright (c) the authors of {} ({})\n\n{permission}", field("name"), field("repository")));
    }
    texts.extend(FONTS.iter().filter(|(owner, _)| *owner == field("name")).map(|(_, notice)| (*notice).to_owned()));
    Ok(texts)
}

/// The files in a folder, if there is one, whose names in capitals pass a test.
fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let wanted = files.filter(|file| is_wanted(&file.file_name().to_string_lossy().to_uppercase()));
    BTreeSet::from_iter(wanted.map(|file| file.path()).filter(|path| path.is_file())).into_iter().collect()
}
