//! Steps that build Python objects, recorded without the interpreter.

use std::sync::mpsc::SyncSender;

use super::Unwritten;
use super::names::{self, Names};

/// Few enough for a tape to stay in the processor's cache until it is played.
const STEPS_A_TAPE: usize = 8192;

/// A numbered place that holds one object. Those below [`names::CAPACITY`] hold recent names.
pub(super) type Register = u32;

/// What to do to a register.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Scalar(Scalar),
    /// Take the next bytes of the tape's text.
    Text {
        length: usize,
    },
    Alias {
        of: Register,
    },
    NewList,
    Append {
        item: Register,
    },
    NewDictionary,
    CopyDictionary,
    SetItem {
        key: Register,
        value: Register,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    None,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float { bits: u64 },
}

#[derive(Default)]
pub(super) struct Tape {
    pub steps: Vec<(Register, Step)>,
    pub text: String,
    /// How many registers there are by its end.
    pub registers: usize,
}

pub(super) struct Recorder {
    tape: Tape,
    names: Names,
    player: SyncSender<Tape>,
}

impl Recorder {
    pub(super) fn new(player: SyncSender<Tape>) -> Self {
        let tape = Tape { registers: names::CAPACITY, ..Tape::default() };
        Self { tape, names: Names::new(), player }
    }

    pub(super) fn new_register(&mut self) -> Register {
        self.tape.registers += 1;
        (self.tape.registers - 1) as Register
    }

    #[inline]
    pub(super) fn step(&mut self, register: Register, step: Step) {
        self.tape.steps.push((register, step));
    }

    pub(super) fn text(&mut self, register: Register, text: &str) {
        let name = self.names.place(text);
        if name.is_none_or(|(_, is_there)| !is_there) {
            self.tape.text.push_str(text);
            self.step(name.map_or(register, |(of, _)| of), Step::Text { length: text.len() });
        }
        if let Some((of, _)) = name {
            self.step(register, Step::Alias { of });
        }
    }

    #[inline]
    pub(super) fn send_if_full(&mut self) -> Result<(), Unwritten> {
        if self.tape.steps.len() >= STEPS_A_TAPE { self.send() } else { Ok(()) }
    }

    pub(super) fn send(&mut self) -> Result<(), Unwritten> {
        let next = Tape {
            steps: Vec::with_capacity(self.tape.steps.capacity().min(2 * STEPS_A_TAPE)),
            text: String::new(),
            registers: self.tape.registers,
        };
        self.player.send(std::mem::replace(&mut self.tape, next)).map_err(|_| Unwritten::Abandoned)
    }
}
