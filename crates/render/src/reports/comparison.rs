//! Why two models differ, and whether to believe it, on one screen.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use quickdash_engine::{By, Comparison, ComparisonCoverage, GapNode, Sensitivity};
use quickdash_model::text::{count, list};

use super::coverage::unlike_settings;
use super::{MARGIN_TITLE, NAMES, POINTS, SAMPLING_REMARK, SCORE, exact, margin, points};
use crate::document::{Document, Format, Layout, Page, section_text};
use crate::drawing::{bar_title, signed_bar};
use crate::number::{Digits, apportion};
use crate::table::{Cell, Kind, Rows, Table, Tone};

/// The screen that a comparison fits, together with its notes and a line for each kind of warning.
const SCREEN_LINES: usize = 40;
const SCREEN: Format = Format::Text { width: 80, colour: false };
const USUAL_ROWS: RangeInclusive<usize> = 3..=10;
const MOST_CATEGORIES: usize = 12;

impl<'a> From<&'a Comparison> for Document<'a> {
    fn from(comparison: &'a Comparison) -> Self {
        Self::comparison(comparison, By::default(), None)
    }
}

impl<'a> Document<'a> {
    /// A comparison whose gap is split `by` something. Past the `top` parts, by default a screenful,
    /// the rest share a row. CSV has them all.
    pub fn comparison(comparison: &'a Comparison, by: By, top: Option<usize>) -> Self {
        let counted = |by| comparison.breakdown(by).into_iter().filter(|n| n.counted).collect();
        let categories = if by == By::Category { Vec::new() } else { counted(By::Category) };
        let mut explanation =
            Explanation { comparison, by, categories, nodes: counted(by), top: usize::MAX };
        match top {
            Some(top) => explanation.top = top,
            None if by == By::Category => {}
            None => explanation.fit_screen(),
        }
        Self::new(explanation)
    }
}

struct Explanation<'a> {
    comparison: &'a Comparison,
    by: By,
    /// The table above the breakdown, unless that is by category itself.
    categories: Vec<GapNode>,
    nodes: Vec<GapNode>,
    top: usize,
}

/// A row of a breakdown.
struct Part {
    label: String,
    weight: f64,
    /// A's score, B's and their gap. The row of the rest has none.
    scores: Option<[f64; 3]>,
    adds: f64,
    is_total: bool,
}

impl Layout for Explanation<'_> {
    fn show(&self, _: usize, page: &mut Page) {
        let Comparison { a, b, uncertainty, .. } = self.comparison;
        let sides = [("A", a), ("B", b)];
        let mut rows = Rows::of(&sides);
        rows.words("", |(side, _)| Cell::text(*side).toned(Tone::Strong))
            .words("Model", |(_, side)| Cell::text(&*side.model))
            .end_keys()
            .figures("Score", |(_, side)| points(side.score).toned(Tone::Strong))
            .figures(MARGIN_TITLE, |(_, side)| margin(&side.uncertainty));
        page.table(&rows.end_core().table);
        page.lines([(Tone::Strong, uncertainty.summary.clone())]);

        let mut categories = self.parts(&self.categories, MOST_CATEGORIES);
        // One total serves both tables.
        categories.pop();
        let parts = self.parts(&self.nodes, self.top);
        let drawn = categories.iter().chain(&parts).filter(|part| !part.is_total);
        let largest = drawn.map(|part| part.adds.abs()).fold(0.0, f64::max);
        show_parts(By::Category, &categories, largest, page);
        show_parts(self.by, &parts, largest, page);
        page.lines(self.remarks());
    }

    fn data(&self, _: usize, take: &mut dyn FnMut(&Table)) {
        let mut rows = Rows::of(&self.nodes);
        rows.words(self.by.to_string(), |node| Cell::text(&*node.label))
            .figures("weight", |node| exact(node.weight))
            .figures("score_a", |node| exact(node.a))
            .figures("score_b", |node| exact(node.b))
            .figures("gap", |node| exact(node.gap))
            .figures("raw_gap", |node| exact(node.raw_gap))
            .figures("contribution", |node| exact(node.contribution));
        take(&rows.table);
    }
}

