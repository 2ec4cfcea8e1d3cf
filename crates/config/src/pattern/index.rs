//! Finds which of many patterns match a task without trying each.

use foldhash::HashMap;

use super::{Middle, Pattern};

#[derive(Clone, Debug, Default)]
pub struct PatternIndex {
    patterns: Vec<Pattern>,
    by_name: HashMap<String, Vec<usize>>,
    by_prefix: HashMap<String, Vec<usize>>,
    /// The distinct lengths of the keys of `by_prefix`.
    prefix_lengths: Vec<usize>,
}

impl PatternIndex {
    pub fn new(patterns: Vec<Pattern>) -> Self {
        let mut index = Self::default();
        for (position, pattern) in patterns.iter().enumerate() {
            for outline in &pattern.outlines {
                let is_name = outline.middle == Middle::Nothing;
                let table = if is_name { &mut index.by_name } else { &mut index.by_prefix };
                table.entry(outline.prefix.clone()).or_default().push(position);
            }
        }
        index.prefix_lengths = index.by_prefix.keys().map(String::len).collect();
        index.prefix_lengths.sort_unstable();
        index.prefix_lengths.dedup();
        Self { patterns, ..index }
    }

    pub fn get(&self, position: usize) -> &Pattern {
        &self.patterns[position]
    }

    /// The positions of the patterns that match, in order.
    pub fn matching(&self, task: &str) -> Vec<usize> {
        let prefixes = self.prefix_lengths.iter().filter_map(|&length| task.get(..length));
        let by_prefix = prefixes.filter_map(|prefix| self.by_prefix.get(prefix));
        let mut positions: Vec<usize> =
            self.by_name.get(task).into_iter().chain(by_prefix).flatten().copied().collect();
        positions.sort_unstable();
        positions.dedup();
        positions.retain(|&position| self.patterns[position].matches(task));
        positions
    }
}
