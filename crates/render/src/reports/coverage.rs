//! Says what many models were scored on, and on whose account that is less than they have.

use quickdash_engine::{CoverageGap, SharedCoverage};
use quickdash_model::text::{count, list};

use super::NAMES;
use crate::table::Tone;

pub(super) fn remarks(coverage: &SharedCoverage, inconsistent: bool) -> Vec<(Tone, String)> {
    let available = coverage.available;
    let mut lines = vec![match coverage.shared {
        None => (
            Tone::Strong,
            "Each model is scored on its own results: the scores are not comparable.".into(),
        ),
        Some(shared) if shared < available => (
            Tone::Plain,
            format!(
                "Scored on the {shared} of {available} results that all share; {} dropped.",
                available - shared
            ),
        ),
        Some(shared) => (Tone::Plain, format!("Scored on the same {}.", count(shared, "result"))),
    }];
    if !coverage.gaps.is_empty() {
        lines.push((Tone::Plain, format!("Gaps: {}.", list(coverage.gaps.iter().map(gap), NAMES))));
    }
    if !coverage.unfinished.is_empty() {
        let names = list(&coverage.unfinished, NAMES);
        lines.push((Tone::Plain, format!("Left out, with under half the usual results: {names}.")));
    }
    lines.push(unlike_settings(inconsistent));
    lines
}

fn gap(CoverageGap { model, lacks, alone }: &CoverageGap) -> String {
    match alone {
        0 => format!("{model} lacks {lacks}"),
        _ if alone == lacks => format!("{model} alone lacks {lacks}"),
        _ => format!("{model} lacks {lacks} ({alone} alone)"),
    }
}

/// A table travels without its warnings, so it repeats this one. Otherwise the line is empty.
pub(super) fn unlike_settings(inconsistent: bool) -> (Tone, String) {
    let remark = "Some results were measured under differing settings.";
    (Tone::Strong, if inconsistent { remark.to_owned() } else { String::new() })
}
