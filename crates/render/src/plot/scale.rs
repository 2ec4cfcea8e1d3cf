//! Linear scales that end on round numbers.

use super::number::{decimals, fixed};
use super::svg::{Anchor, Canvas, GRID, RULE};
use super::text::SMALL;

/// The lowest and highest of `values`.
pub fn extent(values: impl IntoIterator<Item = f64>) -> Option<[f64; 2]> {
    let ends = values.into_iter().map(|value| [value, value]);
    ends.reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
}

/// Where `value` lies from `from`, 0, to `to`, 1. Between equal ends it is at 1.
pub fn share(value: f64, [from, to]: [f64; 2]) -> f64 {
    // Halving first keeps the differences of huge values finite.
    let share = (value / 2.0 - from / 2.0) / (to / 2.0 - from / 2.0);
    if share.is_nan() { 1.0 } else { share.clamp(0.0, 1.0) }
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let power = 10_f64.powi(size.log10().floor() as i32);
    power * [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= size).unwrap_or(10.0)
}

#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    /// The ends, in steps.
    first: i64,
    last: i64,
    step: f64,
}

impl Scale {
    /// Covers `values` in at most eight steps.
    pub fn over(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let [low, high] = extent(finite).unwrap_or([0.0, 1.0]);
        let (seventh, size) = (high / 7.0 - low / 7.0, low.abs().max(high.abs()));
        let is_flat = seventh <= (size * 1e-9).max(1e-100);
        let step = round_step(if is_flat { (size / 10.0).max(1.0) } else { seventh });
        let first = (low / step).floor() as i64;
        Self { first, last: ((high / step).ceil() as i64).max(first + 1), step }
    }

    /// Covers `values` and zero.
    pub fn with_zero(values: impl IntoIterator<Item = f64>) -> Self {
        Self::over(values.into_iter().chain([0.0]))
    }

    pub fn ends(self) -> [f64; 2] {
        [self.first, self.last].map(|steps| self.value(steps))
    }

    fn value(self, steps: i64) -> f64 {
        (steps as f64 * self.step).clamp(f64::MIN, f64::MAX)
    }

    /// Where `value` lies when the scale is laid between two positions.
    pub fn place(self, value: f64, [from, to]: [f64; 2]) -> f64 {
        from + (to - from) * share(value, self.ends())
    }

    pub fn label(self, value: f64) -> String {
        if value == 0.0 { "0".into() } else { fixed(value, decimals(self.step, 1)) }
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        (self.first..=self.last).map(move |steps| self.value(steps))
    }

    /// Draws the scale `across` as upright grid lines, with its labels in the 20 units below them.
    pub fn draw_across(self, canvas: &mut Canvas, across: [f64; 2], [top, bottom]: [f64; 2]) {
        let widest = self.ticks().map(|tick| SMALL.width(&self.label(tick))).fold(0.0, f64::max);
        let pitch = (across[1] - across[0]) / (self.last - self.first) as f64;
        let labelled = ((widest + 8.0) / pitch).ceil() as i64;
        for (steps, tick) in (self.first..).zip(self.ticks()) {
            let x = self.place(tick, across);
            canvas.line(&[(x, top), (x, bottom)], if steps == 0 { RULE } else { GRID });
            if steps % labelled == 0 {
                canvas.text((x, bottom + 11.0), Anchor::Middle, &SMALL.line(&self.label(tick)));
            }
        }
    }
}
