//! The HTML file: the built page, with the engine and a snapshot in it as Base64.

use std::io::{self, Write};

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use flate2::Crc;
use flate2::read::GzDecoder;

use crate::{Contents, PageEngine};

const TEMPLATE: &[u8] = include_bytes!("../assets/page.html.gz");
const SLOT: &str = "<!--payload-->";

/// Writes the page that shows `contents` with `engine`.
///
/// # Errors
/// If `out` fails.
pub fn write_page(contents: &Contents, engine: &PageEngine, mut out: impl Write) -> io::Result<()> {
    let template = io::read_to_string(GzDecoder::new(TEMPLATE))?;
    let (before, after) = template.split_once(SLOT).expect("the built page has a slot");
    let snapshot = contents.to_snapshot();
    out.write_all(before.as_bytes())?;
    write_block(&mut out, r#"id="engine""#, engine.gzipped())?;
    let attributes = format!(r#"id="snapshot" data-report="{}""#, report_id(&snapshot));
    write_block(&mut out, &attributes, &snapshot)?;
    out.write_all(after.as_bytes())
}

/// Base64 has no character that means anything in HTML, so no name in the data can.
fn write_block(out: &mut impl Write, attributes: &str, bytes: &[u8]) -> io::Result<()> {
    let text = BASE64_STANDARD.encode(bytes);
    writeln!(out, r#"<script type="application/octet-stream" {attributes}>{text}</script>"#)
}

/// Browsers may give all local files one storage, so each report files its choices under this.
fn report_id(snapshot: &[u8]) -> String {
    let mut checksum = Crc::new();
    checksum.update(snapshot);
    format!("{:08x}{:x}", checksum.sum(), snapshot.len())
}
