//! Reads a table of any length in blocks of whole rows, which threads take in turn.
//!
//! Only fetching a block and finding its last row end is serial, so pipes and UTF-16 are read in
//! parallel too.

use std::num::NonZeroU32;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use quickdash_model::{Error, Problem};
use rayon::prelude::*;

use super::{Header, Layout, Splitter, whole_rows};
use crate::collector::Collector;
use crate::limits::ROW_BYTES;
use crate::load::{Job, locked};
use crate::text::{Buffer, Text, count_lines, split_line};

const BLOCK_BYTES: usize = 2 << 20;

/// The part of a file that no thread has taken yet.
struct Blocks<'a> {
    text: Text<'a>,
    delimiter: u8,
    /// The start of a row that the last block cut through.
    carried: Vec<u8>,
    index: usize,
    line: usize,
}

impl Blocks<'_> {
    /// Makes `buffer`, which holds the start of the next block, hold just that block. Gives the
    /// block's index and first line.
    fn complete(&mut self, job: Job<'_>, buffer: &mut Buffer) -> Result<(usize, usize), Error> {
        let mut size = BLOCK_BYTES;
        let length = loop {
            self.text.fill(buffer, size).map_err(job.io_error())?;
            if self.text.is_at_end {
                break buffer.bytes().len();
            } else if let Some(length) = whole_rows(buffer.bytes(), self.delimiter) {
                break length;
            } else if size >= ROW_BYTES {
                let problem = Problem::new(format!("the row is over {} MiB long", ROW_BYTES >> 20));
                return Err(job.error(
                    problem.help("look for a quote that is never closed"),
                    Some(self.line),
                ));
            }
            size *= 2;
        };
        buffer.bytes()[length..].clone_into(&mut self.carried);
        buffer.truncate(length);
        let block = (self.index, self.line);
        self.index += 1;
        if !self.text.is_at_end {
            self.line += count_lines(buffer.bytes());
        }
        Ok(block)
    }

    fn next(&mut self, job: Job<'_>, buffer: &mut Buffer) -> Result<Option<(usize, usize)>, Error> {
        if self.text.is_at_end {
            return Ok(None);
        }
        buffer.set(&self.carried);
        // After a failure there is no telling where a row starts.
        self.complete(job, buffer).map(Some).inspect_err(|_| self.text.is_at_end = true)
    }
}

/// Reads the table whose first bytes are in `first` and whose others are in `text`.
pub(crate) fn read_table(
    job: Job<'_>,
    text: Text<'_>,
    first: &mut Buffer,
    header: &Header,
) -> Result<(), Error> {
    let delimiter = header.delimiter;
    let mut blocks = Blocks { text, delimiter, carried: Vec::new(), index: 0, line: 1 };
    blocks.complete(job, first)?;
    let below_titles =
        (1..header.line).fold(job.utf8(first.bytes(), 1)?, |text, _| split_line(text).1);
    let mut rows = Splitter::new(below_titles, header.line, delimiter);
    let layout = rows.next_row().and_then(|cells| Layout::new(job.file, cells));
    let mut layout = layout.map_err(|problem| job.error(problem, Some(header.line)))?;
    layout.shape.origin.native = layout.format.native;
    layout.shape.decimal_commas = delimiter != b',';

    let (has_rows, has_enough_problems) = (AtomicBool::new(false), AtomicBool::new(false));
    let read_block = |index: usize, rows: Splitter<'_>| {
        job.read_part(index, |collector| {
            has_rows.fetch_or(read_rows(&layout, rows, collector), Relaxed);
            has_enough_problems.fetch_or(collector.problems.is_full(), Relaxed);
        });
    };
    read_block(0, rows);
    if !blocks.text.is_at_end {
        let blocks = Mutex::new(blocks);
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut buffer = Buffer::default();
            while !has_enough_problems.load(Relaxed) {
                let Some((index, line)) = locked(&blocks).next(job, &mut buffer)? else { break };
                read_block(index, Splitter::new(job.utf8(buffer.bytes(), line)?, line, delimiter));
            }
            Ok::<(), Error>(())
        })?;
    }
    if has_rows.into_inner() {
        return Ok(());
    }
    Err(job.error(Problem::new("there are no rows below the header"), Some(header.line)))
}

/// Says whether there was any row of data, good or bad.
fn read_rows(layout: &Layout, mut rows: Splitter<'_>, collector: &mut Collector) -> bool {
    let mut has_rows = false;
    while !rows.rest.is_empty() && !collector.problems.is_full() {
        collector.line = NonZeroU32::new(rows.line.try_into().unwrap_or(0));
        let (outcome, can_go_on) = match rows.next_row() {
            Ok(cells) => (layout.read(cells, collector), true),
            Err(problem) => (Err(problem), false),
        };
        has_rows |= outcome.unwrap_or_else(|problem| {
            collector.report(&layout.shape.origin.file, problem);
            true
        });
        if !can_go_on {
            break;
        }
    }
    has_rows
}
