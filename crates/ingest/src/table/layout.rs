//! Which column holds what, and how a row becomes records.

use std::sync::Arc;

use foldhash::HashSet;
use quickdash_model::Problem;
use quickdash_model::text::{count, list, quoted, suggest};

use super::Cells;
use crate::cell::is_no_value;
use crate::collector::{Collector, blank};
use crate::formats::TABLES;
use crate::record::{Field, Kept, Record, Shape};

/// A kind of table. Beyond its required columns it may have any of the native table's.
#[derive(Debug)]
pub(crate) struct TableFormat {
    /// What messages call it.
    pub(crate) name: &'static str,
    /// Whether a file of it holds all of its models' results.
    pub(crate) native: bool,
    /// Each required column's field, if it fills one, and the names that it goes by. The first
    /// column tells the format from the others.
    pub(crate) required: &'static [(Option<Field>, &'static [&'static str])],
    /// Whether each other column is a model, and holds its values.
    pub(crate) has_model_columns: bool,
    /// Turns a row's record into results.
    pub(crate) read: for<'a> fn(&mut Record<'a>, &mut TableRow<'a>) -> Result<(), Problem>,
}

impl TableFormat {
    /// The format that columns with these [`column_name`]s are, or come nearest to.
    fn nearest(names: &[String]) -> &'static Self {
        let has = |spellings: &[&str]| names.iter().any(|name| spellings.contains(&name.as_str()));
        let is_native = TABLES[0].required[0].1.iter().any(|name| has(&[name]));
        let rank = |format: &&&Self| {
            let lacking = format.lacking(names).count();
            (!(format.native && is_native), lacking > 0, !has(format.required[0].1), lacking)
        };
        TABLES.iter().min_by_key(rank).unwrap_or(&TABLES[0])
    }

    fn lacking(&self, names: &[String]) -> impl Iterator<Item = &'static [&'static str]> {
        let required = self.required.iter().map(|(_, spellings)| *spellings);
        required.filter(|spellings| !names.iter().any(|name| spellings.contains(&name.as_str())))
    }

    /// Whether a table with these columns is meant to hold results, even if it lacks some.
    pub(crate) fn are_results(names: &[String]) -> bool {
        const TELLING_COLUMNS: usize = 4;
        TABLES.iter().any(|f| f.required.len() - f.lacking(names).count() >= TELLING_COLUMNS)
    }

    /// Whether any format gives a meaning to the column `name`.
    pub(crate) fn is_known(name: &str) -> bool {
        Field::named(name).is_some() || TABLES.iter().any(|format| format.requires(name).is_some())
    }

    fn requires(&self, name: &str) -> Option<Option<Field>> {
        self.required.iter().find(|(_, spellings)| spellings.contains(&name)).map(|(f, _)| *f)
    }

    fn lacks(&self, names: &[String]) -> Option<Problem> {
        let lacking: Vec<&str> = self.lacking(names).map(|spellings| spellings[0]).collect();
        let first = lacking.first()?;
        let unknown = names.iter().filter(|name| !name.is_empty() && !Self::is_known(name));
        let misspelt = suggest(first, unknown).filter(|advice| advice.starts_with("did you mean"));
        let all = list(self.required.iter().map(|(_, spellings)| spellings[0]), usize::MAX);
        let mut help = format!("{} needs {all}", self.name);
        if let Some(advice) = misspelt {
            help += &advice.replacen("did you mean", &format!("; should `{first}` replace"), 1);
        } else if self.native && lacking.len() > 1 {
            help += "; if the settings are not known, rename `checkpoint` to `model`";
        }
        let lacking = list(lacking.iter().map(|name| quoted(name)), usize::MAX);
        Some(Problem::new(format!("there is no column {lacking}")).help(help))
    }
}

/// A header cell as formats spell it: `N Shot` is `n_shot`.
pub(crate) fn column_name(cell: &str) -> String {
    cell.to_ascii_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

/// A header, understood.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) format: &'static TableFormat,
    pub(crate) shape: Shape,
    names: Vec<String>,
    fields: Vec<(Field, usize)>,
    models: Vec<(String, usize)>,
    /// A column that holds numbers, where any other kind of row gives itself away.
    numeric_column: usize,
}

