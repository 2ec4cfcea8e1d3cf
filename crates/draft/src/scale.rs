//! Whether each key's values run to 1 or to 100: from what is known of the harness, else from the
//! values of each file.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use foldhash::HashMap;
use quickdash_model::{KeyId, Measurements, Row};
use rayon::prelude::*;

use crate::family::{Family, Member};
use crate::metric::Metrics;
use crate::survey::Column;
use crate::table::{Benchmark, MetricKind, Scale, Table};

pub(crate) const MIXED: &str = "values on both a 0-1 and a 0-100 scale";
const OUT_OF_RANGE: &str = "values outside 0 to 100";
const LOWER_IS_BETTER: &str = "a metric where lower is better";

/// A key's scale, or why it has none.
pub(crate) type Reading = Result<Scale, &'static str>;

/// One family's keys of one metric and harness, which one file writes on one scale.
struct Series<'a> {
    family: usize,
    metric: &'a str,
    columns: Vec<(&'a Member<'a>, &'a Column)>,
    kind: MetricKind,
    benchmark: Option<&'a Benchmark>,
    /// The scale, unless only the files can tell.
    settled: Option<Scale>,
}

/// The reading of every key whose metric can count, by key.
pub(crate) fn read(
    results: &Measurements,
    table: &Table,
    metrics: &Metrics,
    families: &[Family],
) -> Vec<Option<Reading>> {
    let series = all_series(results, table, metrics, families);
    let by_file = read_files(results, &series);
    let mut readings = vec![None; results.keys().ids().len()];
    // Zeros and `%` cells suit either scale, so they follow the rest of their family.
    let mut usual = HashMap::default();
    let mut free = Vec::new();
    for series in &series {
        for (_, column) in &series.columns {
            let by_file = || by_file[column.key.index()].reading();
            let is_free = column.values.magnitude() == 0.0;
            let reading = fault(series.kind, column).map(Err);
            match reading.or_else(|| series.settled.filter(|_| !is_free).map(Ok).or_else(by_file)) {
                Some(reading) => {
                    usual.extend(reading.map(|scale| ((series.family, series.metric), scale)));
                    readings[column.key.index()] = Some(reading);
                }
                None => free.push((series, column.key)),
            }
        }
    }
    for (series, key) in free {
        let scale = usual.get(&(series.family, series.metric)).copied().or(series.settled);
        readings[key.index()] = Some(Ok(scale.unwrap_or(Scale::One)));
    }
    readings
}

fn fault(kind: MetricKind, Column { values, .. }: &Column) -> Option<&'static str> {
    let may_be_negative = kind == MetricKind::Correlation;
    if values.lower_is_better {
        Some(LOWER_IS_BETTER)
    } else if values.magnitude() > 100.0
        || (!may_be_negative && (values.least < 0.0 || values.has_bad_percentage))
    {
        Some(OUT_OF_RANGE)
    } else {
        None
    }
}

fn all_series<'a>(
    results: &'a Measurements,
    table: &Table,
    metrics: &Metrics,
    families: &'a [Family<'a>],
) -> Vec<Series<'a>> {
    let mut all = Vec::new();
    for (index, family) in families.iter().enumerate() {
        let mut columns: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for member in &family.members {
            for column in &member.task.columns {
                let protocol = results.keys().protocol(column.key);
                columns
                    .entry((&*protocol.metric, &*protocol.harness))
                    .or_default()
                    .push((member, column));
            }
        }
        for ((metric, harness), columns) in columns {
            let Some(group) = metrics.group(metric, family.benchmark) else { continue };
            let harness = harness.to_lowercase();
            let own = family.benchmark.and_then(|benchmark| benchmark.scales.get(&harness));
            let stated = metric.contains('%').then_some(Scale::Hundred).or(group.scale);
            let usual = stated.or(own.or(table.scales.get(&harness)).copied());
            let mut sound =
                columns.iter().filter(|(_, column)| fault(group.kind, column).is_none());
            let settled = match (usual, sound.any(|(_, column)| column.values.magnitude() > 1.0)) {
                // A task of the harness's own has one scale; a known one above 1 has been edited.
                (Some(Scale::One), true) => family.benchmark.is_none().then_some(Scale::Hundred),
                (usual, _) => usual,
            };
            let (kind, benchmark) = (group.kind, family.benchmark);
            all.push(Series { family: index, metric, columns, kind, benchmark, settled });
        }
    }
    all
}

/// The scales that files wrote one key on.
#[derive(Default)]
struct Votes(AtomicU8);

