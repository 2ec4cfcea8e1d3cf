//! The ways in which a report is written.

use std::io::{self, Write};

use clap::Args;
use quickdash_render::{Document, Format};
use serde::Serialize;

use crate::console::Console;
use crate::failure::Outcome;

#[derive(Args, Debug)]
pub(crate) struct TextArgs {
    /// The columns to fit text in [default: the terminal's, or 80]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(20..))]
    width: Option<u16>,
}

impl TextArgs {
    pub(crate) fn print(&self, document: &Document, console: &Console) -> Outcome {
        let width = self.width.map_or_else(|| console.width(), usize::from);
        console
            .print(|out| document.write(Format::Text { width, colour: console.has_colour() }, out))
    }
}

pub(crate) fn write_json(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // The serialiser writes a few bytes at a time, which is slow through a trait object.
    let mut out = io::BufWriter::new(out);
    serde_json::to_writer(&mut out, report)?;
    out.write_all(b"\n")?;
    out.flush()
}
