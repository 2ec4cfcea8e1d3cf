//! Which metrics and filters can count, and in what order of preference.

use foldhash::HashMap;
use quickdash_model::Keys;
use wildmatch::WildMatch;

use crate::table::{Benchmark, MetricGroup, Table};

/// What the table says about a metric.
#[derive(Clone, Copy)]
enum Verdict<'t> {
    Scored { group: &'t MetricGroup, rank: usize },
    Unscored(&'t str),
}

/// The table's verdict on each metric in the results.
pub(crate) struct Metrics<'a> {
    table: &'a Table,
    verdicts: HashMap<&'a str, Option<Verdict<'a>>>,
}

impl<'a> Metrics<'a> {
    pub fn new(table: &'a Table, keys: &'a Keys) -> Self {
        let unscored = table.unscored_metrics.iter().flat_map(|group| {
            group.names.iter().map(|name| (WildMatch::new(name), Verdict::Unscored(&group.reason)))
        });
        let scored = table
            .metrics
            .iter()
            .flat_map(|group| group.names.iter().map(move |name| (name, group)));
        let scored = scored
            .enumerate()
            .map(|(rank, (name, group))| (WildMatch::new(name), Verdict::Scored { group, rank }));
        let patterns: Vec<_> = unscored.chain(scored).collect();
        let mut verdicts = HashMap::default();
        for metric in keys.ids().map(|key| &*keys.protocol(key).metric) {
            verdicts.entry(metric).or_insert_with(|| {
                let metric = plain(metric);
                patterns
                    .iter()
                    .find(|(pattern, _)| pattern.matches(&metric))
                    .map(|&(_, verdict)| verdict)
            });
        }
        Self { table, verdicts }
    }

    /// What sort of metric this is, if it can count for a task of `benchmark`.
    pub fn group(&self, metric: &str, benchmark: Option<&Benchmark>) -> Option<&'a MetricGroup> {
        match self.verdicts[metric]? {
            Verdict::Scored { group, .. } if benchmark.is_some() || !group.known_only => {
                Some(group)
            }
            _ => None,
        }
    }

    /// What to call a metric that never counts.
    pub fn unscored(&self, metric: &str) -> Option<&'a str> {
        match self.verdicts[metric]? {
            Verdict::Unscored(reason) => Some(reason),
            Verdict::Scored { .. } => None,
        }
    }

    /// Sorts the preferred metric and filter first.
    pub fn preference(
        &self,
        metric: &str,
        filter: &str,
        benchmark: Option<&Benchmark>,
    ) -> [usize; 4] {
        let position = |list: &[String], name: &str| {
            let name = plain(name);
            list.iter().position(|entry| WildMatch::new(entry).matches(&name)).unwrap_or(usize::MAX)
        };
        let general = match self.verdicts[metric] {
            Some(Verdict::Scored { rank, .. }) => rank,
            _ => usize::MAX,
        };
        [
            benchmark.map_or(0, |benchmark| position(&benchmark.metrics, metric)),
            general,
            benchmark.map_or(0, |benchmark| position(&benchmark.filters, filter)),
            position(&self.table.filters, filter),
        ]
    }
}

/// A name as the table spells it: `Exact Match (%)` is `exact_match`, and `Acc.` is `acc`.
fn plain(name: &str) -> String {
    let words = name.trim_end_matches('.').split([' ', '(', ')', '%']);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::plain;

    #[test]
    fn typed_names_are_spelled_like_the_table() {
        let typed = ["Acc.", "Exact Match (%)", "Accuracy (std)", "pass@1", ""];
        assert_eq!(typed.map(plain), ["acc", "exact_match", "accuracy_std", "pass@1", ""]);
    }
}
