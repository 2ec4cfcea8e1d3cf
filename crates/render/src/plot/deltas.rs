//! A gap as signed bars that add up.

use quickdash_engine::{By, Comparison, GapNode};

use super::bars::{Bar, chart};
use super::figure::Figure;
use super::note_settings;
use super::number::{fixed, signed};
use super::pen::{BLUE, VERMILION};
use super::svg::Anchor;
use super::text::SMALL;
use crate::number::apportion;

const MOST_BARS: usize = 16;
const DECIMALS: u8 = 3;

pub fn draw(comparison: &Comparison, by: By) -> Figure {
    let mut figure = Figure::new(&format!("What explains the gap, by {by}"));
    for (letter, report) in [("A", &comparison.a), ("B", &comparison.b)] {
        let score = report.score.map(|score| format!("scores {}", fixed(score, DECIMALS.into())));
        let score = score.unwrap_or("has no score".into());
        figure.subtitle(&format!("{letter}: {} {score}.", report.model));
    }
    figure.note(&comparison.uncertainty.summary);
    let Some(gap) = comparison.delta else { return figure };

    let margin = comparison.uncertainty.errors.margin;
    let mut bars = parts(comparison.breakdown(by), by);
    let values: Vec<f64> = bars.iter().filter_map(|bar| bar.value).collect();
    for (bar, rounded) in bars.iter_mut().zip(apportion(&values, gap, DECIMALS)) {
        bar.figures = signed(rounded, DECIMALS);
    }
    bars.push(Bar { margin, is_total: true, ..bar("Total, A − B".into(), gap, "#999999") });
    figure.y += 12.0;
    figure.describe("Bar chart of each part's contribution to A − B, in points.");
    let [left, right] = chart(&mut figure, &bars);
    let caption = SMALL.line("Contribution to A − B, in points: positive favours A");
    let y = figure.row(caption.height() + 4.0);
    figure.canvas.text(((left + right) / 2.0, y), Anchor::Middle, &caption);

    if margin.is_some() {
        figure.note("The whisker is that interval, which covers test items, not training noise.");
    }
    let coverage = &comparison.coverage;
    if coverage.dropped_a + coverage.dropped_b > 0 {
        figure.note(format!(
            "Results left out as unshared or incomplete: {} of A's and {} of B's.",
            coverage.dropped_a, coverage.dropped_b
        ));
    }
    note_settings(&mut figure, comparison.inconsistent);
    figure
}

/// The largest of `nodes`, from A's best to B's best, then the rest as one.
fn parts(mut nodes: Vec<GapNode>, by: By) -> Vec<Bar> {
    nodes.retain(|node| node.counted);
    let rest = if nodes.len() > MOST_BARS { nodes.split_off(MOST_BARS - 1) } else { Vec::new() };
    nodes.sort_by(|a, b| b.contribution.total_cmp(&a.contribution));
    let part = |node: &GapNode| {
        let colour = if node.contribution < 0.0 { VERMILION } else { BLUE };
        bar(node.label.to_string(), node.contribution, colour)
    };
    let mut bars: Vec<Bar> = nodes.iter().map(part).collect();
    if !rest.is_empty() {
        let kind = if by == By::Category { "categories".into() } else { format!("{by}s") };
        let sum = rest.iter().map(|node| node.contribution).sum();
        bars.push(bar(format!("{} other {kind}", rest.len()), sum, "#c4c4c4"));
    }
    bars
}

fn bar(label: String, value: f64, colour: &'static str) -> Bar {
    let figures = signed(value, DECIMALS);
    Bar { label, value: Some(value), margin: None, figures, colour, is_total: false }
}
