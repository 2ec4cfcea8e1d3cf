//! The order of the models in the metrics view.

use std::sync::Arc;

use quickdash_engine::{Aggregation, Standing};
use serde::Serialize;

/// A model's standing by its mean place on the aggregated metrics. Without any, that mean is over
/// the raw metrics on which it has a rival, which is too rough to give a rank.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Place {
    model: Arc<str>,
    /// Its position in the report's models.
    #[serde(skip)]
    pub index: usize,
    rank: Option<usize>,
    mean_rank: Option<f64>,
    /// On how many metrics no model is better.
    wins: usize,
    /// On how many it has a value and a rival.
    present: usize,
}

/// One model's places, over the metrics on which it has a rival.
#[derive(Clone, Default)]
struct Tally {
    places: f64,
    wins: usize,
    contests: usize,
}

/// Best first.
pub fn standings(report: &Aggregation) -> Vec<Place> {
    let mut tallies = vec![Tally::default(); report.models.len()];
    if report.overall.is_empty() {
        report.details.iter().for_each(|column| count(&column.ranks, &mut tallies));
    }
    for aggregate in &report.aggregates {
        count(&aggregate.models.iter().map(|model| model.rank).collect::<Vec<_>>(), &mut tallies);
    }
    let place = |index: usize| {
        let Tally { places, wins, contests } = tallies[index];
        let mean_rank = (contests > 0).then(|| places / contests as f64);
        let model = report.models[index].clone();
        Place { model, index, rank: None, mean_rank, wins, present: contests }
    };
    if !report.overall.is_empty() {
        let ranked =
            |&Standing { index, rank, mean_rank, .. }| Place { rank, mean_rank, ..place(index) };
        return report.overall.iter().map(ranked).collect();
    }
    let mut places: Vec<_> = (0..tallies.len()).map(place).collect();
    let order = |place: &Place| place.mean_rank.unwrap_or(f64::INFINITY);
    places.sort_by(|a, b| order(a).total_cmp(&order(b)));
    places
}

/// Adds one metric. Its places are spread over the whole field, so that the last of two is last of
/// all, and running what few others ran earns nothing. Models that tie share their places.
fn count(ranks: &[Option<u32>], tallies: &mut [Tally]) {
    let entrants = ranks.iter().flatten().count();
    if entrants < 2 {
        return;
    }
    let mut holders = vec![0.0; ranks.len() + 1];
    ranks.iter().flatten().for_each(|&rank| holders[rank as usize] += 1.0);
    let stretch = (ranks.len() - 1) as f64 / (entrants - 1) as f64;
    for (rank, tally) in ranks.iter().zip(tallies) {
        let Some(rank) = *rank else { continue };
        let ahead = f64::from(rank - 1) + (holders[rank as usize] - 1.0) / 2.0;
        tally.places += 1.0 + ahead * stretch;
        tally.wins += usize::from(rank == 1);
        tally.contests += 1;
    }
}
