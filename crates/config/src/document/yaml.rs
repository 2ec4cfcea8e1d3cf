//! The only place that calls the YAML library.

use std::borrow::Cow;
use std::sync::Arc;

use quickdash_model::{Location, Problem};
use serde::Serialize;

use super::tree::{self, Node, Value};
use crate::limits;

/// The help for YAML that was typed without the spaces it needs.
pub const SPACES_HELP: &str =
    "YAML needs a space after `-` and after `:`, as in `- name: x`, and nested keys indented";

/// Finds the line of any slice of a text. The parser lends its keys and most of its strings out of
/// the text, which gives them lines without a second pass.
pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let ends = text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        Self { text, starts: std::iter::once(0).chain(ends).collect() }
    }

    pub fn of(&self, slice: &str) -> Option<u32> {
        let offset = slice.as_ptr().addr().checked_sub(self.text.as_ptr().addr())?;
        (offset < self.text.len()).then(|| self.at(offset))
    }

    fn at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start as usize <= offset) as u32
    }
}

pub fn write(config: &impl Serialize) -> String {
    serde_yaml::to_string(config).expect("a config holds only text, numbers, lists and mappings")
}

pub(super) fn parse(file: &Arc<str>, bytes: &[u8]) -> Result<Node, Problem> {
    let place = |line| Location { file: file.clone(), line };
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("a config file may have {} MB", limits::FILE_BYTES >> 20);
        return Err(Problem::new(message).at(place(None)));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = with_unix_line_ends(text);
    let lines = Lines::new(&text);
    if let Some(offset) = text.find(|c| c == '\0' || (is_malformed && c == '\u{fffd}')) {
        let problem = Problem::new("this is not UTF-8 text").help("save the file as UTF-8");
        return Err(problem.at(place(Some(lines.at(offset)))));
    }

    let mut documents = serde_yaml::Deserializer::from_str(&text).map(|document| {
        tree::build(document, Some(&lines)).map_err(|error| {
            let line = error.location().map(|location| location.line());
            syntax_problem(&error, &text).at(place(line.map(|line| line as u32)))
        })
    });
    let root = documents.next().transpose()?.filter(|root| !matches!(root.value, Value::Null));
    // A closing `---` opens an empty document, which does no harm.
    for extra in documents {
        let extra = extra?;
        if !matches!(extra.value, Value::Null) {
            let problem = Problem::new("a second YAML document starts here");
            return Err(problem.help("keep one config in a file").at(place(extra.line)));
        }
    }
    root.ok_or_else(|| Problem::new("the file is empty").at(place(None)))
}

fn with_unix_line_ends(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text }
}

fn syntax_problem(error: &serde_yaml::Error, text: &str) -> Problem {
    let _ = (text, SPACES_HELP);
    Problem::new(error.to_string())
}