impl Explanation<'_> {
    fn fit_screen(&mut self) {
        let codes: BTreeSet<_> = self.comparison.diagnostics.iter().map(|d| d.code).collect();
        let room = SCREEN_LINES.saturating_sub(codes.len() + self.comparison.notes.len() + 1);
        for top in USUAL_ROWS.rev() {
            self.top = top;
            if section_text(self, 0, SCREEN).lines().count() <= room {
                return;
            }
        }
    }

    /// The `top` parts from A's best to B's, the rest and the total. As printed, they add up.
    fn parts(&self, nodes: &[GapNode], top: usize) -> Vec<Part> {
        let Comparison { a, b, delta, .. } = self.comparison;
        let (Some(a), Some(b), Some(gap)) = (a.score, b.score, *delta) else { return Vec::new() };
        let mut nodes: Vec<&GapNode> = nodes.iter().collect();
        // A row for the rest is no shorter than the one part that it would stand for.
        let rest =
            nodes.split_off(if nodes.len().saturating_sub(top) > 1 { top } else { nodes.len() });
        nodes.sort_by(|a, b| b.contribution.total_cmp(&a.contribution));
        let part = |node: &GapNode| Part {
            label: node.label.to_string(),
            weight: node.weight,
            scores: Some([node.a, node.b, node.gap]),
            adds: node.contribution,
            is_total: false,
        };
        let mut parts: Vec<Part> = nodes.into_iter().map(part).collect();
        parts.extend((!rest.is_empty()).then(|| Part {
            label: format!("{} others", rest.len()),
            weight: rest.iter().map(|node| node.weight).sum(),
            scores: None,
            adds: rest.iter().map(|node| node.contribution).sum(),
            is_total: false,
        }));
        let adds: Vec<f64> = parts.iter().map(|part| part.adds).collect();
        parts
            .iter_mut()
            .zip(apportion(&adds, gap, POINTS))
            .for_each(|(part, adds)| part.adds = adds);
        let scores = Some([a, b, gap]);
        parts.push(Part { label: "Total".into(), weight: 1.0, scores, adds: gap, is_total: true });
        parts
    }

    fn remarks(&self) -> Vec<(Tone, String)> {
        let Comparison { coverage, uncertainty, sensitivity, inconsistent, .. } = self.comparison;
        let mut lines = vec![(Tone::Plain, left_out(coverage)), unlike_settings(*inconsistent)];
        lines.push((Tone::Plain, what_flips(sensitivity)));
        if !uncertainty.evals.is_empty() {
            let shares = uncertainty.evals.iter().take(NAMES);
            let shares = shares
                .map(|eval| format!("{} {}", eval.name, Digits::Percent(0).format(eval.share)));
            let noisiest = list(shares, NAMES);
            lines.push((
                Tone::Faint,
                format!("Largest shares of the noise: {noisiest}. {SAMPLING_REMARK}"),
            ));
        }
        lines
    }
}

fn show_parts(by: By, parts: &[Part], largest: f64, page: &mut Page) {
    let title = match by {
        By::Category => "Category",
        By::Eval => "Eval",
        By::Language => "Language",
        By::Task => "Task",
    };
    let score = |index: usize| {
        move |part: &Part| {
            let cell = |scores: [f64; 3]| Cell::number(scores[index], Digits::Fixed(SCORE));
            part.scores.map(cell).unwrap_or_default()
        }
    };
    let adds = |part: &Part| Cell::gap(part.adds, POINTS).toned_if(part.is_total, Tone::Strong);
    let mut rows = Rows::of(parts);
    rows.words(title, |part| Cell::text(&part.label).toned_if(part.is_total, Tone::Strong))
        .end_keys()
        .figures("Weight", |part| Cell::number(part.weight, Digits::Percent(1)).toned(Tone::Faint))
        .figures("A", score(0))
        .figures("B", score(1))
        .figures("A − B", |part| {
            part.scores.map(|[.., gap]| Cell::gap(gap, SCORE)).unwrap_or_default()
        })
        .figures("Adds", adds)
        .column(Kind::Drawing, bar_title("B", "A"), |part| match part.is_total {
            true => Cell::default(),
            false => Cell::text(signed_bar(part.adds, largest)).toned(adds(part).tone),
        });
    page.table(&rows.end_core().table);
}

fn left_out(coverage: &ComparisonCoverage) -> String {
    let of_each = |a: usize, b: usize, why: &str| match (a, b) {
        (0, 0) => None,
        (a, 0) => Some(format!("{a} of A's {why}")),
        (0, b) => Some(format!("{b} of B's {why}")),
        (a, b) if a == b => Some(format!("{a} of each {why}")),
        (a, b) => Some(format!("{a} of A's and {b} of B's {why}")),
    };
    let unmet = coverage.required.zip(coverage.shared_required).filter(|(all, met)| met < all);
    let reasons = [
        of_each(coverage.dropped_a, coverage.dropped_b, "with no counterpart"),
        of_each(coverage.extras_a, coverage.extras_b, "outside the eval set"),
        unmet.map(|(all, met)| format!("{} of the {all} that the set requires", all - met)),
    ];
    let reasons: Vec<String> = reasons.into_iter().flatten().collect();
    let scored = format!("Scored on {}.", count(coverage.shared, "shared result"));
    if reasons.is_empty() { scored } else { format!("{scored} Left out: {}.", reasons.join("; ")) }
}

fn what_flips(sensitivity: &Sensitivity) -> String {
    let with_gap = |name: &str, gap| format!("{name} ({})", Digits::Signed(SCORE).format(gap));
    let mut sentences = vec![sensitivity.summary.clone()];
    let evals = &sensitivity.decisive_evals;
    if !evals.is_empty() {
        let names = list(evals.iter().map(|eval| with_gap(&eval.name, eval.gap)), NAMES);
        let which = if evals.len() == 1 { "" } else { "any one of " };
        sentences.push(format!("The lead flips without {which}{names}."));
    }
    let modes = sensitivity.modes.iter().filter(|mode| mode.flips);
    let modes = list(modes.map(|mode| with_gap(mode.name, mode.gap)), NAMES);
    sentences.extend((!modes.is_empty()).then(|| format!("It flips under --aggregate {modes}.")));
    sentences.join(" ")
}
