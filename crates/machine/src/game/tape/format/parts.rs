//! The file: a heading, and then parts that each have a length and a checksum.

use super::Damage;
use super::tick::TapeTime;
use crate::error::{Error, Result};

/// What every tape starts with. The number is its format's.
pub const HEADING: &[u8] = b"antnest tape 1\n";
const ANY_FORMAT: &[u8] = b"antnest tape ";

/// Stands for the description of one version of a machine.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MachineKey(pub u64);

pub enum TapePart<'a> {
    /// A [`Description`](super::Description), as JSON. It comes before any piece that has its key.
    Machine(MachineKey, &'a [u8]),
    /// About a second of the game, as [`Piece`]s.
    Reel(&'a [u8]),
    /// The recorder finished. A tape with no end was cut short.
    End,
}

impl TapePart<'_> {
    /// Its length, its checksum, and then its kind and its contents.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; 8];
        match *self {
            Self::Machine(key, json) => {
                bytes.push(b'M');
                put_number(key.0, &mut bytes);
                bytes.extend(json);
            }
            Self::Reel(pieces) => {
                bytes.push(b'R');
                bytes.extend(pieces);
            }
            Self::End => bytes.push(b'E'),
        }
        let (front, body) = bytes.split_at_mut(8);
        front[..4].copy_from_slice(&(body.len() as u32).to_le_bytes());
        front[4..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        bytes
    }
}

/// Reads a tape's parts in turn.
pub struct PartReader<'a> {
    tape: &'a [u8],
    /// Where the next part starts.
    pub offset: usize,
}

impl<'a> PartReader<'a> {
    pub fn of(tape: &'a [u8]) -> Result<Self> {
        match tape.strip_prefix(ANY_FORMAT) {
            _ if tape.starts_with(HEADING) => Ok(Self { tape, offset: HEADING.len() }),
            Some([b'1', b'\r', ..]) => {
                Err(Error::input("its line endings have been changed, as if it were text", "copy it again, as binary"))
            }
            Some([b'1'..=b'9', _, ..]) => Err(Error::input("it is in a newer format of tape", "use a newer antnest")),
            _ if HEADING.starts_with(tape) => Err(Error::input("it is empty", "record it again")),
            _ => Err(Error::input("this is not a tape", "choose a file that a game's `Recorder` has written")),
        }
    }

    /// The next part, unless the tape stops before the end of that.
    pub fn next(&mut self) -> Result<Option<TapePart<'a>>, Damage> {
        let rest = &self.tape[self.offset..];
        let Some((length, rest)) = rest.split_first_chunk() else { return Ok(None) };
        let Some((checksum, rest)) = rest.split_first_chunk() else { return Ok(None) };
        let Some(body) = rest.get(..u32::from_le_bytes(*length) as usize) else { return Ok(None) };
        // After a power cut, a file may end in zeros where its last bytes were never written.
        let was_never_written = || rest[body.len().saturating_sub(1)..].iter().all(|&byte| byte == 0);
        let part = match body.split_first() {
            _ if body.is_empty() || crc32fast::hash(body) != u32::from_le_bytes(*checksum) => {
                return if was_never_written() { Ok(None) } else { Err(Damage("a part does not match its checksum")) };
            }
            Some((b'M', contents)) => {
                let mut contents = Bytes(contents);
                TapePart::Machine(MachineKey(contents.number()?), contents.0)
            }
            Some((b'R', pieces)) => TapePart::Reel(pieces),
            Some((b'E', [])) => TapePart::End,
            _ => return Err(Damage("a part is of no known kind")),
        };
        self.offset += 8 + body.len();
        Ok(Some(part))
    }
}

/// Some of what one brain did.
pub struct Piece<'a> {
    pub id: u64,
    pub label: &'a str,
    pub kind: PieceKind,
    /// A saved brain as JSON, ticks as a [`Forecast`](super::Forecast) writes them, or the text of a mishap.
    pub bytes: &'a [u8],
}

#[derive(Clone, Copy)]
pub enum PieceKind {
    /// A copy of the brain. It starts a *stretch*: the ticks that follow it, up to the next copy.
    Copy(Join, MachineKey, TapeTime),
    /// So many ticks.
    Ticks(u32),
    /// Something went wrong in a tick that went no further, and that no copy and no answers could repeat.
    Mishap(TapeTime),
}

/// How a stretch follows from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    /// It goes straight on.
    Seamless,
    /// The recorder has begun to follow this brain.
    Followed,
    /// The brain has moved to another machine, or to a new version of its own.
    Reloaded,
    /// The game has put an earlier clone in the brain's place.
    RolledBack,
    /// The tape lost track of it, as a word panicked, or the game wrote too much or waited too long between two ticks.
    Resumed,
}

impl Join {
    /// In the order of their numbers on a tape.
    const ALL: [Self; 5] = [Self::Seamless, Self::Followed, Self::Reloaded, Self::RolledBack, Self::Resumed];
}

impl<'a> Piece<'a> {
    pub fn put(&self, out: &mut Vec<u8>) {
        put_number(self.id, out);
        put_counted(self.label.as_bytes(), out);
        let numbers: &[u64] = match self.kind {
            PieceKind::Ticks(count) => &[0, count.into()],
            PieceKind::Mishap(stamp) => &[6, stamp.0],
            PieceKind::Copy(join, machine, stamp) => &[1 + join as u64, machine.0, stamp.0],
        };
        numbers.iter().for_each(|&number| put_number(number, out));
        put_counted(self.bytes, out);
    }

    pub fn take(reel: &mut Bytes<'a>) -> Result<Self, Damage> {
        let id = reel.number()?;
        let label = str::from_utf8(reel.counted()?).map_err(|_| Damage("a brain's label is not text"))?;
        let kind = match reel.number()? {
            0 => PieceKind::Ticks(reel.number()?.try_into().unwrap_or(u32::MAX)),
            number @ 1..=5 => {
                PieceKind::Copy(Join::ALL[number as usize - 1], MachineKey(reel.number()?), TapeTime(reel.number()?))
            }
            6 => PieceKind::Mishap(TapeTime(reel.number()?)),
            _ => return Err(Damage("a piece is of no known kind")),
        };
        Ok(Self { id, label, kind, bytes: reel.counted()? })
    }
}

/// Adds a number, seven bits to a byte and the lowest first. Every byte but the last has its top bit set.
#[inline]
pub fn put_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn put_counted(bytes: &[u8], out: &mut Vec<u8>) {
    put_number(bytes.len() as u64, out);
    out.extend(bytes);
}

/// Bytes that have yet to be read.
pub struct Bytes<'a>(pub &'a [u8]);

const TOO_SHORT: Damage = Damage("a part stops in the middle of something");

impl<'a> Bytes<'a> {
    #[inline]
    pub fn byte(&mut self) -> Result<u8, Damage> {
        self.0.split_off_first().copied().ok_or(TOO_SHORT)
    }

    #[inline]
    pub fn number(&mut self) -> Result<u64, Damage> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Damage("a number has no end"))
    }

    fn counted(&mut self) -> Result<&'a [u8], Damage> {
        let count = self.number()?.try_into().unwrap_or(usize::MAX);
        self.0.split_off(..count).ok_or(TOO_SHORT)
    }
}
