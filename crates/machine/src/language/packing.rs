//! Only for speed: a small, plain value of the host's as a few 32-bit lanes, so that keeping it allocates nothing.
//!
//! Serde is the one way to see inside such a value. Each number takes a lane, or two if it has 64 bits, and nothing
//! else is written, so the compiler turns packing an id or a vector into a copy. Whatever has no fixed size is refused.

use std::fmt::{self, Display};

use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde::ser::{self, Impossible, Serialize};

/// A value's lanes, if it fits in so many and can be read back from them.
#[inline]
pub(crate) fn pack<T: Serialize + DeserializeOwned, const N: usize>(value: &T) -> Option<[u32; N]> {
    let written = Cursor::writing(value, false)?;
    // An untagged enum can be written but not read, and one that skips a variant would be read as another.
    let mut read = Cursor { used: 0, ..written };
    let again = Cursor::<N>::writing(&T::deserialize(&mut read).ok()?, false)?;
    (read.used == written.used && again.lanes == written.lanes).then_some(written.lanes)
}

#[inline]
pub(crate) fn unpack<T: DeserializeOwned, const N: usize>(lanes: [u32; N]) -> Option<T> {
    T::deserialize(&mut Cursor { lanes, used: 0, drops_the_sign_of_zero: false }).ok()
}

/// Whether two values are equal, as `0.0` and `-0.0` are though their lanes differ.
#[inline]
pub(super) fn are_equal<T: Serialize + DeserializeOwned, const N: usize>(one: [u32; N], other: [u32; N]) -> bool {
    let plain = |lanes| Some(Cursor::<N>::writing(&unpack::<T, N>(lanes)?, true)?.lanes);
    plain(one) == plain(other)
}

#[derive(Clone, Copy)]
struct Cursor<const N: usize> {
    lanes: [u32; N],
    used: usize,
    drops_the_sign_of_zero: bool,
}

#[derive(Debug)]
struct Unfit;

type Done<T = ()> = Result<T, Unfit>;

impl<const N: usize> Cursor<N> {
    #[inline]
    fn writing(value: &impl Serialize, drops_the_sign_of_zero: bool) -> Option<Self> {
        let mut cursor = Self { lanes: [0; N], used: 0, drops_the_sign_of_zero };
        value.serialize(&mut cursor).ok()?;
        Some(cursor)
    }

    #[inline]
    fn next_lane(&mut self) -> Done<&mut u32> {
        self.used += 1;
        self.lanes.get_mut(self.used - 1).ok_or(Unfit)
    }

    #[inline]
    fn write(&mut self, bits: u32) -> Done {
        self.next_lane().map(|lane| *lane = bits)
    }

    #[inline]
    fn write_wide(&mut self, bits: u64) -> Done {
        self.write(bits as u32)?;
        self.write((bits >> 32) as u32)
    }

    #[inline]
    fn read(&mut self) -> Done<u32> {
        self.next_lane().copied()
    }

    #[inline]
    fn read_wide(&mut self) -> Done<u64> {
        let low = self.read()?;
        Ok(u64::from(low) | u64::from(self.read()?) << 32)
    }
}

