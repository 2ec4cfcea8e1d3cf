//! `quickdash trend`.

use clap::{Args, ValueEnum};
use quickdash_engine::{Audit, TrendOptions};
use quickdash_render::{Document, Folding, plot};

use crate::args::ScoringArgs;
use crate::console::Console;
use crate::failure::Outcome;
use crate::output::ReportArgs;

const EXAMPLES: &str = r"Examples:
  quickdash trend runs/
  quickdash trend runs/ --plot curves.svg --log-x
  quickdash trend scores.csv --step-pattern '-t(\d+)$'";

/// Follow scores over training steps
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(super) struct Trend {
    /// A regular expression whose group is the step in a checkpoint's name
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    step_pattern: Option<String>,

    /// `all` keeps unfinished checkpoints in
    #[arg(long, value_name = "WHICH", value_enum, default_value_t = Coverage::Shared)]
    coverage: Coverage,

    #[command(flatten)]
    scoring: ScoringArgs,

    #[command(flatten)]
    output: ReportArgs,

    /// Give the chart a logarithmic axis of steps
    #[arg(long, requires = "plot")]
    log_x: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Coverage {
    Shared,
    All,
}

impl Trend {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let engine = self.scoring.engine(Audit::Drop, console)?;
        let trend = engine.trend(&TrendOptions {
            step_pattern: self.step_pattern.clone(),
            keep_unfinished: self.coverage == Coverage::All,
        })?;
        self.scoring.warnings.review(&trend.diagnostics, Folding::Codes, console)?;
        self.output.plot(engine.results(), self.scoring.config.paths(), || {
            plot::trend(&trend, self.log_x)
        })?;
        self.output.print(&trend, &Document::from(&trend), console)?;
        console.release(trend);
        Ok(())
    }
}
