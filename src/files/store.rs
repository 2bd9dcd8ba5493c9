//! Bytes by key, which outlast the program. The workbench keeps its works in a [`KeyStore`], and alone knows what they mean.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use super::{Disk, Files};
use crate::error::Result;

/// Other windows or tabs may change it at any time. A key is like a relative path, with `/` between its parts.
pub(crate) trait KeyStore {
    fn get(&self, key: &str) -> Option<Vec<u8>>;

    /// Replaces a key's bytes whole, or not at all.
    fn put(&self, key: &str, bytes: &[u8]) -> Result<()>;

    fn remove(&self, key: &str);

    /// Each key that starts with `folder`, and how many bytes it holds. `folder` is empty or ends in `/`.
    fn list(&self, folder: &str) -> Vec<(String, u64)>;
}

/// A store in a folder on the disk, with a file for each key.
pub(crate) struct FolderStore(pub PathBuf);

impl KeyStore for FolderStore {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        fs::read(self.0.join(key)).ok()
    }

    fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(key);
        Disk.make_folder(path.parent().unwrap_or(&self.0))?;
        Disk.write(&path, bytes)
    }

    fn remove(&self, key: &str) {
        let path = self.0.join(key);
        Disk.remove(&path);
        // Only an empty folder can be removed in this way.
        for folder in path.ancestors().skip(1).take_while(|&folder| folder != self.0) {
            let _ = fs::remove_dir(folder);
        }
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let mut keys = Vec::new();
        for entry in fs::read_dir(self.0.join(folder)).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            match entry.metadata() {
                // A file that is still being written starts with a dot.
                _ if name.starts_with('.') => {}
                Ok(found) if found.is_dir() => keys.extend(self.list(&format!("{folder}{name}/"))),
                Ok(found) => keys.push((format!("{folder}{name}"), found.len())),
                Err(_) => {}
            }
        }
        keys
    }
}

/// A store that ends with the program, for when nothing is to be kept.
#[derive(Default)]
pub(crate) struct MemoryStore(RefCell<BTreeMap<String, Vec<u8>>>);

impl KeyStore for MemoryStore {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.0.borrow().get(key).cloned()
    }

    fn put(&self, key: &str, bytes: &[u8]) -> Result<()> {
        self.0.borrow_mut().insert(key.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn list(&self, folder: &str) -> Vec<(String, u64)> {
        let all = self.0.borrow();
        let within = all.iter().filter(|(key, _)| key.starts_with(folder));
        within.map(|(key, bytes)| (key.clone(), bytes.len() as u64)).collect()
    }
}
