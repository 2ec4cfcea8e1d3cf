//! Rows that each name their own columns: dictionaries, and the objects of JSON Lines.

use std::sync::Arc;

use indexmap::IndexMap;
use quickdash_model::{Audit, Error, Measurements, Problem};

use crate::collector::Collector;
use crate::load::no_results;
use crate::spelling::unify_case;
use crate::table::{Cells, Layout};

/// Reads rows from memory, under the same rules as the rows of a table.
///
/// ```
/// use quickdash_ingest::RowReader;
/// use quickdash_model::Audit;
///
/// let mut reader = RowReader::new("rows", Audit::Drop);
/// reader.push(&[("model", "base"), ("task", "quiz"), ("metric", "acc"), ("value", "0.5")]);
/// assert_eq!(reader.finish()?.models().len(), 1);
/// # Ok::<(), quickdash_model::Error>(())
/// ```
#[derive(Debug)]
pub struct RowReader {
    rows: KeyedRows,
    count: usize,
    collector: Collector,
}

impl RowReader {
    /// A reader whose messages call the rows `label`, with a row's number, from 1, as its line.
    pub fn new(label: impl Into<Arc<str>>, audit: Audit) -> Self {
        Self { rows: KeyedRows::new(label.into()), count: 0, collector: Collector::new(audit) }
    }

    /// Adds a row of (column, text) pairs. [`Self::finish`] reports what is wrong with it.
    pub fn push(&mut self, cells: &[(&str, &str)]) {
        self.count += 1;
        self.collector.set_line(self.count);
        cells.iter().for_each(|(column, text)| self.rows.add_cell(column, text));
        self.rows.end_row(&mut self.collector);
    }

    /// The rows as measurements.
    ///
    /// # Errors
    /// If any row was bad, or none gave a result.
    pub fn finish(mut self) -> Result<Measurements, Error> {
        self.collector.end_part(&self.rows.file, (0, 0)).into_result()?;
        let audit = self.collector.builder.audit().clone();
        let results = unify_case(self.collector.builder.finish(), audit);
        if results.models().is_empty() {
            return Err(no_results([&self.rows.file].into_iter(), 0, &results));
        }
        Ok(results)
    }
}

/// Strings laid end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Packed {
    text: String,
    ends: Vec<usize>,
}

impl Packed {
    fn push(&mut self, text: &str) {
        self.text.push_str(text);
        self.ends.push(self.text.len());
    }

    fn clear(&mut self) {
        self.text.clear();
        self.ends.clear();
    }

    fn cells(&self) -> Cells<'_> {
        Cells::packed(&self.text, &self.ends)
    }
}

/// Reads rows cell by cell, working out each distinct list of columns once.
#[derive(Debug)]
pub(crate) struct KeyedRows {
    file: Arc<str>,
    layouts: IndexMap<Packed, Result<Layout, Problem>, foldhash::fast::RandomState>,
    columns: Packed,
    cells: Packed,
}

impl KeyedRows {
    pub(crate) fn new(file: Arc<str>) -> Self {
        Self {
            file,
            layouts: IndexMap::default(),
            columns: Packed::default(),
            cells: Packed::default(),
        }
    }

    pub(crate) fn add_cell(&mut self, column: &str, text: &str) {
        self.columns.push(column);
        self.cells.push(text);
    }

    pub(crate) fn end_row(&mut self, collector: &mut Collector) {
        let index = self.layouts.get_index_of(&self.columns).unwrap_or_else(|| {
            let layout = Layout::new(&self.file, self.columns.cells());
            self.layouts.insert_full(self.columns.clone(), layout).0
        });
        let layout = self.layouts[index].as_ref().map_err(Problem::clone);
        if let Err(problem) = layout.and_then(|layout| layout.read(self.cells.cells(), collector)) {
            collector.report(&self.file, problem);
        }
        self.columns.clear();
        self.cells.clear();
    }
}
