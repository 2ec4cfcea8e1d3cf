//! Tables: finding the header, splitting rows into cells, and reading cells by column.

mod format;
mod header;
mod layout;
mod read;
mod split;

pub(crate) use format::{TableFormat, column_name};
pub(crate) use header::{Header, find_header};
pub(crate) use layout::{Layout, TableRow};
pub(crate) use read::read_table;
pub(crate) use split::{Cells, Splitter, whole_rows};