impl Votes {
    const ONE: u8 = 1;
    const HUNDRED: u8 = 2;
    const BOTH: u8 = 3;

    fn cast(&self, vote: u8) {
        if self.0.load(Relaxed) & vote != vote {
            self.0.fetch_or(vote, Relaxed);
        }
    }

    fn reading(&self) -> Option<Reading> {
        match self.0.load(Relaxed) {
            Self::ONE => Some(Ok(Scale::One)),
            Self::HUNDRED => Some(Ok(Scale::Hundred)),
            Self::BOTH => Some(Err(MIXED)),
            _ => None,
        }
    }
}

/// What one file's values of one series show.
#[derive(Clone, Copy, Default)]
struct Evidence {
    above_one: bool,
    at_most_one: bool,
    /// At most 1, yet near or above chance: as a percentage, no model would score so low.
    plainly_a_fraction: bool,
}

/// A key that only the files can settle: its series, and the least value that is plainly a fraction.
type Open = Option<(usize, f64)>;

fn read_files(results: &Measurements, series: &[Series]) -> Vec<Votes> {
    let mut open: Vec<Open> = vec![None; results.keys().ids().len()];
    let mut magnitudes: Vec<(KeyId, f64)> = Vec::new();
    for (index, series) in series.iter().enumerate().filter(|(_, s)| s.settled.is_none()) {
        for (member, column) in
            series.columns.iter().filter(|(_, c)| fault(series.kind, c).is_none())
        {
            let has_floor = series.kind == MetricKind::Accuracy && member.chance > 0.0;
            open[column.key.index()] =
                Some((index, if has_floor { member.chance / 2.0 } else { f64::INFINITY }));
            magnitudes.push((column.key, column.values.magnitude()));
        }
    }
    let votes: Vec<Votes> = open.iter().map(|_| Votes::default()).collect();
    if magnitudes.iter().all(|&(_, magnitude)| magnitude <= 1.0) {
        let fractions = magnitudes.iter().filter(|&&(_, magnitude)| magnitude > 0.0);
        fractions.for_each(|(key, _)| votes[key.index()].cast(Votes::ONE));
        return votes;
    }
    let mut files: HashMap<&str, Vec<&[Row]>> = HashMap::default();
    for rows in results.models().iter().flat_map(|m| m.rows().chunk_by(|a, b| a.origin == b.origin))
    {
        files.entry(&results.origin(&rows[0]).file).or_default().push(rows);
    }
    files.par_iter().for_each(|(_, rows)| read_file(rows, series, &open, &votes));
    votes
}

fn read_file(rows: &[&[Row]], series: &[Series], open: &[Open], votes: &[Votes]) {
    let values = rows.iter().copied().flatten().filter_map(|row| {
        let (series, plain_from) = open[row.key.index()]?;
        let value = row.value.get().filter(|&value| value != 0.0 && !row.value_is_percent)?;
        Some((row.key, series, value.abs(), plain_from))
    });
    let mut evidence: HashMap<usize, Evidence> = HashMap::default();
    for (_, series, value, plain_from) in values.clone() {
        let seen = evidence.entry(series).or_default();
        seen.above_one |= value > 1.0;
        seen.at_most_one |= value <= 1.0;
        seen.plainly_a_fraction |= (plain_from..=1.0).contains(&value);
    }
    let mixes_scales = evidence.values().any(|seen| seen.above_one && seen.plainly_a_fraction);
    let is_in_percent = is_in_percent(&evidence, series);
    for (key, series, ..) in values {
        let seen = evidence[&series];
        votes[key.index()].cast(match seen.above_one {
            true if seen.at_most_one && mixes_scales => Votes::BOTH,
            true => Votes::HUNDRED,
            false if is_in_percent && !seen.plainly_a_fraction => Votes::HUNDRED,
            false => Votes::ONE,
        });
    }
}

/// Whether a file's values of at most 1 are small percentages. A table that was collected from
/// harnesses has fractions beside the few tasks that they write as percentages, so those prove nothing.
fn is_in_percent(evidence: &HashMap<usize, Evidence>, series: &[Series]) -> bool {
    let fractions = evidence.values().filter(|seen| seen.plainly_a_fraction).count();
    let above_one = evidence.iter().filter(|(_, seen)| seen.above_one);
    let mut benchmarks = above_one.map(|(&index, _)| series[index].benchmark);
    let rescaled = benchmarks.clone().flatten().filter(|known| known.scales.is_empty()).count();
    rescaled > fractions || fractions == 0 && benchmarks.any(|benchmark| benchmark.is_none())
}
