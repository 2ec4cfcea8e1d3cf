//! Statistics of a weighted benchmark score, as pure functions on plain numbers.
//!
//! - Is the gap real? [`leaf_error`] gives one measurement's standard error, [`variance`] combines
//!   them, and [`judge`] gives the verdict.
//! - Who is ahead? [`ranks`], and [`rank_ranges`] for the places that the data cannot rule out.
//! - Would other weights flip it? [`sensitivity`].
//! - Does an eval track training? [`signal`].
//!
//! Errors describe the sampling of test items alone. They leave out training seeds, and they treat
//! two models as independent although both answered the same items, which widens a gap's interval.
//!
//! ```
//! use quickdash_stats::{Term, Variance, Verdict, judge, variance};
//!
//! // One eval in four languages, and another with a single task.
//! let translation =
//!     |language| Term { eval: 0, language, task: language, weight: 0.125, error: Some(2.0) };
//! let mut terms: Vec<Term> = (0..4).map(translation).collect();
//! terms.push(Term { eval: 1, language: 0, task: 4, weight: 0.5, error: Some(3.0) });
//!
//! let model = variance(&terms, None);
//! let gap = Variance::of_gap(model, model);
//! assert_eq!((gap.independent, gap.cautious), (5.0, 6.5));
//! assert_eq!(judge(Some(6.0), gap).verdict, Verdict::Clear);
//! assert_eq!(judge(Some(4.7), gap).verdict, Verdict::DependsOnCorrelation);
//! assert_eq!(judge(Some(1.0), gap).verdict, Verdict::Unresolved);
//! ```

mod correlation;
mod leaf;
mod rank;
mod rank_range;
mod sensitivity;
mod signal;
mod variance;
mod verdict;

pub use leaf::{ErrorSource, Evidence, is_proportion, leaf_error};
pub use rank::ranks;
pub use rank_range::rank_ranges;
pub use sensitivity::{WeightSensitivity, sensitivity};
pub use signal::{Flag, Signal, signal};
pub use variance::{Term, Uncertainty, Variance, largest_error, variance};
pub use verdict::{Judgement, Verdict, judge};

/// How many standard errors a 95% interval reaches to each side.
pub const Z: f64 = 1.959964;

/// The chance of a false finding that every test here accepts.
const SIGNIFICANCE: f64 = 0.05;

/// Whether two values differ by no more than the rounding of floating-point sums: one part in
/// 10¹², or 10⁻¹² for values below 1.
#[inline]
pub fn nearly_equal(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-12 * a.abs().max(b.abs()).max(1.0)
}
