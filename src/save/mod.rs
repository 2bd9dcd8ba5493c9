//! Saves: a whole world in one file, with a format version and a checksum. `docs/saves.md` gives the format.

mod capture;
mod format;
mod migrate;
mod restore;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

pub(crate) use self::format::SavedLevel;
use crate::catalogue::Catalogue;
use crate::error::{Error, Result};
use crate::files::{Disk, Files, disk};
use crate::limits;
use crate::text::shortened;
use crate::world::World;

/// The start of every save. The version follows on the same line.
pub(crate) const MAGIC: &str = "antnest save ";
const VERSION: u64 = 1;
const CHECKSUM: &str = "checksum ";

/// All that a save's file holds.
pub(crate) struct Save {
    pub world: World,
    pub level: Option<SavedLevel>,
}

impl World {
    /// Writes the whole world to a file. A kill or a full disk leaves any old file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        disk::write_atomically(path.as_ref(), |file| write(self, None, file))
    }

    /// Opens a save. No `entry` runs: the world goes on exactly as it would have. The catalogue must hold every
    /// species and behaviour that the save names.
    pub fn load(path: impl AsRef<Path>, catalogue: &Catalogue) -> Result<Self> {
        Ok(Save::open(&Disk, path.as_ref(), catalogue)?.world)
    }
}

pub(crate) fn write(world: &World, level: Option<SavedLevel>, file: &mut dyn io::Write) -> io::Result<()> {
    let mut hasher = Xxh3::new();
    let mut size = 0;
    let mut put = |mut line: Vec<u8>| {
        line.push(b'\n');
        hasher.update(&line);
        size += line.len() as u64;
        limits::SAVE_BYTES.check(size + 100, "size").map_err(io::Error::other)?;
        file.write_all(&line)
    };
    put(format!("{MAGIC}{VERSION}").into_bytes())?;
    put(serde_json::to_vec(&format::SavedWorld { level, ..capture::world(world) })?)?;
    for entity in world.entities() {
        put(serde_json::to_vec(&capture::entity(world, entity)?)?)?;
    }
    writeln!(file, "{CHECKSUM}{:016x}", hasher.digest())
}

pub(crate) fn to_bytes(world: &World, level: Option<SavedLevel>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(world, level, &mut bytes).map_err(|error| Error::writing(Path::new("the save"), error))?;
    Ok(bytes)
}

impl Save {
    pub fn open(files: &dyn Files, path: &Path, catalogue: &Catalogue) -> Result<Self> {
        Self::from_bytes(path, &files.read(path, limits::SAVE_BYTES)?, catalogue)
    }

    pub fn from_bytes(path: &Path, bytes: &[u8], catalogue: &Catalogue) -> Result<Self> {
        catalogue.validate()?;
        // A save holds no carriage return of its own, so one that a copy between systems has added can go.
        if bytes.contains(&b'\r') && bytes.contains(&b'\n') {
            let cleaned = Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
            return Self::from_bytes(path, &cleaned, catalogue);
        }
        let at = |line: usize| move |error: Error| error.at(format!("{}:{line}", path.display()));
        let mut lines =
            checked_body(bytes).map_err(|error| error.at(path.display()))?.split(|&byte| byte == b'\n').skip(1);
        let mut saved: format::SavedWorld = parse(lines.next().unwrap_or_default()).map_err(at(2))?;
        let mail = std::mem::take(&mut saved.mail);
        let followed = std::mem::take(&mut saved.followed);
        migrate::drop_idle_switches(&mut saved, catalogue)?;
        let level = saved.level.take();
        let mut gone = Default::default();
        restore::ensure(mail.is_within_limits(), "it holds too many messages").map_err(at(2))?;
        let mut world = restore::world(saved, Arc::new(catalogue.clone()), &mut gone).map_err(at(2))?;
        let count = lines.clone().count();
        limits::ENTITIES.check(count as u64, "entities").map_err(|error| error.at(path.display()))?;
        world.reserve(count);
        for (number, line) in lines.enumerate() {
            parse(line).and_then(|saved| restore::entity(&mut world, saved, &mut gone)).map_err(at(number + 3))?;
        }
        world.finish_resuming(mail, followed);
        for key in gone {
            world.notice(format!(
                "the save has the constant `{}`, which this program lacks or has narrowed, so it is left out",
                shortened(&key)
            ));
        }
        Ok(Self { world, level })
    }
}

/// Whether a file is, or was once, a save. One that is cut short or has been through an editor still counts, so that
/// it is refused as a save and not as TOML.
pub(crate) fn looks_like_a_save(path: &Path, bytes: &[u8]) -> bool {
    let start: Vec<u8> =
        bytes.iter().take(64).copied().filter(|byte| (1..128).contains(byte)).take(MAGIC.len()).collect();
    path.extension().is_some_and(|extension| extension == "save")
        || (start.len() > "antnest".len() && MAGIC.as_bytes().starts_with(&start))
}

/// Whether the plain file at this path is a save.
pub(crate) fn is_a_save(path: &Path) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok()
        && looks_like_a_save(path, &start)
}

/// Every line before the checksum's, once the version and the checksum have been found good.
fn checked_body(bytes: &[u8]) -> Result<&[u8]> {
    let cut = || Error::input("the save is cut short: it does not end with its checksum", "copy the whole file again");
    let altered = |how: &str| Error::input(format!("the save has been altered: {how}"), "use an unchanged copy");
    let Some(first) = bytes.iter().position(|&byte| byte == b'\n') else { return Err(cut()) };
    let version =
        str::from_utf8(&bytes[..first]).ok().and_then(|line| line.strip_prefix(MAGIC)?.trim_end().parse::<u64>().ok());
    match version {
        Some(VERSION) => {}
        Some(newer @ 1..) => {
            let cause = format!("the save has format version {newer}, which is newer than this program's {VERSION}");
            return Err(Error::input(cause, "open it with a newer antnest"));
        }
        _ => return Err(altered(&format!("its first line is not `{MAGIC}{VERSION}`"))),
    }
    let text = bytes.trim_ascii_end();
    let last = text.iter().rposition(|&byte| byte == b'\n').ok_or_else(cut)?;
    let stated = text[last + 1..].strip_prefix(CHECKSUM.as_bytes()).filter(|digits| digits.len() >= 16);
    match stated {
        Some(stated) if stated == format!("{:016x}", xxh3_64(&text[..=last])).as_bytes() => Ok(&text[..last]),
        None if !text.windows(10).any(|window| window == b"\nchecksum ") || text.len() - last < 26 => Err(cut()),
        _ => Err(altered("its checksum does not match")),
    }
}

fn parse<T: serde::de::DeserializeOwned>(line: &[u8]) -> Result<T> {
    serde_json::from_slice(line).map_err(restore::damaged)
}
