//! Serialises straight to the objects that `json.loads` would make of the same value's JSON.
//!
//! A large report is a million dictionaries, each much like the one before, and only one thread
//! may make them. So that thread is left the least to do. Another walks the report with a
//! [`Slot`] for each place in it, which remembers what was last written there, and sends a
//! [`Tape`] of the differences: a value that repeats is not made again, and a dictionary with the
//! last one's keys starts as a copy of it.

mod collector;
mod names;
mod player;
mod slot;
mod tape;
mod writer;

use std::fmt::Display;
use std::sync::mpsc::sync_channel;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use serde::Serialize;

use crate::boundary::with_threads;
use collector::CollectorPause;
use player::Player;
use slot::Slot;
use tape::{Recorder, Register, Tape};
use writer::Writer;

const TAPES_WAITING: usize = 16;

/// `value` as dictionaries, lists and scalars. No two places share a dictionary or a list.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &(impl Serialize + Sync),
) -> PyResult<Bound<'py, PyAny>> {
    let _pause = CollectorPause::start(py)?;
    let (sender, tapes) = sync_channel::<Tape>(TAPES_WAITING);
    let (mut player, mut root) = (Player::new(py), Err(Unwritten::Abandoned));
    with_threads(|threads| {
        threads.in_place_scope(|scope| {
            scope.spawn(|_| root = record(value, Recorder::new(sender)));
            tapes.into_iter().try_for_each(|tape| player.play(&tape))
        })
    })??;
    let root = root.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(player.object(root).clone())
}

/// Records `value`, and gives the register that will hold it.
fn record(value: &impl Serialize, mut recorder: Recorder) -> Result<Register, Unwritten> {
    let mut slot = Slot::new(&mut recorder);
    value.serialize(Writer { slot: &mut slot, recorder: &mut recorder })?;
    recorder.send()?;
    Ok(slot.register())
}

#[derive(Debug, thiserror::Error)]
enum Unwritten {
    #[error("the report is no longer wanted")]
    Abandoned,
    #[error("{0}")]
    Unsupported(Box<str>),
}

impl serde::ser::Error for Unwritten {
    fn custom<T: Display>(message: T) -> Self {
        Self::Unsupported(message.to_string().into())
    }
}
