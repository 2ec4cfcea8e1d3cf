//! Carries out the steps of [`Tape`]s.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::tape::{Register, Scalar, Step, Tape};

pub(super) struct Player<'py> {
    py: Python<'py>,
    registers: Vec<Bound<'py, PyAny>>,
}

impl<'py> Player<'py> {
    pub(super) fn new(py: Python<'py>) -> Self {
        Self { py, registers: Vec::new() }
    }

    pub(super) fn object(&self, register: Register) -> &Bound<'py, PyAny> {
        &self.registers[register as usize]
    }

    pub(super) fn play(&mut self, tape: &Tape) -> PyResult<()> {
        let (py, mut text) = (self.py, tape.text.as_str());
        self.registers.resize(tape.registers, py.None().into_bound(py));
        for &(register, step) in &tape.steps {
            let object = self.object(register);
            self.registers[register as usize] = match step {
                Step::Scalar(value) => scalar(py, value)?,
                Step::Text { length } => {
                    let next;
                    (next, text) = text.split_at(length);
                    PyString::new(py, next).into_any()
                }
                Step::Alias { of } => self.object(of).clone(),
                Step::NewList => PyList::empty(py).into_any(),
                Step::NewDictionary => PyDict::new(py).into_any(),
                Step::CopyDictionary => object.cast_exact::<PyDict>()?.copy()?.into_any(),
                Step::Append { item } => {
                    object.cast_exact::<PyList>()?.append(self.object(item))?;
                    continue;
                }
                Step::SetItem { key, value } => {
                    object
                        .cast_exact::<PyDict>()?
                        .set_item(self.object(key), self.object(value))?;
                    continue;
                }
            };
        }
        // So that Ctrl-C stops a large report.
        py.check_signals()
    }
}

#[inline]
fn scalar(py: Python<'_>, value: Scalar) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Scalar::None => Ok(py.None().into_bound(py)),
        Scalar::Bool(flag) => flag.into_bound_py_any(py),
        Scalar::Signed(whole) => whole.into_bound_py_any(py),
        Scalar::Unsigned(whole) => whole.into_bound_py_any(py),
        Scalar::Float { bits } => f64::from_bits(bits).into_bound_py_any(py),
    }
}
