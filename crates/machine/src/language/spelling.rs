//! A value of the host's as a tape has it: its JSON with the numbers taken out, in 32-bit lanes.
//!
//! Writing a number's digits is too slow to do in every tick, and digits don't compress. So `[1.5,0.0,2.0]` is spelt as
//! three lanes for its floats, and then the text `[f,f,f]`, where each `f` is a byte that JSON never has.

use std::cell::RefCell;
use std::io;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

const F32: u8 = 1;
const F64: u8 = 2;
const U32: u8 = 3;
const I32: u8 = 4;
const U64: u8 = 5;
const I64: u8 = 6;

thread_local! {
    /// Room for the text, so that spelling a value allocates nothing.
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Adds a value's spelling: a count of lanes, so many of its numbers, and then its text. It adds nothing, and returns
/// `false`, if the JSON has a `null`, as that may stand for an infinity.
pub(super) fn put(value: &impl Serialize, out: &mut Vec<u32>) -> bool {
    let start = out.len();
    out.push(0);
    TEXT.with_borrow_mut(|text| {
        text.clear();
        if value.serialize(&mut Serializer::with_formatter(&mut *text, Gaps(out))).is_err() {
            out.truncate(start);
            return false;
        }
        out[start] = (out.len() - start - 1) as u32;
        put_bytes(text, out);
        true
    })
}

/// Adds the spelling of a value that has all its numbers in its text.
pub(super) fn put_whole(text: &str, out: &mut Vec<u32>) {
    out.push(0);
    put_bytes(text.as_bytes(), out);
}

/// Adds a count of bytes, and then those, four to a lane.
pub(crate) fn put_bytes(bytes: &[u8], out: &mut Vec<u32>) {
    out.push(bytes.len() as u32);
    let (whole, rest) = bytes.as_chunks();
    out.extend(whole.iter().map(|&lane| u32::from_le_bytes(lane)));
    if !rest.is_empty() {
        out.push(rest.iter().rev().fold(0, |lane, &byte| lane << 8 | u32::from(byte)));
    }
}

/// How many lanes the bytes at the start of some lanes take, with their count.
pub(crate) fn length_of_bytes(lanes: &[u32]) -> Option<usize> {
    Some(1 + lanes.first()?.div_ceil(4) as usize).filter(|&length| length <= lanes.len())
}

/// The bytes at the start of some lanes.
pub(crate) fn bytes_in(lanes: &[u32]) -> impl Iterator<Item = u8> {
    let count = lanes.first().map_or(0, |&count| count as usize);
    lanes.iter().skip(1).flat_map(|lane| lane.to_le_bytes()).take(count)
}

/// How many lanes the spelling at the start of some lanes takes.
pub(crate) fn length_of(lanes: &[u32]) -> Option<usize> {
    let numbers = (*lanes.first()? as usize).checked_add(1)?;
    Some(numbers + length_of_bytes(lanes.get(numbers..)?)?)
}

/// A spelling's text, with its numbers put back.
pub(super) fn text_of(spelling: &[u32]) -> String {
    let Some((&count, rest)) = spelling.split_first() else { return String::new() };
    let (numbers, with_gaps) = rest.split_at_checked(count as usize).unwrap_or_default();
    let mut numbers = numbers.iter().copied();
    let mut next =
        |lanes: u32| (0..lanes).map(|lane| u64::from(numbers.next().unwrap_or(0)) << (32 * lane)).sum::<u64>();
    let mut text = Vec::new();
    for byte in bytes_in(with_gaps) {
        // Writing to a `Vec` can't fail.
        let _ = match byte {
            F32 => serde_json::to_writer(&mut text, &f32::from_bits(next(1) as u32)),
            F64 => serde_json::to_writer(&mut text, &f64::from_bits(next(2))),
            U32 => serde_json::to_writer(&mut text, &next(1)),
            I32 => serde_json::to_writer(&mut text, &(next(1) as i32)),
            U64 => serde_json::to_writer(&mut text, &next(2)),
            I64 => serde_json::to_writer(&mut text, &next(2).cast_signed()),
            letter => {
                text.push(letter);
                Ok(())
            }
        };
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// Writes JSON with a gap for each number, which goes to these lanes.
struct Gaps<'a>(&'a mut Vec<u32>);

/// Methods of a `Formatter`, each as `name(type) = gap, lanes;`.
macro_rules! gaps {
    ($value:ident; $($name:ident($type:ty) = $gap:expr, $lanes:expr;)*) => {$(
        #[inline]
        fn $name<W: io::Write + ?Sized>(&mut self, text: &mut W, $value: $type) -> io::Result<()> {
            self.0.extend($lanes);
            text.write_all(&[$gap])
        }
    )*};
}

impl Formatter for Gaps<'_> {
    gaps! { number;
        write_f32(f32) = F32, [number.to_bits()];
        write_u32(u32) = U32, [number];
        write_i32(i32) = I32, [number.cast_unsigned()];
        write_f64(f64) = F64, halves(number.to_bits());
        write_u64(u64) = U64, halves(number);
        write_i64(i64) = I64, halves(number.cast_unsigned());
    }

    fn write_null<W: io::Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        Err(io::ErrorKind::InvalidData.into())
    }
}

/// The low half comes first.
#[inline]
pub(crate) fn halves(bits: u64) -> [u32; 2] {
    [bits as u32, (bits >> 32) as u32]
}

#[test]
fn a_spelling_gives_the_value_s_json_again() {
    let value = (0.1f32, -2.5e300f64, u64::MAX, i64::MIN, -7i32, 7u32, 3u8, "a\u{1}\"é", [true]);
    let mut lanes = vec![9];
    assert!(put(&value, &mut lanes));
    assert_eq!(length_of(&lanes[1..]), Some(lanes.len() - 1));
    assert_eq!(text_of(&lanes[1..]), serde_json::to_string(&value).unwrap());
    assert!(!put(&[f32::INFINITY], &mut vec![]));
}
