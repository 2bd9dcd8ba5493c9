//! A desktop and a browser for the tests, whose clocks move only when they are told to.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::files::{Disk, Files, FolderStore, KeyStore, MemoryStore};
use crate::scenario::{Level, Scenario};
use crate::workbench::command::PageAddress;
use crate::workbench::works::Upload;
use crate::workbench::{Opening, Platform, StorePlace, Timestamp};

pub(super) struct TestHost {
    is_a_page: bool,
    store: Rc<dyn KeyStore>,
    folder: Option<PathBuf>,
    clock: Rc<Cell<Duration>>,
    /// How far the clock moves each time that it is read.
    pub haste: Cell<Duration>,
    note: RefCell<Option<String>>,
    /// What a page says of its storage.
    pub storage: Cell<StorePlace>,
    pub downloads: RefCell<Vec<(PathBuf, Vec<u8>)>>,
}

/// One browser, whose tabs share a store.
#[derive(Clone)]
pub(super) struct Browser {
    pub store: Rc<dyn KeyStore>,
    clock: Rc<Cell<Duration>>,
}

impl Browser {
    pub fn new() -> Self {
        Self::with(Rc::new(MemoryStore::default()))
    }

    pub fn with(store: Rc<dyn KeyStore>) -> Self {
        Self { store, clock: Rc::default() }
    }

    pub fn new_tab(&self) -> Rc<TestHost> {
        Rc::new(TestHost {
            is_a_page: true,
            store: self.store.clone(),
            clock: self.clock.clone(),
            ..TestHost::desktop(None)
        })
    }
}

impl TestHost {
    /// `folder` is where it keeps its works.
    pub fn desktop(folder: Option<PathBuf>) -> Self {
        let store: Rc<dyn KeyStore> = match &folder {
            Some(folder) => Rc::new(FolderStore(folder.clone())),
            None => Rc::new(MemoryStore::default()),
        };
        let (haste, note, downloads) = Default::default();
        let storage = Cell::new(StorePlace::OfTheSite);
        Self { is_a_page: false, store, folder, clock: Rc::default(), haste, note, storage, downloads }
    }

    pub fn pass(&self, time: Duration) {
        self.clock.set(self.clock.get() + time);
    }

    pub fn last_download(&self) -> String {
        String::from_utf8(self.downloads.borrow().last().unwrap().1.clone()).unwrap()
    }
}

impl Platform for TestHost {
    fn disk(&self) -> Option<Rc<dyn Files>> {
        (!self.is_a_page).then(|| Rc::new(Disk) as Rc<dyn Files>)
    }

    fn store(&self) -> Rc<dyn KeyStore> {
        self.store.clone()
    }

    fn folder_of_the_store(&self) -> Option<PathBuf> {
        self.folder.clone()
    }

    fn recall_for_the_tab(&self) -> Option<String> {
        self.note.borrow().clone()
    }

    fn note_for_the_tab(&self, text: &str) {
        self.note.replace(Some(text.to_owned()));
    }

    fn now(&self) -> Duration {
        self.pass(self.haste.get());
        self.clock.get()
    }

    /// No two readings are the same, as on a real clock no two of a person's acts are at one moment.
    fn date(&self) -> Timestamp {
        self.pass(Duration::from_millis(1));
        Timestamp(1_800_000_000_000 + self.clock.get().as_millis() as u64)
    }

    fn hand_over(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        self.downloads.borrow_mut().push((name.to_owned(), bytes.to_vec()));
        Ok(())
    }

    fn may_lose_downloads(&self) -> bool {
        self.storage() == StorePlace::OfTheFrame
    }

    fn storage(&self) -> StorePlace {
        if self.is_a_page { self.storage.get() } else { StorePlace::OnThisComputer }
    }

    fn log(&self, error: &Error) {
        eprintln!("{error}");
    }
}

/// A built-in scenario, a file or a save, on seed 1.
pub(super) fn opening(name: &Path) -> Opening {
    match Scenario::open_any(&Disk, name, &crate::Catalogue::builtin()).unwrap() {
        (_, Some(save)) => Opening::on(Level::of_save(&save, &Disk).unwrap(), save.world),
        (scenario, None) => scenario.build(1).map(|world| Opening::on(Level::new(scenario, &world), world)).unwrap(),
    }
}

/// The address of a link to a level.
pub(super) fn link(name: &str, text: &str) -> PageAddress {
    let [name, text, seed] = [name, text, "1"].map(|part| Some(part.to_owned()));
    PageAddress { whole: format!("/antnest.html#{name:?}{text:?}"), name, text, seed, ..PageAddress::default() }
}

pub(super) fn upload(name: &str, bytes: impl AsRef<[u8]>) -> Upload {
    Upload { name: name.to_owned(), bytes: bytes.as_ref().to_vec() }
}
