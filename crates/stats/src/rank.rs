//! Places in a ranking.

use crate::nearly_equal;

/// Each value's place, from 1. Values that are [`nearly_equal`] share one (1, 2, 2, 4), and a
/// missing or non-finite value has none.
pub fn ranks(values: &[Option<f64>], lower_is_better: bool) -> Vec<Option<usize>> {
    let sign = if lower_is_better { 1.0 } else { -1.0 };
    let mut places = vec![None; values.len()];
    let oriented = values.iter().map(|value| value.map_or(f64::NAN, |value| sign * value));
    for_each_place(oriented, |index, place, _| places[index] = Some(place));
    places
}

/// Calls `visit(index, place, sharers)` for each finite value, the smallest having place 1.
pub(crate) fn for_each_place(
    values: impl ExactSizeIterator<Item = f64>,
    mut visit: impl FnMut(usize, usize, usize),
) {
    let mut sorted = Vec::with_capacity(values.len());
    sorted.extend(values.enumerate().filter(|(_, value)| value.is_finite()));
    sorted.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
    let mut place = 1;
    for tied in sorted.chunk_by(|a, b| nearly_equal(a.1, b.1)) {
        tied.iter().for_each(|&(index, _)| visit(index, place, tied.len()));
        place += tied.len();
    }
}
