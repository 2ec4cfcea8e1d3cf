//! Serialises straight to the objects that `json.loads` would make of the same value's JSON.
//!
//! A large report is a million dictionaries, each much like the one before. So each place in a
//! report has a [`Slot`] that remembers what was last written there. A value that repeats is not
//! made again, and a dictionary with the last one's keys starts as a copy of it.

mod collector;
mod slot;
mod strings;
mod writer;

use std::fmt::Display;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;

use collector::CollectorPause;
use slot::Slot;
use strings::Strings;
use writer::Writer;

/// `value` as dictionaries, lists and scalars. No two places share a dictionary or a list.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    let _pause = CollectorPause::start(py)?;
    let mut slot = Slot::new(py);
    let writer = Writer { slot: &mut slot, strings: &mut Strings::new() };
    value.serialize(writer).map_err(|Unwritten(error)| *error)?;
    Ok(slot.object().clone())
}

/// Boxed to keep the result of every small write in a register.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Unwritten(Box<PyErr>);

impl From<PyErr> for Unwritten {
    fn from(error: PyErr) -> Self {
        Self(Box::new(error))
    }
}

impl serde::ser::Error for Unwritten {
    fn custom<T: Display>(message: T) -> Self {
        PyRuntimeError::new_err(message.to_string()).into()
    }
}
