//! A regular expression for exactly a list of names.

/// A pattern that matches each of `names`, which are sorted and distinct, and nothing else.
pub(crate) fn exactly(names: &[&str]) -> String {
    branch(names, 0)
}

fn branch(names: &[&str], depth: usize) -> String {
    // A matcher tries every alternative, so a long list is split by its next character.
    const LONGEST_LIST: usize = 64;
    const DEEPEST: usize = 8;
    let (first, last) = (names[0], names[names.len() - 1]);
    let shared: usize = first
        .chars()
        .zip(last.chars())
        .take_while(|(a, b)| a == b)
        .map(|(c, _)| c.len_utf8())
        .sum();
    let rests: Vec<&str> = names.iter().map(|name| &name[shared..]).collect();
    let alternatives: Vec<String> = if rests.len() <= LONGEST_LIST || depth == DEEPEST {
        rests.iter().map(|rest| escaped(rest)).collect()
    } else {
        let by_initial = rests.chunk_by(|a, b| a.chars().next() == b.chars().next());
        by_initial.map(|names| branch(names, depth + 1)).collect()
    };
    let prefix = escaped(&first[..shared]);
    match alternatives.as_slice() {
        [_] => prefix,
        [none, others @ ..] if none.is_empty() => format!("{prefix}(?:{})?", others.join("|")),
        all => format!("{prefix}(?:{})", all.join("|")),
    }
}

fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if r"\.+*?()|[]{}^$".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::exactly;

    #[test]
    fn a_shared_start_is_written_once() {
        assert_eq!(exactly(&["quiz", "quiz_de", "quiz_fr"]), "quiz(?:_de|_fr)?");
        assert_eq!(exactly(&["a|b.1", "a|c"]), r"a\|(?:b\.1|c)");
    }
}
