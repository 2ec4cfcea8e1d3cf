//! The standard error of one measurement.

use serde::Serialize;

use crate::Z;

/// What is known about one measurement, in its metric's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    /// The measured value.
    pub value: f64,
    /// The metric's full marks, if it runs from 0 to such a bound.
    pub scale: Option<f64>,
    /// The standard error that the harness reported.
    pub reported: Option<f64>,
    /// The number of test items.
    pub samples: Option<u32>,
    /// Whether each item is simply right or wrong; see [`is_proportion`].
    pub proportion: bool,
}

/// Where a measurement's standard error came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum ErrorSource {
    /// The results file.
    Reported,
    /// The number of items, because the file gives no error for a proportion or too small a one.
    Items,
    /// The number of items, as if each scored nothing or full marks: the widest spread possible.
    UpperBound,
    /// Nowhere.
    Unknown,
}

/// Whether a metric's name says that it is a share of items answered correctly: `acc`, `acc_*`,
/// `*_acc`, `accuracy*`, `exact_match*`, `em` or `*pass@*`, in either case.
pub fn is_proportion(metric: &str) -> bool {
    let metric = metric.to_ascii_lowercase();
    matches!(metric.as_str(), "acc" | "em")
        || ["acc_", "accuracy", "exact_match"].iter().any(|start| metric.starts_with(start))
        || metric.ends_with("_acc")
        || metric.contains("pass@")
}

/// A measurement's standard error in its metric's units, and its source. It is never 0.
///
/// Assumes that the items are an independent sample of the questions that one cares about. A
/// proportion gets at least the error that its number of items implies, since some harnesses report
/// the spread between repeats on the same items, which is far smaller.
#[inline]
pub fn leaf_error(e: Evidence) -> (Option<f64>, ErrorSource) {
    let is_positive = |number: &f64| number.is_finite() && *number > 0.0;
    let reported = e.reported.filter(is_positive);
    if reported.is_some() && !e.proportion {
        return (reported, ErrorSource::Reported);
    }
    let sampling = e.scale.zip(e.samples.filter(|&samples| samples > 0));
    let from_items = sampling.map(|(scale, n)| scale * agresti_coull(e.value / scale, n.into()));
    match (from_items.filter(is_positive), reported) {
        (Some(items), Some(stated)) if stated >= items => (reported, ErrorSource::Reported),
        (Some(items), _) if e.proportion => (Some(items), ErrorSource::Items),
        (Some(items), _) => (Some(items), ErrorSource::UpperBound),
        (None, Some(_)) => (reported, ErrorSource::Reported),
        (None, None) => (None, ErrorSource::Unknown),
    }
}

/// The standard error of a share of `n` items, which stays positive at 0 and at 1.
#[inline]
fn agresti_coull(share: f64, n: f64) -> f64 {
    let per_item = 1.0 / (n + Z * Z);
    let adjusted = (n * share.clamp(0.0, 1.0) + Z * Z / 2.0) * per_item;
    (adjusted * (1.0 - adjusted) * per_item).sqrt()
}
