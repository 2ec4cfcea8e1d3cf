//! Streams long lists as JSON on every core.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

/// Bounds the text held at once, however many cores there are.
const MOST_JOBS: usize = 8;

/// Writes `items` as a JSON array. Threads turn `per_job` items at a time into text while the
/// previous batch is written, so memory holds only two batches.
pub(crate) fn write_list<T: Serialize + Sync>(
    out: &mut impl Write,
    items: &[T],
    per_job: usize,
) -> io::Result<()> {
    let jobs = (2 * rayon::current_num_threads()).min(MOST_JOBS);
    let (mut ready, mut next) = (vec![Vec::new(); jobs], vec![Vec::new(); jobs]);
    let mut write = |texts: &[Vec<u8>]| texts.iter().try_for_each(|text| out.write_all(text));
    ready[0].push(b'[');
    for (index, batch) in items.chunks(jobs * per_job).enumerate() {
        let mut filled = Ok(());
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| filled = fill(&mut next, batch, per_job));
            write(&ready)
        })?;
        filled?;
        if index == 0 {
            // The first item needs no comma.
            next[0].remove(0);
        }
        std::mem::swap(&mut ready, &mut next);
    }
    write(&ready)?;
    out.write_all(b"]")
}

/// Refills `texts` with `items`, each after a comma.
fn fill<T: Serialize + Sync>(
    texts: &mut [Vec<u8>],
    items: &[T],
    per_job: usize,
) -> serde_json::Result<()> {
    texts.iter_mut().for_each(Vec::clear);
    texts.par_iter_mut().zip(items.par_chunks(per_job)).try_for_each(|(text, items)| {
        items.iter().try_for_each(|item| {
            text.push(b',');
            serde_json::to_writer(&mut *text, item)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_of_any_length_come_out_whole() {
        for length in [0, 1, 2, 23, 24, 25, 100] {
            let (items, mut text): (Vec<u32>, _) = ((0..length).collect(), Vec::new());
            write_list(&mut text, &items, 3).unwrap();
            assert_eq!(text, serde_json::to_vec(&items).unwrap());
        }
    }
}
