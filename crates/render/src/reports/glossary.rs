//! Lists of names with their descriptions.

use crate::document::{Document, Layout, Page};
use crate::table::{Cell, Rows, Table, Tone};

type List<'a> = (&'a str, Vec<(&'a str, &'a str)>);

impl<'a> Document<'a> {
    /// Titled lists of (name, description) pairs.
    pub fn glossary(lists: Vec<List<'a>>) -> Self {
        Self::new(Glossary(lists))
    }
}

struct Glossary<'a>(Vec<List<'a>>);

impl Layout for Glossary<'_> {
    fn sections(&self) -> usize {
        self.0.len()
    }

    fn show(&self, section: usize, page: &mut Page) {
        let (title, entries) = &self.0[section];
        let mut rows = Rows::of(entries);
        rows.words("", |(name, _)| Cell::text(*name).toned(Tone::Strong))
            .end_keys()
            .words(*title, |(_, description)| Cell::text(*description));
        page.table(&rows.end_core().table);
    }

    fn data(&self, section: usize, take: &mut dyn FnMut(&Table)) {
        let (title, entries) = &self.0[section];
        let mut rows = Rows::of(entries);
        rows.words("list", |_| Cell::text(*title))
            .words("name", |(name, _)| Cell::text(*name))
            .words("description", |(_, description)| Cell::text(*description));
        take(&rows.table);
    }
}
