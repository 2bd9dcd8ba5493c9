//! The browser as the workbench's host: its storage, its clock and its downloads.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::{Files, KeyStore};
use crate::workbench::{Platform, StorePlace, Timestamp};

/// The functions of `page/host.js`.
pub(super) mod page {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "antnest/host.js")]
    extern "C" {
        pub fn get(key: &str) -> Option<Vec<u8>>;
        pub fn put(key: &str, bytes: &[u8]);
        pub fn remove(key: &str);
        #[wasm_bindgen(js_name = keysIn)]
        pub fn keys_in(folder: &str) -> Vec<String>;
        #[wasm_bindgen(js_name = sizeOf)]
        pub fn size_of(key: &str) -> u32;
        #[wasm_bindgen(js_name = recallForTheTab)]
        pub fn recall_for_the_tab() -> Option<String>;
        #[wasm_bindgen(js_name = noteForTheTab)]
        pub fn note_for_the_tab(text: &str);
        pub fn milliseconds() -> f64;
        pub fn date() -> f64;
        pub async fn breathe();
        pub fn download(name: &str, bytes: &[u8]);
        #[wasm_bindgen(js_name = mayLoseDownloads)]
        pub fn may_lose_downloads() -> bool;
        pub fn storage() -> String;
        #[wasm_bindgen(js_name = prefersStillness)]
        pub fn prefers_stillness() -> bool;
        #[wasm_bindgen(js_name = copyOrOffer)]
        pub fn copy_or_offer(text: &str);
        #[wasm_bindgen(js_name = askForThePlainView)]
        pub fn ask_for_the_plain_view();
        pub fn log(text: &str);
        pub fn crash(why: &str);
        pub fn announce(title: &str);
        #[wasm_bindgen(js_name = chooseFiles)]
        pub fn choose_files();
        #[wasm_bindgen(js_name = chooseFilesToJudge)]
        pub fn choose_files_to_judge(is_a_folder: bool);
        #[wasm_bindgen(js_name = copyLink)]
        pub fn copy_link(name: &str, text: &str, seed: &str);
        #[wasm_bindgen(js_name = saveAsPage)]
        pub fn save_as_page(name: &str, text: &str, seed: &str);
        #[wasm_bindgen(js_name = noteWork)]
        pub fn note_work(name: &str, text: &str);
        #[wasm_bindgen(js_name = placeOfKey)]
        pub fn place_of_key(letter: &str) -> Option<String>;
    }
}

pub(super) struct Browser;

impl KeyStore for Browser {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        page::get(key)
    }

    /// What the storage refuses is held in memory, and the page itself says so.
    fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        page::put(key, bytes);
        Ok(())
    }

    fn remove(&self, key: &str) {
        page::remove(key);
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        page::keys_in(folder).into_iter().map(|key| (key.clone(), page::size_of(&key).into())).collect()
    }
}

impl Platform for Browser {
    fn disk(&self) -> Option<Rc<dyn Files>> {
        None
    }

    fn store(&self) -> Rc<dyn KeyStore> {
        Rc::new(Self)
    }

    fn recall_for_the_tab(&self) -> Option<String> {
        page::recall_for_the_tab()
    }

    fn note_for_the_tab(&self, text: &str) {
        page::note_for_the_tab(text);
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(page::milliseconds() / 1000.0)
    }

    fn date(&self) -> Timestamp {
        Timestamp(page::date() as u64)
    }

    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        page::download(&name.file_name().unwrap_or_default().to_string_lossy(), bytes);
        Ok(())
    }

    fn may_lose_downloads(&self) -> bool {
        page::may_lose_downloads()
    }

    fn storage(&self) -> StorePlace {
        serde_json::from_value(page::storage().into()).unwrap_or(StorePlace::Refused)
    }

    fn prefers_stillness(&self) -> bool {
        page::prefers_stillness()
    }

    fn log(&self, error: &Error) {
        page::log(&error.to_string());
    }
}
