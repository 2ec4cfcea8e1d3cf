//! Finds the cause of a syntax error in the YAML text itself.

/// The help for YAML that was typed without the spaces it needs.
const SPACES_HELP: &str =
    "YAML needs a space after `-` and after `:`, as in `- name: x`, and nested keys indented";

/// Help for a key or value that holds what was meant as YAML's own punctuation.
pub fn typing_help(text: &str) -> Option<&'static str> {
    let is_odd_space = |c: char| c.is_whitespace() && !c.is_ascii();
    let key = text.split([':', '：']).next().unwrap_or_default().trim_start_matches(['-', ' ']);
    let after_key = text.split_once(':').map_or("", |(_, after)| after);
    let is_word = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let lacks_space = |after: &str| after.starts_with(|c: char| !c.is_whitespace() && c != '/');
    let after_dash = text.strip_prefix('-').filter(|after| !after.starts_with('-'));
    if text.starts_with(is_odd_space) || after_key.starts_with(is_odd_space) {
        Some("this has a no-break or wide space, as text copied from a page may; use plain spaces")
    } else if is_word && text.contains('：') {
        Some("this has a full-width `：`; use `: `")
    } else if after_dash.is_some_and(lacks_space) || (is_word && lacks_space(after_key)) {
        Some(SPACES_HELP)
    } else {
        None
    }
}

/// The line that caused the library's `message` about `line`, and help. The library often notices
/// a mistake only further down.
pub fn diagnose(message: &str, text: &str, line: usize) -> (usize, Option<&'static str>) {
    let began = message
        .rsplit_once(" at line ")
        .and_then(|(_, place)| place.split(' ').next()?.parse().ok());
    let is_unfinished = message.contains("simple key") || message.contains("end of stream");
    let line = began.filter(|_| is_unfinished).unwrap_or(line);

    // Text that lacks a space runs on into the next line, whose `: ` is then refused.
    let runs_on = message.contains("mapping values");
    let suspects =
        (1..).zip(text.lines()).take(line).skip(line.saturating_sub(1 + usize::from(runs_on)));
    let mut mistyped = suspects.filter_map(|(line, text)| Some((line, Some(line_help(text)?))));
    let general = HELP_BY_MESSAGE.iter().find(|(part, _)| message.contains(part));
    mistyped.next().unwrap_or((line, general.map(|(_, help)| *help)))
}

fn line_help(line: &str) -> Option<&'static str> {
    if line.starts_with("```") {
        Some("remove the Markdown fence, the lines that start with three backticks")
    } else if line.trim_start_matches([' ', '-']).starts_with('\t') {
        Some("indent with spaces; YAML does not allow tabs there")
    } else {
        typing_help(line.trim_start_matches(' '))
    }
}

const QUOTE_START: &str = "put text that starts with `*`, `&`, `@`, `%` or a backtick in quotes";
const HELP_BY_MESSAGE: &[(&str, &str)] = &[
    ("escape", "in double quotes a `\\` starts an escape; put a regex in single quotes"),
    ("quoted scalar", "close the quote"),
    ("mapping values", "check the indentation, and put text that holds `: ` in quotes"),
    ("parsing a flow", "close the bracket, and put text that holds `[]{},` in quotes"),
    ("parsing a block", "check the indentation, and put the whole of a value in quotes or none"),
    ("expected ':'", "write `key: value`, or indent text that continues from the line above"),
    ("anchor", QUOTE_START),
    ("alias", QUOTE_START),
    ("cannot start any token", QUOTE_START),
];

/// The library's message without the place that the problem already shows.
pub fn without_place(message: &str, line: usize, column: usize) -> String {
    message.replacen(&format!(" at line {line} column {column}"), "", 1)
}
