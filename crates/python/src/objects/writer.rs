//! Serde's data model, written into [`Slot`]s as `serde_json` would write it as text.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde::ser::{
    Error, Impossible, SerializeMap, SerializeSeq, SerializeStruct, SerializeTuple,
    SerializeTupleStruct,
};
use serde::{Serialize, Serializer};

use super::{Slot, Strings, Unwritten};

type Written<T = ()> = Result<T, Unwritten>;

pub(super) struct Writer<'a, 'py> {
    pub slot: &'a mut Slot<'py>,
    pub strings: &'a mut Strings<'py>,
}

impl<'py> Writer<'_, 'py> {
    #[inline]
    fn scalar(self, value: impl IntoPyObject<'py>) -> Written {
        self.slot.set(value.into_bound_py_any(self.slot.py())?);
        Ok(())
    }

    #[inline]
    fn part(&mut self, index: usize, value: &(impl Serialize + ?Sized)) -> Written {
        value.serialize(Writer { slot: self.slot.part(index), strings: self.strings })
    }
}

macro_rules! scalars {
    ($($method:ident $kind:ty,)*) => {$(
        fn $method(self, value: $kind) -> Written {
            self.scalar(value)
        }
    )*};
}

fn unsupported(name: &str) -> Unwritten {
    Unwritten::custom(format_args!("the enum {name} has no form in a report"))
}

impl<'a, 'py> Serializer for Writer<'a, 'py> {
    type Ok = ();
    type Error = Unwritten;
    type SerializeSeq = List<'a, 'py>;
    type SerializeTuple = List<'a, 'py>;
    type SerializeTupleStruct = List<'a, 'py>;
    type SerializeMap = Dictionary<'a, 'py>;
    type SerializeStruct = Dictionary<'a, 'py>;
    type SerializeTupleVariant = Impossible<(), Unwritten>;
    type SerializeStructVariant = Impossible<(), Unwritten>;

    scalars! {
        serialize_char char,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
    }

    /// Through its shortest decimal, so that 0.1 does not become 0.10000000149.
    fn serialize_f32(self, number: f32) -> Written {
        let digits = serde_json::to_string(&number).map_err(Unwritten::custom)?;
        self.serialize_f64(digits.parse().unwrap_or(f64::NAN))
    }

    #[inline]
    fn serialize_f64(self, number: f64) -> Written {
        if !number.is_finite() {
            return self.serialize_none();
        }
        self.slot.set_float(number);
        Ok(())
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Written {
        self.slot.set_text(text, self.strings);
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Written {
        self.collect_seq(bytes)
    }

    #[inline]
    fn serialize_none(self) -> Written {
        self.slot.set_constant(None);
        Ok(())
    }

    #[inline]
    fn serialize_bool(self, flag: bool) -> Written {
        self.slot.set_constant(Some(flag));
        Ok(())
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

    fn serialize_seq(self, _: Option<usize>) -> Written<List<'a, 'py>> {
        Ok(List { list: PyList::empty(self.slot.py()), writer: self })
    }

    fn serialize_tuple(self, _: usize) -> Written<List<'a, 'py>> {
        self.serialize_seq(None)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Written<List<'a, 'py>> {
        self.serialize_seq(None)
    }

    fn serialize_map(self, _: Option<usize>) -> Written<Dictionary<'a, 'py>> {
        // So that Ctrl-C stops a large report.
        self.slot.py().check_signals()?;
        Ok(Dictionary { writer: self, parts: 0 })
    }

    fn serialize_struct(self, _: &str, _: usize) -> Written<Dictionary<'a, 'py>> {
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

pub(super) struct List<'a, 'py> {
    writer: Writer<'a, 'py>,
    list: Bound<'py, PyList>,
}

macro_rules! lists {
    ($($kind:ident $method:ident,)*) => {$(
        impl $kind for List<'_, '_> {
            type Ok = ();
            type Error = Unwritten;

            fn $method<T: Serialize + ?Sized>(&mut self, item: &T) -> Written {
                self.writer.part(0, item)?;
                Ok(self.list.append(self.writer.slot.part(0).object())?)
            }

            fn end(self) -> Written {
                self.writer.slot.set(self.list.into_any());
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

pub(super) struct Dictionary<'a, 'py> {
    writer: Writer<'a, 'py>,
    parts: usize,
}

impl SerializeMap for Dictionary<'_, '_> {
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
        Ok(self.writer.slot.set_dictionary(self.parts)?)
    }
}

impl SerializeStruct for Dictionary<'_, '_> {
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
