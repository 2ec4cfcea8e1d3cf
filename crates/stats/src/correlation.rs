//! Spearman's rank correlation, and whether it is significantly positive.

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::SIGNIFICANCE;
use crate::rank::for_each_place;

/// Up to this many pairs the orderings are counted. Beyond it Student's t is close enough.
const MOST_COUNTED: usize = 7;

/// Paired ranks, with ties averaged and centred on 0. They are halves, so their sums are exact.
pub(crate) struct RankPairs {
    x: Vec<f64>,
    y: Vec<f64>,
}

impl RankPairs {
    pub(crate) fn new(x: &[f64], y: &[f64]) -> Self {
        Self { x: centred_ranks(x), y: centred_ranks(y) }
    }

    /// Spearman's correlation; none if either side is constant.
    pub(crate) fn correlation(&self) -> Option<f64> {
        let spread = (dot(&self.x, &self.x) * dot(&self.y, &self.y)).sqrt();
        (spread > 0.0).then(|| (dot(&self.x, &self.y) / spread).clamp(-1.0, 1.0))
    }

    /// Whether at most 5% of the orderings of `y` would correlate this well.
    pub(crate) fn is_significantly_positive(&self) -> bool {
        let Some(correlation) = self.correlation().filter(|&r| r > 0.0) else { return false };
        if self.x.len() <= MOST_COUNTED {
            return self.is_rare_among_orderings();
        }
        let freedom = (self.x.len() - 2) as f64;
        let t = correlation * (freedom / (1.0 - correlation * correlation)).sqrt();
        let student =
            StudentsT::new(0.0, 1.0, freedom).expect("the degrees of freedom are positive");
        student.sf(t) <= SIGNIFICANCE
    }

    fn is_rare_among_orderings(&self) -> bool {
        let sorted = |ranks: &[f64]| {
            let mut ranks = ranks.to_vec();
            ranks.sort_unstable_by(f64::total_cmp);
            ranks
        };
        let orderings: usize = (1..=self.x.len()).product();
        let most = (SIGNIFICANCE * orderings as f64) as usize;
        let observed = dot(&self.x, &self.y);
        orderings_reaching(observed, &sorted(&self.x), &mut sorted(&self.y), most) <= most
    }
}

/// How many orderings of `y` have a dot product with `x` of at least `target`; counting stops once
/// it is past `most`. Both slices are sorted, which is the ordering with the largest product.
fn orderings_reaching(target: f64, x: &[f64], y: &mut [f64], most: usize) -> usize {
    if dot(x, y) < target {
        return 0;
    }
    if x.len() <= 1 {
        return 1;
    }
    let mut count = 0;
    for first in 0..y.len() {
        // Swapping each value to the front in turn leaves the rest sorted.
        y.swap(0, first);
        if count <= most {
            count += orderings_reaching(target - x[0] * y[0], &x[1..], &mut y[1..], most - count);
        }
    }
    y.rotate_left(1);
    count
}

fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut ranks = vec![0.0; values.len()];
    let middle = (values.len() + 1) as f64 / 2.0;
    for_each_place(values.iter().copied(), |index, place, sharers| {
        ranks[index] = place as f64 + (sharers - 1) as f64 / 2.0 - middle;
    });
    ranks
}

pub(crate) fn dot(x: &[f64], y: &[f64]) -> f64 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}
