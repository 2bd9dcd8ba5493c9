//! The browser as the workbench's host: its storage, its clock and its downloads.

use std::path::{Component, Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::{Files, Stamp};
use crate::limits::Limit;
use crate::workbench::{Host, HostKind};

/// The functions of `page/host.js`.
pub(super) mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "antnest/host.js")]
    extern "C" {
        pub fn read(path: &str) -> Option<Vec<u8>>;
        pub fn write(path: &str, bytes: &[u8]);
        pub fn remove(path: &str);
        pub fn stamp(path: &str) -> Option<u32>;
        pub fn milliseconds() -> f64;
        pub async fn breathe();
        pub fn download(name: &str, bytes: &[u8]);
        pub fn log(text: &str);
        pub fn crash(why: &str);
        pub fn announce(title: &str);
        #[wasm_bindgen(js_name = chooseFiles)]
        pub fn choose_files();
        #[wasm_bindgen(js_name = chooseFilesToJudge)]
        pub fn choose_files_to_judge();
        #[wasm_bindgen(js_name = copyLink)]
        pub fn copy_link(name: &str, text: &str, seed: &str);
        #[wasm_bindgen(js_name = saveAsPage)]
        pub fn save_as_page(name: &str, text: &str, seed: &str);
        #[wasm_bindgen(js_name = noteWork)]
        pub fn note_work(name: &str, text: &str);
        #[wasm_bindgen(js_name = noteLevel)]
        pub fn note_level(scenario: Option<&str>, seed: &str, opening: u32);
        #[wasm_bindgen(js_name = placeOfKey)]
        pub fn place_of_key(letter: &str) -> Option<String>;
    }
}

pub(super) struct Browser;

impl Browser {
    fn key(&self, path: &Path) -> String {
        self.resolve(path).to_string_lossy().into_owned()
    }
}

/// The storage has no folders, only names with slashes in them.
impl Files for Browser {
    fn read_by_start(&self, path: &Path, limit: &dyn Fn(&[u8]) -> Limit) -> Result<Vec<u8>> {
        let missing = || Error::input("this browser has no such file", "open it together with the file that names it");
        let bytes = page::read(&self.key(path)).ok_or_else(|| missing().at(path.display()))?;
        limit(&bytes).check(bytes.len() as u64, "size").map_err(|error| error.at(path.display()))?;
        Ok(bytes)
    }

    /// What the storage refuses is held in memory, and the page itself says so.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        page::write(&self.key(path), bytes);
        Ok(())
    }

    fn remove(&self, path: &Path) {
        page::remove(&self.key(path));
    }

    fn make_folder(&self, _: &Path) -> Result<()> {
        Ok(())
    }

    fn is_taken(&self, path: &Path) -> bool {
        self.stamp(path).is_some()
    }

    fn stamp(&self, path: &Path) -> Option<Stamp> {
        page::stamp(&self.key(path)).map(|stamp| Stamp(stamp.into()))
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        let mut resolved = PathBuf::new();
        for part in path.components() {
            match part {
                Component::Normal(name) => resolved.push(name),
                Component::ParentDir => drop(resolved.pop()),
                _ => {}
            }
        }
        resolved
    }
}

impl Host for Browser {
    fn kind(&self) -> HostKind {
        HostKind::Page
    }

    fn files(&self) -> Rc<dyn Files> {
        Rc::new(Self)
    }

    fn shelf(&self) -> Option<PathBuf> {
        Some(".shelf".into())
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(page::milliseconds() / 1000.0)
    }

    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        page::download(&name.file_name().unwrap_or_default().to_string_lossy(), bytes);
        Ok(())
    }

    fn log(&self, error: &Error) {
        page::log(&error.to_string());
    }
}