impl Layout {
    pub(crate) fn new(file: &Arc<str>, header: Cells<'_>) -> Result<Self, Problem> {
        let names = column_names(header);
        let format = TableFormat::nearest(&names);
        let (mut fields, mut models, mut kept) = (Vec::new(), Vec::new(), Vec::new());
        let mut seen = HashSet::default();
        for (column, name) in names.iter().enumerate().filter(|(_, name)| !is_unnamed(name)) {
            let (written, required) = (header.get(column), format.requires(name));
            let is_model = format.has_model_columns && required.is_none();
            let field = required.unwrap_or_else(|| Field::named(name).filter(|_| !is_model));
            let label =
                field.map_or(if required.is_some() { name } else { written }, |f| f.column());
            if !seen.insert(label) {
                let earlier = fields.iter().find(|(earlier, _)| Some(*earlier) == field);
                return Err(repeated(earlier.map_or(written, |(_, at)| header.get(*at)), written));
            }
            fields.extend(field.map(|field| (field, column)));
            match field {
                Some(field) if Field::IDENTITY.contains(&field) => {}
                Some(field) => kept.push((label, Kept::Field(field))),
                None if is_model => models.push((written.to_owned(), column)),
                None => kept.push((label, Kept::Extra(column))),
            }
        }
        if let Some(problem) = format.lacks(&names) {
            return Err(problem);
        }
        if format.has_model_columns {
            kept.extend([Field::Value, Field::IsGroup].map(|f| (f.column(), Kept::Field(f))));
        }
        let value = fields.iter().find(|(field, _)| *field == Field::Value).map(|(_, at)| *at);
        let numeric_column = value.or(models.first().map(|(_, at)| *at)).ok_or_else(|| {
            Problem::new("there is no column for any model").help("the file may be cut off")
        })?;
        Ok(Self { format, shape: Shape::new(file, kept), names, fields, models, numeric_column })
    }

    /// Reads a row, and says whether it was data: blank rows and repeats of the header are not.
    #[inline]
    pub(crate) fn read(
        &self,
        cells: Cells<'_>,
        collector: &mut Collector,
    ) -> Result<bool, Problem> {
        let has_number = cells.get(self.numeric_column).starts_with(|c: char| c.is_ascii_digit());
        if !(has_number && cells.len() == self.names.len() || self.is_data(cells)?) {
            return Ok(false);
        }
        let mut record = Record::UNSTATED;
        for &(field, column) in &self.fields {
            record[field] = cells.get(column);
        }
        (self.format.read)(&mut record, &mut TableRow { layout: self, cells, collector })?;
        Ok(true)
    }

    fn is_data(&self, cells: Cells<'_>) -> Result<bool, Problem> {
        if cells.iter().all(str::is_empty) {
            return Ok(false);
        }
        if cells.iter().any(|cell| {
            cell.eq_ignore_ascii_case("task")
                || cell.eq_ignore_ascii_case("dataset")
                || cell.eq_ignore_ascii_case("model")
        }) {
            let names = column_names(cells);
            if names == self.names {
                return Ok(false);
            } else if TableFormat::are_results(&names) {
                return Err(Problem::new("this header differs from the first")
                    .help("give tables with different columns as separate files"));
            }
        }
        let found = format!(
            "the row has {}, and the header {}",
            count(cells.len(), "cell"),
            self.names.len()
        );
        if cells.len() < self.names.len() {
            Err(Problem::new(found)
                .help("the file may be cut off; an empty cell needs its separator too"))
        } else if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            Err(Problem::new(found).help("put quotes around a cell that holds the separator, and write decimals with a point"))
        } else {
            Ok(true)
        }
    }
}

/// The [`column_name`]s of a header, up to the last that is not blank.
fn column_names(header: Cells<'_>) -> Vec<String> {
    let mut names: Vec<String> = header.iter().map(column_name).collect();
    names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
    names
}

/// Whether a column is a data frame's index, or padding.
fn is_unnamed(name: &str) -> bool {
    name.is_empty() || name.starts_with("unnamed:_")
}

fn repeated(earlier: &str, later: &str) -> Problem {
    let message = if earlier == later {
        format!("the column {} is there twice", quoted(later))
    } else {
        format!("the columns {} and {} mean the same", quoted(earlier), quoted(later))
    };
    Problem::new(message).help("remove or rename one")
}

/// The row that a [`TableFormat`] is reading.
pub(crate) struct TableRow<'a> {
    layout: &'a Layout,
    cells: Cells<'a>,
    pub(crate) collector: &'a mut Collector,
}

impl<'a> TableRow<'a> {
    /// Adds a result, whatever its value.
    #[inline]
    pub(crate) fn push(&mut self, record: &Record<'_>) -> Result<(), Problem> {
        self.collector.push(&self.layout.shape, record, self.cells)
    }

    /// Adds a result, or notes it as missing if its value says so.
    pub(crate) fn push_or_miss(&mut self, record: &Record<'_>) -> Result<(), Problem> {
        if !is_no_value(record[Field::Value]) {
            return self.push(record);
        }
        if let Some(field) = [Field::Model, Field::Task].into_iter().find(|f| record[*f].is_empty())
        {
            return Err(blank(field));
        }
        self.collector.missing(record[Field::Model], record[Field::Task]);
        Ok(())
    }

    /// The cell in the column called `name`.
    pub(crate) fn cell(&self, name: &str) -> &'a str {
        self.layout.names.iter().position(|n| n == name).map_or("", |at| self.cells.get(at))
    }

    /// Each model column's model and cell.
    pub(crate) fn by_model(&self) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let cells = self.cells;
        self.layout.models.iter().map(move |(model, column)| (model.as_str(), cells.get(*column)))
    }
}
