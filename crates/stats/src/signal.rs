//! Whether an eval tells anything about a training run.

use serde::Serialize;

use crate::Z;
use crate::correlation::{RankPairs, dot};

/// How many of the last points stand for where a run is now.
const RECENT: usize = 5;
/// Even a perfect rise over three steps happens by luck one time in six.
const FEWEST_TESTABLE_STEPS: usize = 4;

/// Why an eval is a poor guide to a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// The last points cannot be told from the eval's floor.
    AtChance,
    /// The score does not rise with the step by more than luck would make it.
    NoSignal,
}

/// How one eval behaves over one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Signal {
    /// The rank correlation of score and step. Null if either never changes.
    pub spearman: Option<f64>,
    /// The standard deviation about a line through the last five points. Null under three points.
    pub noise: Option<f64>,
    /// What is wrong, if anything.
    pub flag: Option<Flag>,
}

/// The signal and noise of one eval over one run, from finite points in step order.
///
/// `scores` are normalised points, `unclipped` the same before clipping to the floor of 0, and
/// `errors` the eval's cautious standard errors. The points share their test items, so the error of
/// their mean is taken to be their mean error. The correlation is tested one-sided at 5% against
/// points in random order. Under four steps, it only has to be positive.
///
/// # Panics
/// If the slices differ in length.
pub fn signal(steps: &[f64], scores: &[f64], unclipped: &[f64], errors: &[Option<f64>]) -> Signal {
    let lengths = [scores.len(), unclipped.len(), errors.len()];
    assert_eq!(lengths, [steps.len(); 3], "each point has a step, two scores and an error");
    let recent = steps.len().saturating_sub(RECENT);
    let pairs = RankPairs::new(steps, scores);
    let is_testable = steps.chunk_by(|a, b| a == b).count() >= FEWEST_TESTABLE_STEPS;
    let lacks_signal = if is_testable {
        !pairs.is_significantly_positive()
    } else {
        pairs.correlation().is_some_and(|correlation| correlation <= 0.0)
    };
    let flag = if is_at_chance(&unclipped[recent..], &errors[recent..]) {
        Some(Flag::AtChance)
    } else {
        lacks_signal.then_some(Flag::NoSignal)
    };
    let noise = noise(&steps[recent..], &scores[recent..]);
    Signal { spearman: pairs.correlation(), noise, flag }
}

fn is_at_chance(unclipped: &[f64], errors: &[Option<f64>]) -> bool {
    // With no error known, only a mean at or below the floor is sure to be at chance.
    let margin = mean(errors.iter().flatten()).map_or(0.0, |error| Z * error);
    mean(unclipped.iter()).is_some_and(|level| level <= margin)
}

/// The residual standard deviation of a least-squares line.
fn noise(steps: &[f64], scores: &[f64]) -> Option<f64> {
    let centred = |values: &[f64]| {
        let mean = mean(values.iter())?;
        Some(values.iter().map(|value| value - mean).collect::<Vec<f64>>())
    };
    let (x, y) = (centred(steps)?, centred(scores)?);
    let spread = dot(&x, &x);
    let (slope, fitted) = if spread > 0.0 { (dot(&x, &y) / spread, 2) } else { (0.0, 1) };
    let squares: f64 = x.iter().zip(&y).map(|(x, y)| (y - slope * x).powi(2)).sum();
    (x.len() > 2).then(|| (squares / (x.len() - fitted) as f64).sqrt())
}

fn mean<'a>(values: impl Iterator<Item = &'a f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}
