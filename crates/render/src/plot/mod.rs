//! Reports as standalone SVG figures, fit for print.
//!
//! Every figure is 720 units wide and grows downwards to fit its names, which wrap and are never
//! cut. Whatever a figure leaves out, it says in a note at its foot.

mod bars;
mod curves;
mod deltas;
mod figure;
mod number;
mod pen;
mod profile;
mod radar;
mod rim;
mod scale;
mod spokes;
mod step_axis;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use quickdash_engine::{Aggregation, By, Comparison, Ranking, SharedCoverage, Trend};

use figure::Figure;
use profile::Profile;

quickdash_select::choice! {
    /// What distance from a radar chart's centre stands for.
    RadarScale "scale" {
        /// On each axis, from the worst value drawn to the best, or over the sampling error of a
        /// gap if that is wider.
        Relative = "relative",
        /// The values themselves, on axes that include zero.
        Absolute = "absolute",
    }
}

/// The parts of a gap as signed bars that add up, and the whole gap with its interval.
pub fn comparison(comparison: &Comparison, by: By) -> String {
    deltas::draw(comparison, by).finish()
}

/// The leading models' category scores as a radar chart or, with under three categories, as bars.
pub fn ranking(ranking: &Ranking, scale: RadarScale) -> String {
    let mut figure = draw_profile(Profile::of_ranking(ranking), scale);
    note_coverage(&mut figure, &ranking.coverage, ranking.inconsistent);
    figure.finish()
}

/// The aggregated metrics, or else the raw ones, as a radar chart or, with under three, as bars.
pub fn aggregation(aggregation: &Aggregation, scale: RadarScale) -> String {
    draw_profile(Profile::of_aggregation(aggregation), scale).finish()
}

/// Each run's score over its steps, with a band for its 95% interval.
pub fn trend(trend: &Trend, log_axis: bool) -> String {
    let mut figure = curves::draw(&trend.runs, log_axis);
    note_coverage(&mut figure, &trend.coverage, trend.inconsistent);
    figure.finish()
}

fn draw_profile(profile: Profile, scale: RadarScale) -> Figure {
    let mut figure = Figure::new(profile.title);
    if profile.axes.is_empty() || profile.series.is_empty() {
        figure.subtitle("There are no values to draw.");
    } else if profile.axes.len() < radar::FEWEST_AXES {
        bars::draw(&mut figure, profile);
    } else {
        radar::draw(&mut figure, profile, scale);
    }
    figure
}

/// A figure travels without its report, so it repeats what limits the comparison.
fn note_coverage(figure: &mut Figure, coverage: &SharedCoverage, inconsistent: bool) {
    match coverage.shared {
        None => figure.note("Each model is scored on its own results: they are not comparable."),
        Some(shared) if shared < coverage.available => figure.note(format!(
            "Scores rest on the results that all models share: {shared} of {}.",
            coverage.available
        )),
        Some(_) => {}
    }
    if !coverage.unfinished.is_empty() {
        let names = quickdash_model::text::list(&coverage.unfinished, 3);
        figure.note(format!("Left out for having too few results: {names}."));
    }
    note_settings(figure, inconsistent);
}

fn note_settings(figure: &mut Figure, inconsistent: bool) {
    if inconsistent {
        figure.note("Some results were measured under differing settings.");
    }
}
