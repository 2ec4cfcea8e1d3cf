//! Rows as planes of bytes: the first byte of every row, then the second, and so on. Counters are
//! stored as steps from the row before, so all but the numbers' digits become runs that compress.

use std::num::NonZeroU32;

use quickdash_engine::model::{Direction, KeyId, Number, OriginId, Row, SampleCount, Timestamp};

const WORDS: usize = 10;
/// How many of a row's first words are stored as steps.
const COUNTERS: usize = 4;
const DIRECTIONS: [Direction; 3] =
    [Direction::Unstated, Direction::HigherIsBetter, Direction::LowerIsBetter];

/// `origin_numbers` gives each origin's place in the snapshot's table.
pub(super) fn encode(rows: &[&Row], origin_numbers: &[u32]) -> Vec<u8> {
    let mut planes = vec![0; rows.len() * WORDS * 4];
    let mut counters = [0; COUNTERS];
    for (index, row) in rows.iter().enumerate() {
        let mut words = to_words(row, origin_numbers);
        for (word, counter) in words.iter_mut().zip(&mut counters) {
            (*word, *counter) = (word.wrapping_sub(*counter), *word);
        }
        for (plane, &byte) in words.map(u32::to_le_bytes).as_flattened().iter().enumerate() {
            planes[plane * rows.len() + index] = byte;
        }
    }
    planes
}

/// `None` if a row points outside the tables.
pub(super) fn decode(planes: &[u8], keys: &[KeyId], origins: &[OriginId]) -> Option<Vec<Row>> {
    let count = planes.len() / (WORDS * 4);
    let mut counters = [0; COUNTERS];
    let row = |index: usize| {
        let bytes = |word: usize| std::array::from_fn(|at| planes[(word * 4 + at) * count + index]);
        let mut words: [u32; WORDS] = std::array::from_fn(|word| u32::from_le_bytes(bytes(word)));
        for (word, counter) in words.iter_mut().zip(&mut counters) {
            *word = word.wrapping_add(*counter);
            *counter = *word;
        }
        from_words(words, keys, origins)
    };
    (0..count).map(row).collect()
}

fn to_words(row: &Row, origin_numbers: &[u32]) -> [u32; WORDS] {
    let bits = |number: Number| number.get().unwrap_or(f64::NAN).to_bits();
    let (value, stderr) = (bits(row.value), bits(row.stderr));
    let no_count = if row.samples == SampleCount::INVALID { u32::MAX } else { 0 };
    let direction = DIRECTIONS.iter().position(|&known| known == row.direction).unwrap_or(0);
    let flags = u32::from(row.value_is_percent)
        | u32::from(row.stderr_is_percent) << 1
        | u32::from(row.is_group) << 2
        | (direction as u32) << 3;
    [
        row.key.index() as u32,
        origin_numbers[row.origin.index()],
        row.line.map_or(0, NonZeroU32::get),
        row.time.map_or(0, |time| time.unix() as u32),
        row.samples.get().unwrap_or(no_count),
        flags,
        value as u32,
        (value >> 32) as u32,
        stderr as u32,
        (stderr >> 32) as u32,
    ]
}

fn from_words(words: [u32; WORDS], keys: &[KeyId], origins: &[OriginId]) -> Option<Row> {
    let [key, origin, line, time, samples, flags, value_low, value_high, error_low, error_high] =
        words;
    let number = |low: u32, high: u32| f64::from_bits(u64::from(high) << 32 | u64::from(low));
    Some(Row {
        key: *keys.get(key as usize)?,
        origin: *origins.get(origin as usize)?,
        line: NonZeroU32::new(line),
        time: Timestamp::from_unix(time.into()),
        samples: if samples == 0 { SampleCount::ABSENT } else { SampleCount::new(samples.into()) },
        value: number(value_low, value_high).into(),
        stderr: number(error_low, error_high).into(),
        value_is_percent: flags & 1 != 0,
        stderr_is_percent: flags & 2 != 0,
        is_group: flags & 4 != 0,
        direction: *DIRECTIONS.get(flags as usize >> 3)?,
    })
}
