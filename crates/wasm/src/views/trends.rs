//! Training curves.

use quickdash_engine::{Coverage, Engine, Error, RunTrend, SharedCoverage, TrendOptions};
use serde::{Deserialize, Serialize};

use super::warnings::{self, WarningGroup};
use crate::scoring::Scoring;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct TrendsQuery {
    pub scoring: Scoring,
    step_pattern: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Trends {
    runs: Vec<RunTrend>,
    coverage: SharedCoverage,
    warnings: Vec<WarningGroup>,
}

pub fn of(engine: &Engine, query: TrendsQuery) -> Result<Trends, Error> {
    let keep_unfinished = query.scoring.coverage == Some(Coverage::All);
    let trend =
        engine.trend(&TrendOptions { step_pattern: query.step_pattern, keep_unfinished })?;
    let warnings = warnings::grouped(&trend.diagnostics);
    Ok(Trends { runs: trend.runs, coverage: trend.coverage, warnings })
}
