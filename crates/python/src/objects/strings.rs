//! Makes a name that recurs one Python string.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use pyo3::prelude::*;
use pyo3::types::PyString;

const CAPACITY: usize = 1 << 12;
/// So that an entry fills one cache line.
const LONGEST: usize = 55;

/// Recent names. Each evicts the last one with its hash.
pub(super) struct Strings<'py> {
    hasher: RandomState,
    recent: Vec<Entry<'py>>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Entry<'py> {
    object: Option<Bound<'py, PyAny>>,
    length: u8,
    bytes: [u8; LONGEST],
}

impl<'py> Strings<'py> {
    pub(super) fn new() -> Self {
        let empty = Entry { object: None, length: 0, bytes: [0; LONGEST] };
        Self { hasher: RandomState::default(), recent: vec![empty; CAPACITY] }
    }

    pub(super) fn get(&mut self, py: Python<'py>, text: &str) -> Bound<'py, PyAny> {
        let new = || PyString::new(py, text).into_any();
        // Numbers, times, ids and paths seldom recur, and would only evict the names.
        if text.len() > LONGEST || !text.as_bytes().first().is_some_and(u8::is_ascii_alphabetic) {
            return new();
        }
        let entry = &mut self.recent[self.hasher.hash_one(text) as usize % CAPACITY];
        if !same(&entry.bytes[..entry.length.into()], text.as_bytes()) {
            entry.bytes[..text.len()].copy_from_slice(text.as_bytes());
            (entry.length, entry.object) = (text.len() as u8, None);
        }
        entry.object.get_or_insert_with(new).clone()
    }
}

/// Equality, without the call to `memcmp` for what is as short as a key.
#[inline]
pub(super) fn same(a: &[u8], b: &[u8]) -> bool {
    #[inline]
    fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
        a.first_chunk::<N>() == b.first_chunk() && a.last_chunk::<N>() == b.last_chunk()
    }
    a.len() == b.len()
        && match a.len() {
            0 => true,
            1 => a[0] == b[0],
            2..4 => same_ends::<2>(a, b),
            4..8 => same_ends::<4>(a, b),
            8..=16 => same_ends::<8>(a, b),
            _ => a == b,
        }
}
