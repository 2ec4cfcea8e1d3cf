//! Names as runs of words, so that case and punctuation never matter.

use foldhash::HashMap;

/// The lower-case words of a name.
pub(crate) struct Words {
    /// The words with nothing between them, so that any run of them is one slice.
    joined: String,
    /// Where each word starts in `joined`, then where the last one ends.
    bounds: Vec<usize>,
}

impl Words {
    pub fn new(name: &str) -> Self {
        let mut words = Self { joined: String::with_capacity(name.len()), bounds: vec![0] };
        let name = name.replace('+', " plus ");
        for word in name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
            words.joined.extend(word.chars().flat_map(char::to_lowercase));
            words.bounds.push(words.joined.len());
        }
        words
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The word at `index`, or nothing past the end.
    pub fn get(&self, index: usize) -> Option<&str> {
        (index < self.len()).then(|| self.span(index, index + 1))
    }

    pub fn joined(&self) -> &str {
        &self.joined
    }

    fn span(&self, start: usize, end: usize) -> &str {
        &self.joined[self.bounds[start]..self.bounds[end]]
    }

    /// Each run of words from `start` with the index after it, the longest first.
    fn runs(&self, start: usize) -> impl Iterator<Item = (&str, usize)> {
        const LONGEST_PHRASE: usize = 8;
        let last = self.len().min(start + LONGEST_PHRASE);
        (start + 1..=last).rev().map(move |end| (self.span(start, end), end))
    }
}

/// A dictionary of phrases, where `ARC-Easy`, `arc_easy` and `ArcEasy` are one entry.
pub(crate) struct Phrases<T>(HashMap<String, T>);

impl<T> Phrases<T> {
    /// The entries that start at word `start`, each with the index after it, the longest first.
    pub fn at<'a>(&'a self, words: &Words, start: usize) -> impl Iterator<Item = (&'a T, usize)> {
        let runs = words.runs(start).take(if self.0.is_empty() { 0 } else { usize::MAX });
        runs.filter_map(|(run, end)| Some((self.0.get(run)?, end)))
    }

    /// The entry that is all of `words`.
    pub fn whole(&self, words: &Words) -> Option<&T> {
        self.0.get(words.joined())
    }
}

impl<S: AsRef<str>, T> FromIterator<(S, T)> for Phrases<T> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(entries: I) -> Self {
        let entry = |(phrase, value): (S, T)| (Words::new(phrase.as_ref()).joined, value);
        Self(entries.into_iter().map(entry).collect())
    }
}
