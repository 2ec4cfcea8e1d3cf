//! `quickdash RESULTS...`: each model's score with its calculation.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use quickdash_engine::Audit;
use quickdash_render::{Document, Folding};

use crate::args::ScoringArgs;
use crate::console::Console;
use crate::failure::Outcome;
use crate::output::{TextArgs, write_json};

#[derive(Args, Debug)]
pub(super) struct Score {
    /// Score these two models on the results that they share
    #[arg(long, num_args = 2, value_names = ["A", "B"], action = clap::ArgAction::Set)]
    compare: Option<Vec<String>>,

    /// JSON is the complete report, with the fate of every row
    #[arg(long, value_enum, default_value_t = Format::Tree)]
    format: Format,

    /// Show this many levels of the tree: 0 is the scores alone, 1 adds categories
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    #[command(flatten)]
    text: TextArgs,

    #[command(flatten)]
    scoring: ScoringArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    #[value(alias = "table")]
    Tree,
    Json,
}

impl Score {
    pub(super) fn paths(&self) -> &[PathBuf] {
        &self.scoring.results.paths
    }

    pub(super) fn run(&self, console: &Console) -> Outcome {
        let audit = match self.format {
            Format::Json => self.compare.clone().map_or(Audit::Keep, Audit::KeepFor),
            Format::Tree => Audit::Drop,
        };
        let engine = self.scoring.engine(audit, console)?;
        let depth = self.depth.unwrap_or(usize::MAX);
        if let Some([a, b]) = self.compare.as_deref() {
            let comparison = engine.compare(a, b)?;
            self.scoring.warnings.review(&comparison.diagnostics, Folding::Models, console)?;
            return match self.format {
                Format::Tree => {
                    self.text.print(&Document::paired_trees(&comparison, depth), console)
                }
                Format::Json => console.print(|out| write_json(&comparison, out)),
            };
        }
        let analysis = engine.analyze()?;
        self.scoring.warnings.review(&analysis.diagnostics, Folding::Models, console)?;
        match self.format {
            Format::Tree => self.text.print(&Document::trees(&analysis.models, depth), console)?,
            Format::Json => {
                console.print(|out| analysis.write_json(&mut *out).and_then(|()| writeln!(out)))?
            }
        }
        console.release(analysis);
        Ok(())
    }
}
