//! About how much memory a value takes, found by serialising it to nowhere.

use serde::Serialize;
use serde::ser;

/// What a list or a string takes beside its items.
const HEADER: usize = 24;

pub(super) fn bytes_of(value: &impl Serialize) -> usize {
    let mut count = ByteCount(0);
    // A value that refuses to be written still counts for what came before the refusal.
    let _ = value.serialize(&mut count);
    count.0.max(size_of_val(value))
}

struct ByteCount(usize);

type CountedItems<T = ()> = Result<T, std::fmt::Error>;

macro_rules! weigh {
    ($($method:ident($($argument:tt: $type:ty),*) -> $result:ty = $bytes:expr;)*) => {$(
        fn $method(self, $($argument: $type),*) -> CountedItems<$result> {
            self.0 += $bytes;
            Ok(self.into())
        }
    )*};
}

/// Lets one macro end both the methods that return nothing and those that go on to items.
struct MethodResult;

impl From<&mut ByteCount> for MethodResult {
    fn from(_: &mut ByteCount) -> Self {
        Self
    }
}

impl ser::Serializer for &mut ByteCount {
    type Ok = MethodResult;
    type Error = std::fmt::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    weigh! {
        serialize_bool(_: bool) -> MethodResult = 1;
        serialize_i8(_: i8) -> MethodResult = 1;
        serialize_u8(_: u8) -> MethodResult = 1;
        serialize_i16(_: i16) -> MethodResult = 2;
        serialize_u16(_: u16) -> MethodResult = 2;
        serialize_i32(_: i32) -> MethodResult = 4;
        serialize_u32(_: u32) -> MethodResult = 4;
        serialize_f32(_: f32) -> MethodResult = 4;
        serialize_char(_: char) -> MethodResult = 4;
        serialize_i64(_: i64) -> MethodResult = 8;
        serialize_u64(_: u64) -> MethodResult = 8;
        serialize_f64(_: f64) -> MethodResult = 8;
        serialize_i128(_: i128) -> MethodResult = 16;
        serialize_u128(_: u128) -> MethodResult = 16;
        serialize_str(text: &str) -> MethodResult = HEADER + text.len();
        serialize_bytes(bytes: &[u8]) -> MethodResult = HEADER + bytes.len();
        serialize_none() -> MethodResult = 8;
        serialize_unit() -> MethodResult = 0;
        serialize_unit_struct(_: &str) -> MethodResult = 0;
        serialize_unit_variant(_: &str, _: u32, _: &str) -> MethodResult = 1;
        serialize_seq(_: Option<usize>) -> Self = HEADER;
        serialize_map(length: Option<usize>) -> Self = HEADER + 8 * length.unwrap_or(0);
        serialize_tuple(_: usize) -> Self = 0;
        serialize_tuple_struct(_: &str, _: usize) -> Self = 0;
        serialize_struct(_: &str, _: usize) -> Self = 0;
        serialize_tuple_variant(_: &str, _: u32, _: &str, _: usize) -> Self = 4;
        serialize_struct_variant(_: &str, _: u32, _: &str, _: usize) -> Self = 4;
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> CountedItems<MethodResult> {
        self.0 += 4;
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> CountedItems<MethodResult> {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        _: &str,
        value: &T,
    ) -> CountedItems<MethodResult> {
        self.serialize_some(value)
    }
}

macro_rules! weigh_items {
    ($($trait:ident: $($method:ident($($key:ty)?))+;)*) => {$(
        impl ser::$trait for &mut ByteCount {
            type Ok = MethodResult;
            type Error = std::fmt::Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? item: &T) -> CountedItems {
                item.serialize(&mut **self).map(drop)
            })+

            fn end(self) -> CountedItems<MethodResult> {
                Ok(MethodResult)
            }
        }
    )*};
}

weigh_items! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(&str);
    SerializeStructVariant: serialize_field(&str);
}
