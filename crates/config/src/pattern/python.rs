//! Catalogues write regexes in Python's dialect. This respells what `regex_lite` would read
//! otherwise, and refuses what it cannot do.

use std::str::Chars;

pub struct Translated {
    pub regex: String,
    /// Whether a `|` stands outside all groups.
    pub has_outer_choice: bool,
}

pub fn translate(source: &str) -> Result<Translated, String> {
    let mut rest = source.chars();
    let mut regex = String::new();
    let (mut depth, mut has_outer_choice) = (0_usize, false);
    while let Some(c) = rest.next() {
        match c {
            '\\' => escape(&mut rest, &mut regex, false)?,
            '[' => class(&mut rest, &mut regex)?,
            '(' if skip(&mut rest, "?#") => {
                rest.find(|&c| c == ')').ok_or("a comment is never closed")?;
            }
            '(' => {
                depth += 1;
                group(&mut rest, &mut regex)?;
            }
            ')' => {
                depth = depth.checked_sub(1).ok_or("a `)` closes no group")?;
                regex.push(c);
            }
            '*' | '+' | '?' => repetition(c.encode_utf8(&mut [0; 4]), &mut rest, &mut regex)?,
            '{' => match counted(&mut rest) {
                Some(counts) => repetition(&counts, &mut rest, &mut regex)?,
                None => literal(c, &mut regex),
            },
            _ => {
                has_outer_choice |= c == '|' && depth == 0;
                regex.push(c);
            }
        }
    }
    if depth > 0 {
        return Err("a `(` is never closed".into());
    }
    Ok(Translated { regex, has_outer_choice })
}

fn skip(rest: &mut Chars, text: &str) -> bool {
    rest.as_str().strip_prefix(text).map(|after| *rest = after.chars()).is_some()
}

fn literal(c: char, regex: &mut String) {
    regex.push_str(&regex_lite::escape(c.encode_utf8(&mut [0; 4])));
}

fn escape(rest: &mut Chars, regex: &mut String, in_class: bool) -> Result<(), String> {
    match rest.next().ok_or("a `\\` ends the regex")? {
        'Z' if !in_class => regex.push_str(r"\z"),
        'b' if in_class => regex.push_str(r"\x08"),
        '0'..='9' => return Err("backreferences and octal escapes are not supported".into()),
        c if c.is_ascii_alphabetic() => regex.extend(['\\', c]),
        // Python reads `\<` and `\é` as the character itself.
        c => literal(c, regex),
    }
    Ok(())
}

/// Python has no nested classes or set operations: `[`, `&&`, `~~` and `--` are plain in a class.
fn class(rest: &mut Chars, regex: &mut String) -> Result<(), String> {
    regex.push_str(if skip(rest, "^") { "[^" } else { "[" });
    let member = |rest: &mut Chars, regex: &mut String| match rest.next() {
        None => Err("a `[` is never closed".to_owned()),
        Some('\\') => escape(rest, regex, true),
        Some(c) => {
            literal(c, regex);
            Ok(())
        }
    };
    loop {
        member(rest, regex)?;
        if !rest.as_str().starts_with("-]") && skip(rest, "-") {
            regex.push('-');
            member(rest, regex)?;
        }
        if skip(rest, "]") {
            regex.push(']');
            return Ok(());
        }
    }
}

fn group(rest: &mut Chars, regex: &mut String) -> Result<(), String> {
    regex.push('(');
    if !skip(rest, "?") {
        return Ok(());
    }
    regex.push('?');
    let opening = rest.as_str();
    if ["=", "!", "<=", "<!"].iter().any(|mark| opening.starts_with(mark)) {
        return Err("look-ahead and look-behind are not supported; use `select` or `ignore`".into());
    }
    let after_flags = opening.trim_start_matches(['i', 'm', 's', '-']);
    if after_flags.starts_with(':') || opening.starts_with("P<") {
        return Ok(());
    }
    if after_flags.starts_with(')') && regex == "(?" {
        return Ok(());
    }
    Err("`(?` may start `(?:…)`, `(?P<name>…)` or, first in the regex, flags such as `(?i)`".into())
}

/// Reads the rest of `{2}`, `{2,}`, `{,3}` or `{2,3}`. Any other `{` is plain text.
fn counted(rest: &mut Chars) -> Option<String> {
    let text = rest.as_str();
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let counts = &text[..text.len() - after.len()];
    let after = after.strip_prefix('}')?;
    if counts.is_empty() || counts.matches(',').count() > 1 {
        return None;
    }
    *rest = after.chars();
    Some(format!("{{{}{counts}}}", if counts.starts_with(',') { "0" } else { "" }))
}

fn repetition(mark: &str, rest: &mut Chars, regex: &mut String) -> Result<(), String> {
    if regex.is_empty() {
        return Err(format!("`{mark}` has nothing to repeat; `.*` matches any text"));
    }
    regex.push_str(mark);
    // Laziness does not change whether a whole name matches.
    skip(rest, "?");
    if rest.as_str().starts_with(['*', '+', '?']) || skip_counted(&mut rest.clone()) {
        return Err("a repetition cannot be repeated or possessive".into());
    }
    Ok(())
}

fn skip_counted(rest: &mut Chars) -> bool {
    skip(rest, "{") && counted(rest).is_some()
}
