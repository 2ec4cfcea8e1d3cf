//! `quickdash rank`.

use clap::Args;
use quickdash_engine::{Audit, Coverage, RankOptions};
use quickdash_render::plot::{self, RadarScale};
use quickdash_render::{Document, Folding};

use crate::args::{ScoringArgs, one_of};
use crate::console::Console;
use crate::failure::Outcome;
use crate::output::ReportArgs;

const EXAMPLES: &str = "\
Examples:
  quickdash rank runs/
  quickdash rank runs/ --models '*@step32000' --baseline base@step32000
  quickdash rank runs/ --format markdown --plot radar.svg
  quickdash rank runs/ --missing --format csv > to-run.csv";

/// Rank models on the results that they all have
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(super) struct Rank {
    /// `all` keeps unfinished models in; `own` scores each on its own results
    #[arg(long, value_name = "WHICH", default_value_t, value_parser = one_of::<Coverage>(Coverage::NAMES))]
    coverage: Coverage,

    /// Give every model's gap to this one, with a verdict
    #[arg(long, value_name = "MODEL")]
    baseline: Option<String>,

    /// List the (model, task, shots) still to run; as CSV, give only that list
    #[arg(long)]
    missing: bool,

    #[command(flatten)]
    scoring: ScoringArgs,

    #[command(flatten)]
    output: ReportArgs,

    /// The radar chart's scale
    #[arg(long, requires = "plot", default_value_t, value_parser = one_of::<RadarScale>(RadarScale::NAMES))]
    scale: RadarScale,
}

impl Rank {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let engine = self.scoring.engine(Audit::Drop, console)?;
        let Self { coverage, missing, .. } = *self;
        let ranking =
            engine.rank(&RankOptions { coverage, missing, baseline: self.baseline.clone() })?;
        self.scoring.warnings.review(&ranking.diagnostics, Folding::Codes, console)?;
        self.output.plot(engine.results(), self.scoring.config.paths(), || {
            plot::ranking(&ranking, self.scale)
        })?;
        self.output.print(&ranking, &Document::from(&ranking), console)?;
        console.release(ranking);
        Ok(())
    }
}
