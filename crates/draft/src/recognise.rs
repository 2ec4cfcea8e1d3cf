//! Reads a task's name: which benchmark, variant, language and subject it is.

use std::collections::BTreeMap;

use crate::language::{Language, Languages};
use crate::table::{Benchmark, Spelling, Subjects, Table};
use crate::words::{Phrases, Words};

/// How much of a benchmark a task covers. Tasks of two levels can hold the same questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    /// Every language.
    Overall,
    /// Every subject of one language.
    Total,
    /// Several subjects.
    Section,
    Subject,
}

/// What a task's name says.
pub(crate) struct Recognised<'t> {
    pub benchmark: &'t Benchmark,
    /// Its variant words, each after a `_`.
    pub variant: String,
    /// `Total` where the name has no subject, whatever its language.
    pub level: Level,
    pub language: Option<Language>,
    /// The accuracy of guessing.
    pub chance: f64,
}

#[derive(Clone, Copy)]
enum Meaning<'t> {
    Filler,
    Variant(&'t str),
    Subject(&'t Subjects),
}

/// The table, indexed by words.
pub(crate) struct Recogniser<'t> {
    table: &'t Table,
    pub languages: Languages,
    /// Each benchmark with its own fillers and variants.
    benchmarks: Vec<(&'t Benchmark, Phrases<Meaning<'t>>)>,
    names: Phrases<usize>,
    subjects: BTreeMap<&'t str, Phrases<Meaning<'t>>>,
    general: Phrases<Meaning<'t>>,
    left_out_names: Phrases<&'t str>,
    left_out_prefixes: Phrases<&'t str>,
    suites: Phrases<&'t [String]>,
}

/// What harnesses call their own mean over a benchmark's subjects.
const MEANS: [&str; 4] = ["average", "avg", "overall", "weighted"];

impl<'t> Recogniser<'t> {
    pub fn new(table: &'t Table) -> Self {
        let vocabulary = |variants: &'t [String], fillers: &'t [String]| {
            let variants = variants.iter().map(|word| (word, Meaning::Variant(word)));
            variants.chain(fillers.iter().map(|word| (word, Meaning::Filler))).collect()
        };
        let subjects = |groups: &'t [Subjects]| {
            groups.iter().flat_map(|g| g.names.iter().map(|n| (n, Meaning::Subject(g)))).collect()
        };
        let (benchmarks, left_out) = (table.benchmarks.iter(), table.left_out.iter());
        Self {
            table,
            languages: Languages::built_in(),
            benchmarks: benchmarks
                .clone()
                .map(|b| (b, vocabulary(&b.variants, &b.fillers)))
                .collect(),
            names: benchmarks
                .enumerate()
                .flat_map(|(i, b)| b.names().map(move |n| (n, i)))
                .collect(),
            subjects: table.subjects.iter().map(|(name, list)| (&**name, subjects(list))).collect(),
            general: vocabulary(&table.variants, &table.fillers),
            left_out_names: left_out
                .clone()
                .flat_map(|l| l.names.iter().map(|n| (n, &*l.reason)))
                .collect(),
            left_out_prefixes: left_out
                .flat_map(|l| l.prefixes.iter().map(|n| (n, &*l.reason)))
                .collect(),
            suites: table.suites.iter().map(|(name, parts)| (name, &**parts)).collect(),
        }
    }

    /// Why the table keeps a task out, if it does.
    pub fn left_out(&self, words: &Words) -> Option<&'t str> {
        let by_prefix = || self.left_out_prefixes.at(words, 0).next().map(|(reason, _)| reason);
        self.left_out_names.whole(words).or_else(by_prefix).copied()
    }

    /// The benchmarks that a task is known to sum up.
    pub fn suite(&self, words: &Words) -> &'t [String] {
        self.suites.whole(words).copied().unwrap_or_default()
    }

    /// The benchmark with the longest name that explains every word.
    pub fn recognise(&self, words: &Words) -> Option<Recognised<'t>> {
        self.names.at(words, 0).find_map(|(&index, rest)| self.read(index, words, rest))
    }

    /// Reads the words from `at` on as a task of the benchmark at `index`.
    fn read(&self, index: usize, words: &Words, mut at: usize) -> Option<Recognised<'t>> {
        let (benchmark, own) = &self.benchmarks[index];
        let list = benchmark.subjects.as_deref();
        let groups = list.map_or(&[][..], |list| &self.table.subjects[list]);
        let dictionaries = [Some(own), list.map(|list| &self.subjects[list]), Some(&self.general)];
        let mut found = Recognised::whole(benchmark, groups);
        while let Some(word) = words.get(at) {
            let known = dictionaries.iter().flatten().find_map(|known| known.at(words, at).next());
            if let Some((&meaning, end)) = known {
                found.apply(meaning);
                at = end;
            } else if let Some(end) = shots_at(words, at) {
                (at..end)
                    .filter_map(|i| words.get(i))
                    .for_each(|w| found.apply(Meaning::Variant(w)));
                at = end;
            } else if let Some((language, end)) = self.language_at(&found, words, at) {
                found.language = Some(language);
                at = end;
            } else if found.takes_region(word) {
                at += 1;
            } else if MEANS.contains(&word) && !groups.is_empty() {
                found.level = Level::Section;
                at += 1;
            } else if groups.iter().any(|group| group.any) {
                found.level = Level::Subject;
                break;
            } else {
                return None;
            }
        }
        Some(found)
    }

    fn language_at(
        &self,
        found: &Recognised,
        words: &Words,
        at: usize,
    ) -> Option<(Language, usize)> {
        if found.language.is_some() || found.benchmark.languages == Spelling::Never {
            return None;
        }
        let (first, end) = self.languages.at(words, at)?;
        if found.benchmark.languages != Spelling::Pair {
            // In a benchmark of one language, `chinese_history` is a subject and `is_` a verb.
            let starts_subject = found.benchmark.language.as_deref().is_some_and(|own| {
                own != crate::language::MIXED && own != first && end < words.len()
            });
            return (!starts_subject).then_some((Language::Single(first), end));
        }
        let has_link = words.get(end) == Some("to") && end + 1 < words.len();
        let (second, end) = self.languages.at(words, end + usize::from(has_link))?;
        Some((Language::Translation(first, second), end))
    }
}

