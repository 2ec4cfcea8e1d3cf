//! The places that a model's sampling error cannot rule out.

use statrs::function::erf::erfc_inv;

use crate::SIGNIFICANCE;

/// Each model's best and worst plausible place, from its (score, cautious standard error).
///
/// The range runs from 1 + the models clearly better to N − the models clearly worse, by two-sided
/// tests at 5% with Holm's correction over that model's N − 1 comparisons. So each range holds by
/// itself; all of them need not hold at once. A model with no error has no range, and is clearly
/// apart from no other. Assumes independent, roughly normal scores.
pub fn rank_ranges(models: &[(f64, Option<f64>)]) -> Vec<Option<[usize; 2]>> {
    let entrants = || models.iter().map(|&(score, error)| Entrant::new(score, error?));
    let bands = Band::split(entrants().flatten().collect());
    let bars = holm_bars(models.len());
    entrants()
        .map(|entrant| {
            let [better, worse] = clearly_apart(entrant?, &bands, &bars);
            Some([1 + better, models.len() - worse])
        })
        .collect()
}

/// The squared z that a comparison must exceed once 0, 1, 2... of the others have been decided.
fn holm_bars(models: usize) -> Vec<f64> {
    (1..models).rev().map(|open| 2.0 * erfc_inv(SIGNIFICANCE / open as f64).powi(2)).collect()
}

/// How many models are clearly better and clearly worse than `model`.
///
/// Deciding at once everything that clears the current bar, then lowering the bar, ends where
/// Holm's one-by-one procedure does, in a few rounds and without sorting.
fn clearly_apart(model: Entrant, bands: &[Band], bars: &[f64]) -> [usize; 2] {
    let mut apart = [0, 0];
    while let Some(&bar) = bars.get(apart[0] + apart[1]) {
        let counts = bands.iter().map(|band| band.apart(model, bar));
        let now = counts.fold([0, 0], |sum, band| [sum[0] + band[0], sum[1] + band[1]]);
        if now == apart {
            break;
        }
        apart = now;
    }
    apart
}

#[derive(Clone, Copy)]
struct Entrant {
    score: f64,
    variance: f64,
}

impl Entrant {
    fn new(score: f64, error: f64) -> Option<Self> {
        let variance = error * error;
        (score.is_finite() && variance.is_finite()).then_some(Self { score, variance })
    }
}

/// Models of similar error, sorted by score, so that a search settles all but a few of them.
struct Band {
    entrants: Vec<Entrant>,
    least_variance: f64,
    most_variance: f64,
}

impl Band {
    fn split(mut entrants: Vec<Entrant>) -> Vec<Self> {
        // More bands mean more searches, and fewer mean more borderline pairs.
        let size = 16 * entrants.len().isqrt().max(1);
        entrants.sort_unstable_by(|a, b| a.variance.total_cmp(&b.variance));
        let band = |similar: &[Entrant]| {
            let mut entrants = similar.to_vec();
            entrants.sort_unstable_by(|a, b| a.score.total_cmp(&b.score));
            let (least, most) = (similar[0], similar[similar.len() - 1]);
            Self { entrants, least_variance: least.variance, most_variance: most.variance }
        };
        entrants.chunks(size).map(band).collect()
    }

    /// How many of the band are above and below `model` by a squared z of more than `bar`.
    fn apart(&self, model: Entrant, bar: f64) -> [usize; 2] {
        let reach = |variance: f64| (bar * (model.variance + variance)).sqrt();
        let (near, far) = (reach(self.least_variance), reach(self.most_variance));
        let below = |reach: f64| self.entrants.partition_point(|e| model.score - e.score > reach);
        let up_to = |reach: f64| self.entrants.partition_point(|e| e.score - model.score <= reach);
        let borderline = |from: usize, to: usize| {
            let is_apart = |other: &&Entrant| {
                (other.score - model.score).powi(2) > bar * (model.variance + other.variance)
            };
            self.entrants[from..to].iter().filter(is_apart).count()
        };
        let (far_below, far_above) = (below(far), up_to(far));
        [
            self.entrants.len() - far_above + borderline(up_to(near), far_above),
            far_below + borderline(far_below, below(near)),
        ]
    }
}
