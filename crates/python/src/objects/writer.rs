//! Serde's data model, written into [`Slot`]s as `serde_json` would write it as text.

use serde::ser::{
    Error, Impossible, SerializeMap, SerializeSeq, SerializeStruct, SerializeTuple,
    SerializeTupleStruct,
};
use serde::{Serialize, Serializer};

use super::tape::Scalar;
use super::{Recorder, Slot, Unwritten};

type Written<T = ()> = Result<T, Unwritten>;

pub(super) struct Writer<'a> {
    pub slot: &'a mut Slot,
    pub recorder: &'a mut Recorder,
}

impl Writer<'_> {
    #[inline]
    fn scalar(self, value: Scalar) -> Written {
        self.slot.set_scalar(value, self.recorder);
        Ok(())
    }

    #[inline]
    fn part(&mut self, index: usize, value: &(impl Serialize + ?Sized)) -> Written {
        let slot = self.slot.part(index, self.recorder);
        value.serialize(Writer { slot, recorder: self.recorder })
    }
}

macro_rules! scalars {
    ($($variant:ident: $($method:ident $kind:ty),*;)*) => {$($(
        #[inline]
        fn $method(self, value: $kind) -> Written {
            self.scalar(Scalar::$variant(value.into()))
        }
    )*)*};
}

fn unsupported(name: &str) -> Unwritten {
    Unwritten::custom(format_args!("the enum {name} has no form in a report"))
}

impl<'a> Serializer for Writer<'a> {
    type Ok = ();
    type Error = Unwritten;
    type SerializeSeq = List<'a>;
    type SerializeTuple = List<'a>;
    type SerializeTupleStruct = List<'a>;
    type SerializeMap = Dictionary<'a>;
    type SerializeStruct = Dictionary<'a>;
    type SerializeTupleVariant = Impossible<(), Unwritten>;
    type SerializeStructVariant = Impossible<(), Unwritten>;

    scalars! {
        Bool: serialize_bool bool;
        Signed: serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64;
        Unsigned: serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64;
    }

    fn serialize_char(self, letter: char) -> Written {
        self.collect_str(&letter)
    }

    /// Through its shortest decimal, so that 0.1 does not become 0.10000000149.
    fn serialize_f32(self, number: f32) -> Written {
        let digits = serde_json::to_string(&number).map_err(Unwritten::custom)?;
        self.serialize_f64(digits.parse().unwrap_or(f64::NAN))
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Written {
        let bits = number.to_bits();
        self.scalar(if number.is_finite() { Scalar::Float { bits } } else { Scalar::None })
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Written {
        self.slot.set_text(text, self.recorder);
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes)
    }

    #[inline]
    fn serialize_none(self) -> Written {
        self.scalar(Scalar::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit(self) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.serialize_none()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Written {
        self.collect_map([(variant, value)])
    }

    fn serialize_seq(self, _: Option<usize>) -> Written<List<'a>> {
        self.slot.start_list(self.recorder);
        Ok(List(self))
    }

    fn serialize_tuple(self, _: usize) -> Written<List<'a>> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Written<List<'a>> {
        self.serialize_seq(None)
    }

    fn serialize_map(self, _: Option<usize>) -> Written<Dictionary<'a>> {
        Ok(Dictionary { writer: self, parts: 0 })
    }

    fn serialize_struct(self, _: &str, _: usize) -> Written<Dictionary<'a>> {
        self.serialize_map(None)
    }

    fn serialize_tuple_variant(
        self,
        name: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Written<Self::SerializeTupleVariant> {
        Err(unsupported(name))
    }

    fn serialize_struct_variant(
        self,
        name: &str,
        _: u32,
        _: &str,
        _: usize,
    ) -> Written<Self::SerializeStructVariant> {
        Err(unsupported(name))
    }
}

pub(super) struct List<'a>(Writer<'a>);

macro_rules! lists {
    ($($kind:ident $method:ident,)*) => {$(
        impl $kind for List<'_> {
            type Ok = ();
            type Error = Unwritten;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Written {
                self.0.part(0, item)?;
                self.0.slot.append(self.0.recorder);
                self.0.recorder.send_if_full()
            }

            fn end(self) -> Written {
                Ok(())
            }
        }
    )*};
}

lists! {
    SerializeSeq serialize_element,
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
}

pub(super) struct Dictionary<'a> {
    writer: Writer<'a>,
    parts: usize,
}

impl SerializeMap for Dictionary<'_> {
    type Ok = ();
    type Error = Unwritten;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        self.serialize_value(key)
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.parts += 1;
        self.writer.part(self.parts - 1, value)
    }

    fn end(self) -> Written {
        self.writer.slot.set_dictionary(self.parts, self.writer.recorder);
        Ok(())
    }
}

impl SerializeStruct for Dictionary<'_> {
    type Ok = ();
    type Error = Unwritten;

    #[inline]
    fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Written {
        self.serialize_entry(key, value)
    }

    fn end(self) -> Written {
        SerializeMap::end(self)
    }
}
