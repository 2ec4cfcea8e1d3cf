//! Searching and paging, so that the page is sent only what it shows.

use serde::{Deserialize, Serialize};

/// A part of a long list.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ListWindow"))]
pub struct Window {
    /// Words that an item's name must all hold, in either case.
    search: String,
    /// From 0. A page past the end gives the last.
    page: usize,
    /// Null for everything.
    size: Option<usize>,
}

/// What a window shows.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Paged<T> {
    pub items: Vec<T>,
    /// How many matches come before them.
    pub start: usize,
    /// How many match the search.
    pub total: usize,
}

impl Window {
    pub fn show<T, S: AsRef<str>>(
        &self,
        items: impl IntoIterator<Item = T>,
        name: impl Fn(&T) -> S,
    ) -> Paged<T> {
        let search = self.search.to_lowercase();
        let matches = |item: &T| {
            let name = name(item).as_ref().to_lowercase();
            search.split_whitespace().all(|word| name.contains(word))
        };
        let found: Vec<T> = items.into_iter().filter(|i| search.is_empty() || matches(i)).collect();
        let total = found.len();
        let size = self.size.unwrap_or(total).max(1);
        let start = self.page.min(total.saturating_sub(1) / size) * size;
        Paged { items: found.into_iter().skip(start).take(size).collect(), start, total }
    }
}

impl<T> Paged<T> {
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Paged<U> {
        let Self { items, start, total } = self;
        Paged { items: items.into_iter().map(convert).collect(), start, total }
    }
}
