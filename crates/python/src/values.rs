//! Config dictionaries as JSON values, within the limits of a config file.

use pyo3::prelude::*;
use pyo3::types::{PyList, PyMapping, PyString, PyTuple};
use quickdash_engine::Problem;
use quickdash_engine::config::limits::{DEPTH, NODES, TEXT_BYTES};
use serde_json::{Map, Number, Value};

use crate::boundary::{Outcome, wrong_type};

/// A copy of `object`, which messages call `label`.
pub(crate) fn to_json(label: &str, object: &Bound<'_, PyAny>) -> Outcome<Value> {
    Copier { label, path: String::new(), nodes: 0, text_bytes: 0 }.value(object, 0)
}

/// Whether `object` is of the class `kind` in Python's `numbers`, as NumPy's scalars are.
pub(crate) fn is_number(object: &Bound<'_, PyAny>, kind: &str) -> PyResult<bool> {
    object.is_instance(&object.py().import("numbers")?.getattr(kind)?)
}

struct Copier<'a> {
    label: &'a str,
    /// The keys that lead to the current value, each after a dot.
    path: String,
    nodes: usize,
    text_bytes: usize,
}

impl Copier<'_> {
    fn value(&mut self, object: &Bound<'_, PyAny>, depth: usize) -> Outcome<Value> {
        self.count(depth)?;
        Ok(if let Ok(text) = object.cast::<PyString>() {
            Value::String(self.text(text)?)
        } else if object.is_none() {
            Value::Null
        } else if let Ok(flag) = object.extract::<bool>() {
            Value::Bool(flag)
        } else if let Ok(whole) = object.extract::<i64>() {
            whole.into()
        } else if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
            self.list(object, depth)?
        } else if let Ok(mapping) = object.cast::<PyMapping>() {
            self.mapping(mapping, depth)?
        } else if is_number(object, "Real")? {
            let number = object.extract().ok().and_then(Number::from_f64);
            let refusal = || Problem::new(format!("{}: must be a finite number", self.place()));
            Value::Number(number.ok_or_else(refusal)?)
        } else {
            let expected = "a string, number, list or dictionary";
            return Err(wrong_type(&self.place(), expected, object).into());
        })
    }

    fn list(&mut self, list: &Bound<'_, PyAny>, depth: usize) -> Outcome<Value> {
        let items = list.try_iter()?.enumerate();
        items.map(|(index, item)| self.child(&format!("[{index}]"), &item?, depth)).collect()
    }

    fn mapping(&mut self, mapping: &Bound<'_, PyMapping>, depth: usize) -> Outcome<Value> {
        let mut entries = Map::new();
        for item in mapping.items()? {
            let (key, value): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
            let refusal = |_| wrong_type(&self.place(), "strings as keys", &key);
            let key = self.text(key.cast().map_err(refusal)?)?;
            let value = self.child(&format!(".{key}"), &value, depth)?;
            entries.insert(key, value);
        }
        Ok(Value::Object(entries))
    }

    fn child(&mut self, step: &str, object: &Bound<'_, PyAny>, depth: usize) -> Outcome<Value> {
        let length = self.path.len();
        self.path.push_str(step);
        let value = self.value(object, depth + 1)?;
        self.path.truncate(length);
        Ok(value)
    }

    fn text(&mut self, text: &Bound<'_, PyString>) -> PyResult<String> {
        let text = text.to_cow()?.into_owned();
        self.text_bytes += text.len();
        Ok(text)
    }

    /// A dictionary may hold itself, or one list a great many times, so limits apply while copying.
    fn count(&mut self, depth: usize) -> Result<(), Problem> {
        let (label, megabytes) = (self.label, TEXT_BYTES >> 20);
        self.nodes += 1;
        if depth > DEPTH {
            Err(Problem::new(format!("{label}: lists and dictionaries may nest {DEPTH} deep"))
                .help("check that none holds itself"))
        } else if self.nodes > NODES || self.text_bytes > TEXT_BYTES {
            let limit = format!("{NODES} values and {megabytes} MB of text");
            Err(Problem::new(format!("{label}: a config may hold {limit}")))
        } else {
            Ok(())
        }
    }

    fn place(&self) -> String {
        match self.path.trim_start_matches('.') {
            "" => self.label.to_owned(),
            path => format!("{}: {path}", self.label),
        }
    }
}
