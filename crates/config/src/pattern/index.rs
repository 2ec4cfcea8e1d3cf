//! Finds which of many patterns match a task without trying each.

use foldhash::HashMap;

use super::Pattern;

#[derive(Clone, Debug, Default)]
pub struct PatternIndex {
    patterns: Vec<Pattern>,
    by_name: HashMap<Box<str>, Vec<usize>>,
    by_prefix: HashMap<Box<str>, Vec<usize>>,
    /// The distinct lengths of the keys of `by_prefix`.
    prefix_lengths: Vec<usize>,
}

impl PatternIndex {
    pub fn new(patterns: Vec<Pattern>) -> Self {
        let mut index = Self::default();
        for (position, pattern) in patterns.iter().enumerate() {
            let is_name = pattern.name().is_some();
            let table = if is_name { &mut index.by_name } else { &mut index.by_prefix };
            table.entry(pattern.prefix.clone()).or_default().push(position);
        }
        index.prefix_lengths = index.by_prefix.keys().map(|prefix| prefix.len()).collect();
        index.prefix_lengths.sort_unstable();
        index.prefix_lengths.dedup();
        Self { patterns, ..index }
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The positions of the patterns that match: names first, then regexes by length of prefix.
    pub fn matching<'a>(&'a self, task: &'a str) -> impl Iterator<Item = usize> + 'a {
        let by_prefix = self
            .prefix_lengths
            .iter()
            .filter_map(|&length| self.by_prefix.get(task.get(..length)?));
        let candidates = self.by_name.get(task).into_iter().chain(by_prefix).flatten();
        candidates.copied().filter(|&position| self.patterns[position].matches(task))
    }
}
