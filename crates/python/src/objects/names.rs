//! Makes a name that recurs one Python string.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::tape::Register;

pub(super) const CAPACITY: usize = 1 << 13;
/// So that an entry fills one cache line.
const LONGEST: usize = 63;

/// The recent names, each in a register of its own. Each evicts the last one with its hash.
pub(super) struct Names {
    hasher: RandomState,
    recent: Vec<Entry>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Entry {
    length: u8,
    bytes: [u8; LONGEST],
}

impl Names {
    pub(super) fn new() -> Self {
        let empty = Entry { length: 0, bytes: [0; LONGEST] };
        Self { hasher: RandomState::default(), recent: vec![empty; CAPACITY] }
    }

    /// The register for `text` if it is a name, and whether it is there already.
    pub(super) fn place(&mut self, text: &str) -> Option<(Register, bool)> {
        // Numbers, times, ids and paths seldom recur, and would only evict the names.
        let bytes = text.as_bytes();
        if bytes.len() > LONGEST || !bytes.first()?.is_ascii_alphabetic() {
            return None;
        }
        let index = self.hasher.hash_one(text) as usize % CAPACITY;
        let entry = &mut self.recent[index];
        let is_there = same(&entry.bytes[..entry.length.into()], bytes);
        if !is_there {
            entry.bytes[..bytes.len()].copy_from_slice(bytes);
            entry.length = bytes.len() as u8;
        }
        Some((index as Register, is_there))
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
