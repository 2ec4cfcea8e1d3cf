//! Tables: finding the header, splitting rows into cells, and reading cells by column.

mod header;
mod layout;
mod split;
mod stream;

pub(crate) use header::{Header, find_header};
pub(crate) use layout::{Layout, TableFormat, TableRow, column_name};
pub(crate) use split::{Cells, Splitter, whole_rows};
pub(crate) use stream::read_table;
