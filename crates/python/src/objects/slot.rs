//! What was last written at each place in a report.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat};

use super::strings::{Strings, same};

/// A place in a report, such as "the task of a model's measurement".
pub(super) struct Slot<'py> {
    object: Bound<'py, PyAny>,
    held: Held,
    /// Whether the last write replaced the object.
    is_new: bool,
    text: String,
    /// A dictionary's keys and values in turn, or the one place of all a list's items.
    parts: Vec<Slot<'py>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Text,
    /// `None`, `True` or `False`.
    Constant(Option<bool>),
    Float {
        bits: u64,
    },
    /// A dictionary of exactly the slot's parts.
    Dictionary,
    Other,
}

impl<'py> Slot<'py> {
    pub(super) fn new(py: Python<'py>) -> Self {
        let object = py.None().into_bound(py);
        Self { object, held: Held::Other, is_new: true, text: String::new(), parts: Vec::new() }
    }

    pub(super) fn object(&self) -> &Bound<'py, PyAny> {
        &self.object
    }

    pub(super) fn py(&self) -> Python<'py> {
        self.object.py()
    }

    #[inline]
    pub(super) fn part(&mut self, index: usize) -> &mut Self {
        if index == self.parts.len() {
            self.add_part();
        }
        &mut self.parts[index]
    }

    #[cold]
    fn add_part(&mut self) {
        self.parts.push(Self::new(self.py()));
    }

    #[inline]
    pub(super) fn set(&mut self, object: Bound<'py, PyAny>) {
        self.replace(object, Held::Other);
    }

    #[inline]
    fn replace(&mut self, object: Bound<'py, PyAny>, held: Held) {
        (self.is_new, self.held) = (!self.object.is(&object), held);
        self.object = object;
    }

    #[inline]
    pub(super) fn set_text(&mut self, text: &str, strings: &mut Strings<'py>) {
        self.is_new = false;
        if self.held != Held::Text || !same(self.text.as_bytes(), text.as_bytes()) {
            self.replace_text(text, strings);
        }
    }

    #[inline(never)]
    fn replace_text(&mut self, text: &str, strings: &mut Strings<'py>) {
        self.text.clear();
        self.text.push_str(text);
        self.replace(strings.get(self.py(), text), Held::Text);
    }

    #[inline]
    pub(super) fn set_float(&mut self, number: f64) {
        self.hold(Held::Float { bits: number.to_bits() }, |py| PyFloat::new(py, number).into_any());
    }

    #[inline]
    pub(super) fn set_constant(&mut self, value: Option<bool>) {
        self.hold(Held::Constant(value), |py| match value {
            Some(flag) => PyBool::new(py, flag).to_owned().into_any(),
            None => py.None().into_bound(py),
        });
    }

    #[inline]
    fn hold(&mut self, held: Held, make: impl FnOnce(Python<'py>) -> Bound<'py, PyAny>) {
        self.is_new = false;
        if self.held != held {
            self.replace(make(self.py()), held);
        }
    }

    /// Makes a dictionary of the first `parts` parts, which have just been written.
    pub(super) fn set_dictionary(&mut self, parts: usize) -> PyResult<()> {
        let has_same_keys = self.held == Held::Dictionary
            && self.parts.len() == parts
            && self.parts.iter().step_by(2).all(|key| !key.is_new);
        self.parts.truncate(parts);
        let dictionary = match has_same_keys {
            true => self.object.cast::<PyDict>()?.copy()?,
            false => PyDict::new(self.py()),
        };
        for entry in self.parts.chunks_exact(2).filter(|entry| entry[1].is_new || !has_same_keys) {
            dictionary.set_item(&entry[0].object, &entry[1].object)?;
        }
        // If a key came twice, only setting every entry lets the last one win.
        let held = if 2 * dictionary.len() == parts { Held::Dictionary } else { Held::Other };
        self.replace(dictionary.into_any(), held);
        Ok(())
    }
}
