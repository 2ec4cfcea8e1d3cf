//! Keeps Python's cyclic garbage collector from scanning a report, which has no cycles.

use pyo3::prelude::*;

/// From this many new containers on, a scan takes longer than a few milliseconds.
const MANY_OBJECTS: usize = 50_000;
/// Python 3.12 freezes a few hundred objects by itself. A program's `gc.freeze()` takes thousands.
const FROZEN_BY_PYTHON: usize = 1_000;

/// While it lives, the collector is off. It holds the module `gc`, unless that was off already.
pub(super) struct CollectorPause<'py>(Option<Bound<'py, PyModule>>);

impl<'py> CollectorPause<'py> {
    pub(super) fn start(py: Python<'py>) -> PyResult<Self> {
        let gc = py.import("gc")?;
        let was_on = gc.call_method0("isenabled")?.is_truthy()?;
        gc.call_method0("disable")?;
        Ok(Self(was_on.then_some(gc)))
    }
}

impl Drop for CollectorPause<'_> {
    fn drop(&mut self) {
        let Some(gc) = &self.0 else { return };
        let promoted = promote(gc);
        if let Err(error) = gc.call_method0("enable").and(promoted) {
            error.write_unraisable(gc.py(), None);
        }
    }
}

/// Moves many new objects to the oldest generation at once, where two scans would take them anyway.
fn promote(gc: &Bound<'_, PyModule>) -> PyResult<()> {
    let new: usize = gc.call_method0("get_count")?.get_item(0)?.extract()?;
    let frozen = || gc.call_method0("get_freeze_count")?.extract::<usize>();
    if new >= MANY_OBJECTS && frozen()? < FROZEN_BY_PYTHON {
        gc.call_method0("freeze")?;
        gc.call_method0("unfreeze")?;
    }
    Ok(())
}
