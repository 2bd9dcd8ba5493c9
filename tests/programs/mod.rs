//! Finding the programs in this folder, which cargo does not build for a single test.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Builds one, as the tests themselves were built, and returns its path.
pub fn built(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["build", "--quiet", "--example", name]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    cargo.args((!cfg!(feature = "window")).then_some("--no-default-features"));
    // A test's own variables would make cargo think that every build script is stale.
    for (key, _) in
        std::env::vars().filter(|(key, _)| key.starts_with("CARGO_PKG") || key.starts_with("CARGO_MANIFEST"))
    {
        cargo.env_remove(key);
    }
    assert!(cargo.status().unwrap().success(), "`{name}` did not build");
    let antnest = Path::new(env!("CARGO_BIN_EXE_antnest"));
    antnest.with_file_name("examples").join(name).with_extension(std::env::consts::EXE_EXTENSION)
}