impl<'t> Recognised<'t> {
    /// The whole of a benchmark. Where subjects differ in choices, its floor is the mean of theirs.
    fn whole(benchmark: &'t Benchmark, groups: &[Subjects]) -> Self {
        let floors: Vec<f64> = groups
            .iter()
            .flat_map(|g| g.names.iter().filter_map(|_| g.choices.map(chance)))
            .collect();
        let mean = floors.iter().sum::<f64>() / floors.len().max(1) as f64;
        let chance = benchmark.choices.map_or(mean.abs(), chance);
        Self { benchmark, variant: String::new(), level: Level::Total, language: None, chance }
    }

    fn apply(&mut self, meaning: Meaning) {
        match meaning {
            Meaning::Filler => {}
            Meaning::Variant(word) => self.variant.extend(["_", word]),
            Meaning::Subject(group) => {
                self.level = if group.section { Level::Section } else { Level::Subject };
                self.chance = group.choices.map_or(self.chance, chance);
                if let Some(code) = &group.language {
                    self.language = Some(Language::from_code(code));
                }
            }
        }
    }

    /// Whether `word` is a region, as in `pt_br` or `spa_latn_mexi`.
    fn takes_region(&self, word: &str) -> bool {
        self.benchmark.languages == Spelling::Regional && self.language.is_some() && word.len() <= 4
    }
}

fn chance(choices: u32) -> f64 {
    if choices == 0 { 0.0 } else { 1.0 / f64::from(choices) }
}

/// The index after `5shot` or `5 shot`, if one starts at `at`.
fn shots_at(words: &Words, at: usize) -> Option<usize> {
    let word = words.get(at)?;
    match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
        "shot" | "shots" if word.len() > 4 => Some(at + 1),
        "" if matches!(words.get(at + 1), Some("shot" | "shots")) => Some(at + 2),
        _ => None,
    }
}

/// A task's name without lighteval's `suite|` or Inspect's `package/`.
pub(crate) fn bare(name: &str) -> &str {
    let name = name.split_once('|').map_or(name, |(_, task)| task);
    name.strip_prefix("inspect_evals/").unwrap_or(name)
}
