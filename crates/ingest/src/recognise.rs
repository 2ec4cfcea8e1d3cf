//! Tells from the start of a file what it holds.

use quickdash_model::Problem;

use crate::limits::RECOGNITION_BYTES;
use crate::table::{Header, find_header};
use crate::text::{Buffer, Text, other_encoding};

/// What a file holds.
pub(crate) enum Kind {
    Table(Header),
    /// Results that cannot be read.
    Broken(Problem),
    /// No results, and what to say if the user thought otherwise.
    Other(Problem),
}

/// Whether a file holds results, even broken ones, judging by its first
/// [`RECOGNITION_BYTES`]. In a folder, the other files are passed over.
pub fn is_results(bytes: &[u8]) -> bool {
    let mut start = Buffer::default();
    Text::new(bytes).fill(&mut start, RECOGNITION_BYTES).is_ok()
        && !matches!(
            recognise(start.bytes()),
            Kind::Other(_) | Kind::Table(Header { is_certain: false, .. })
        )
}

/// What the file whose text begins with `start` holds.
pub(crate) fn recognise(start: &[u8]) -> Kind {
    let text = match simdutf8::basic::from_utf8(start) {
        Ok(text) => text.into(),
        Err(_) => String::from_utf8_lossy(start),
    };
    match find_header(&text) {
        Some(header) => Kind::Table(header),
        None if is_wide_table(&text) => Kind::Broken(other_encoding()),
        None => Kind::Other(why_not_results(start)),
    }
}

/// Whether `text` is a table in UTF-32, or in UTF-16 without a byte-order mark.
fn is_wide_table(text: &str) -> bool {
    text.contains('\0')
        && find_header(&text.replace(['\0', '\u{fffd}'], "")).is_some_and(|h| h.is_certain)
}

fn why_not_results(start: &[u8]) -> Problem {
    match start.trim_ascii() {
        [] => Problem::new("the file is empty"),
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => Problem::new("the file is compressed")
            .help("unpack it, or pipe it in and give `-` as the file"),
        [b'P', b'A', b'R', b'1', ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Problem::new("the file is a binary table").help("save it as CSV")
        }
        _ => Problem::new("the file holds no results in a known format").help(
            "a table needs a header with model, dataset, metric and value, \
             separated by commas, semicolons or tabs",
        ),
    }
}
