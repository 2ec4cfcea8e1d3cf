//! What the YAML library is not told, and what its messages leave out.

use foldhash::HashSet;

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

/// Help for the library's `message` about `line`, counted from 1. The cause is often a line earlier.
pub fn syntax_help(message: &str, text: &str, line: usize) -> Option<&'static str> {
    let nearby = || text.lines().take(line).skip(line.saturating_sub(3));
    let is_tabbed = |line: &str| line.trim_start_matches([' ', '-']).starts_with('\t');
    if nearby().any(is_tabbed) {
        return Some("indent with spaces; YAML does not allow tabs there");
    }
    nearby().find_map(|line| typing_help(line.trim_start_matches(' '))).or_else(|| {
        let (_, help) = HELP_BY_MESSAGE.iter().find(|(part, _)| message.contains(part))?;
        Some(*help)
    })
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

/// Whether the text could hold more than `limit` values. The library keeps the events of a whole
/// document before any can be counted, and each value needs one of these marks.
pub fn has_more_marks_than(limit: usize, text: &str) -> bool {
    text.len() > limit && text.bytes().filter(|byte| b",:-?[{".contains(byte)).count() > limit
}

/// Beginnings of the text that leave suspiciously many brackets open, each twice as many as the
/// last. The library's time grows with the square of the nesting, so these are tried first.
pub fn deep_beginnings(text: &str) -> impl Iterator<Item = &str> {
    let (mut open, mut suspicious) = (0_usize, 128);
    text.bytes().enumerate().filter_map(move |(offset, byte)| {
        match byte {
            b'[' | b'{' => open += 1,
            b']' | b'}' => open = open.saturating_sub(1),
            _ => {}
        }
        (open == suspicious).then(|| {
            suspicious *= 2;
            &text[..offset]
        })
    })
}

/// The second definition of an anchor that is in use. After one, the library resolves aliases to
/// the wrong values without a word.
pub fn repeated_anchor(text: &str) -> Option<&str> {
    if !text.contains('&') {
        return None;
    }
    let used: HashSet<&str> = names_after('*', text).collect();
    let mut defined = HashSet::default();
    names_after('&', text).find(|name| used.contains(name) && !defined.insert(*name))
}

/// The names that follow `mark` where a value starts, outside comments.
fn names_after(mark: char, text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    lines.filter_map(|line| line.split(" #").next()).flat_map(move |line| {
        line.match_indices(mark).filter_map(move |(offset, _)| {
            let before = line[..offset].trim_end().chars().next_back();
            let mut words =
                line[offset + 1..].split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c));
            words
                .next()
                .filter(|name| !name.is_empty() && before.is_none_or(|c| ":-[{,".contains(c)))
        })
    })
}