/// Methods of a `Serializer`, each as `name(parameters) -> result = body;`.
macro_rules! writes {
    ($cursor:ident; $($name:ident($($parameter:tt: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline]
        fn $name(self, $($parameter: $type),*) -> Done<$result> {
            let $cursor = self;
            $body
        }
    )*};
}

type PackedName = &'static str;

impl<const N: usize> ser::Serializer for &mut Cursor<N> {
    type Ok = ();
    type Error = Unfit;
    type SerializeSeq = Impossible<(), Unfit>;
    type SerializeMap = Impossible<(), Unfit>;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    writes! { cursor;
        serialize_bool(value: bool) -> () = cursor.write(value.into());
        serialize_char(value: char) -> () = cursor.write(value.into());
        serialize_u8(value: u8) -> () = cursor.write(value.into());
        serialize_u16(value: u16) -> () = cursor.write(value.into());
        serialize_u32(value: u32) -> () = cursor.write(value);
        serialize_u64(value: u64) -> () = cursor.write_wide(value);
        serialize_i8(value: i8) -> () = cursor.write(value as u32);
        serialize_i16(value: i16) -> () = cursor.write(value as u32);
        serialize_i32(value: i32) -> () = cursor.write(value as u32);
        serialize_i64(value: i64) -> () = cursor.write_wide(value as u64);
        serialize_f32(value: f32) -> () =
            cursor.write(if cursor.drops_the_sign_of_zero && value == 0.0 { 0 } else { value.to_bits() });
        serialize_f64(value: f64) -> () =
            cursor.write_wide(if cursor.drops_the_sign_of_zero && value == 0.0 { 0 } else { value.to_bits() });
        serialize_none() -> () = cursor.write(0);
        serialize_unit_variant(_: PackedName, variant: u32, _: PackedName) -> () = cursor.write(variant);
        serialize_tuple(_: usize) -> Self = Ok(cursor);
        serialize_tuple_struct(_: PackedName, _: usize) -> Self = Ok(cursor);
        serialize_struct(_: PackedName, _: usize) -> Self = Ok(cursor);
        serialize_tuple_variant(_: PackedName, variant: u32, _: PackedName, _: usize) -> Self = cursor.write(variant).map(|()| cursor);
        serialize_struct_variant(_: PackedName, variant: u32, _: PackedName, _: usize) -> Self = cursor.write(variant).map(|()| cursor);
    }

    writes! { _cursor;
        serialize_unit() -> () = Ok(());
        serialize_unit_struct(_: PackedName) -> () = Ok(());
        serialize_str(_: &str) -> () = Err(Unfit);
        serialize_bytes(_: &[u8]) -> () = Err(Unfit);
        serialize_seq(_: Option<usize>) -> Self::SerializeSeq = Err(Unfit);
        serialize_map(_: Option<usize>) -> Self::SerializeMap = Err(Unfit);
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        self.write(1)?;
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: PackedName, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: PackedName,
        variant: u32,
        _: PackedName,
        value: &T,
    ) -> Done {
        self.write(variant)?;
        value.serialize(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The fields of a tuple or a struct just follow one another, so none may be left out.
macro_rules! fields {
    ($($trait:ident::$method:ident($($key:ty)?)),*) => {$(
        impl<const N: usize> ser::$trait for &mut Cursor<N> {
            type Ok = ();
            type Error = Unfit;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Done {
                value.serialize(&mut **self)
            }

            $(fn skip_field(&mut self, _: $key) -> Done {
                Err(Unfit)
            })?

            #[inline]
            fn end(self) -> Done {
                Ok(())
            }
        }
    )*};
}

fields!(
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(PackedName),
    SerializeStructVariant::serialize_field(PackedName)
);

/// Methods of a `Deserializer`, each as `name(parameters before the visitor) = body;`.
macro_rules! reads {
    ($cursor:ident, $visitor:ident; $($name:ident($($parameter:tt: $type:ty),*) = $body:expr;)*) => {$(
        #[inline]
        fn $name<V: Visitor<'de>>(self, $($parameter: $type,)* $visitor: V) -> Done<V::Value> {
            let $cursor = self;
            $body
        }
    )*};
}

impl<'de, const N: usize> de::Deserializer<'de> for &mut Cursor<N> {
    type Error = Unfit;

    reads! { cursor, visitor;
        deserialize_bool() = visitor.visit_bool(cursor.read()? != 0);
        deserialize_char() = visitor.visit_char(char::from_u32(cursor.read()?).ok_or(Unfit)?);
        deserialize_u8() = visitor.visit_u8(cursor.read()? as u8);
        deserialize_u16() = visitor.visit_u16(cursor.read()? as u16);
        deserialize_u32() = visitor.visit_u32(cursor.read()?);
        deserialize_u64() = visitor.visit_u64(cursor.read_wide()?);
        deserialize_i8() = visitor.visit_i8(cursor.read()? as i8);
        deserialize_i16() = visitor.visit_i16(cursor.read()? as i16);
        deserialize_i32() = visitor.visit_i32(cursor.read()? as i32);
        deserialize_i64() = visitor.visit_i64(cursor.read_wide()? as i64);
        deserialize_f32() = visitor.visit_f32(f32::from_bits(cursor.read()?));
        deserialize_f64() = visitor.visit_f64(f64::from_bits(cursor.read_wide()?));
        deserialize_option() = if cursor.read()? == 0 { visitor.visit_none() } else { visitor.visit_some(cursor) };
        deserialize_newtype_struct(_: PackedName) = visitor.visit_newtype_struct(cursor);
        deserialize_tuple(left: usize) = visitor.visit_seq(PackedFields { cursor, left });
        deserialize_tuple_struct(_: PackedName, left: usize) = visitor.visit_seq(PackedFields { cursor, left });
        deserialize_struct(_: PackedName, names: &'static [PackedName]) = visitor.visit_seq(PackedFields { cursor, left: names.len() });
        deserialize_enum(_: PackedName, _: &'static [PackedName]) = visitor.visit_enum(cursor);
    }

    reads! { _cursor, _visitor;
        deserialize_unit() = _visitor.visit_unit();
        deserialize_unit_struct(_: PackedName) = _visitor.visit_unit();
        deserialize_any() = Err(Unfit);
    }

    serde::forward_to_deserialize_any!(str string bytes byte_buf seq map identifier ignored_any);

    fn is_human_readable(&self) -> bool {
        false
    }
}

struct PackedFields<'a, const N: usize> {
    cursor: &'a mut Cursor<N>,
    left: usize,
}

impl<'de, const N: usize> de::SeqAccess<'de> for PackedFields<'_, N> {
    type Error = Unfit;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Done<Option<S::Value>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.cursor).map(Some)
    }
}

impl<'de, const N: usize> de::EnumAccess<'de> for &mut Cursor<N> {
    type Error = Unfit;
    type Variant = Self;

    #[inline]
    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Done<(S::Value, Self)> {
        Ok((seed.deserialize(self.read()?.into_deserializer())?, self))
    }
}

impl<'de, const N: usize> de::VariantAccess<'de> for &mut Cursor<N> {
    type Error = Unfit;

    reads! { cursor, visitor;
        tuple_variant(left: usize) = visitor.visit_seq(PackedFields { cursor, left });
        struct_variant(names: &'static [PackedName]) = visitor.visit_seq(PackedFields { cursor, left: names.len() });
    }

    #[inline]
    fn unit_variant(self) -> Done {
        Ok(())
    }

    #[inline]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Done<S::Value> {
        seed.deserialize(self)
    }
}

impl Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the value is not small and plain")
    }
}

impl std::error::Error for Unfit {}

impl ser::Error for Unfit {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

impl de::Error for Unfit {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}
