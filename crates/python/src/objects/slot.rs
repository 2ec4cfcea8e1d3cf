//! What was last written at each place in a report.

use super::names::same;
use super::tape::{Recorder, Register, Scalar, Step};

/// A place in a report, such as "the task of a model's measurement".
pub(super) struct Slot {
    register: Register,
    held: Held,
    /// Whether the last write replaced the register's object.
    is_new: bool,
    text: String,
    /// A dictionary's keys and values in turn, or the one place of all a list's items.
    parts: Vec<Slot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Held {
    Scalar(Scalar),
    Text,
    /// A dictionary of the first so many parts.
    Dictionary {
        parts: usize,
    },
    /// Nothing that the next write could use.
    Other,
}

impl Slot {
    #[cold]
    pub(super) fn new(recorder: &mut Recorder) -> Self {
        let register = recorder.new_register();
        Self { register, held: Held::Other, is_new: true, text: String::new(), parts: Vec::new() }
    }

    pub(super) fn register(&self) -> Register {
        self.register
    }

    #[inline]
    pub(super) fn part(&mut self, index: usize, recorder: &mut Recorder) -> &mut Self {
        if index == self.parts.len() {
            self.parts.push(Self::new(recorder));
        }
        &mut self.parts[index]
    }

    #[inline]
    pub(super) fn set_scalar(&mut self, value: Scalar, recorder: &mut Recorder) {
        self.is_new = self.held != Held::Scalar(value);
        if self.is_new {
            self.held = Held::Scalar(value);
            recorder.step(self.register, Step::Scalar(value));
        }
    }

    #[inline]
    pub(super) fn set_text(&mut self, text: &str, recorder: &mut Recorder) {
        self.is_new = self.held != Held::Text || !same(self.text.as_bytes(), text.as_bytes());
        if self.is_new {
            self.replace_text(text, recorder);
        }
    }

    #[inline(never)]
    fn replace_text(&mut self, text: &str, recorder: &mut Recorder) {
        self.held = Held::Text;
        self.text.clear();
        self.text.push_str(text);
        recorder.text(self.register, text);
    }

    pub(super) fn start_list(&mut self, recorder: &mut Recorder) {
        (self.is_new, self.held) = (true, Held::Other);
        recorder.step(self.register, Step::NewList);
    }

    /// Adds the first part, which has just been written, to the list.
    pub(super) fn append(&self, recorder: &mut Recorder) {
        recorder.step(self.register, Step::Append { item: self.parts[0].register });
    }

    /// Makes a dictionary of the first `parts` parts, which have just been written.
    pub(super) fn set_dictionary(&mut self, parts: usize, recorder: &mut Recorder) {
        let (held, entries) = (Held::Dictionary { parts }, self.parts[..parts].chunks_exact(2));
        let is_copy = self.held == held && entries.clone().all(|entry| !entry[0].is_new);
        recorder
            .step(self.register, if is_copy { Step::CopyDictionary } else { Step::NewDictionary });
        for entry in entries.clone().filter(|entry| entry[1].is_new || !is_copy) {
            let (key, value) = (entry[0].register, entry[1].register);
            recorder.step(self.register, Step::SetItem { key, value });
        }
        // If a key comes twice, only setting every entry lets the last one win.
        let is_reusable = is_copy || are_distinct(entries.map(|entry| &*entry[0].text));
        (self.is_new, self.held) = (true, if is_reusable { held } else { Held::Other });
    }
}

fn are_distinct<'a>(mut keys: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = foldhash::HashSet::default();
    keys.all(|key| seen.insert(key))
}
