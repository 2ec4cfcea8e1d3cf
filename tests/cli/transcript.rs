//! Expected output, in which a line `...` stands for any number of lines.

/// `expected` brought up to date with `actual`. It is unchanged exactly when the two agree.
///
/// Each stretch between `...` lines keeps its length, and is refilled from the place in `actual`
/// that is most like it. The first stays at the start, and the last at the end.
pub fn updated<'a>(expected: &[&'a str], actual: &[&'a str]) -> Vec<&'a str> {
    let stretches: Vec<&[&str]> = expected.split(|line| line.trim() == "...").collect();
    let mut unplaced: usize = stretches.iter().map(|stretch| stretch.len()).sum();
    if stretches.len() == 1 || unplaced > actual.len() {
        return actual.to_vec();
    }
    let mut skips = expected.iter().filter(|line| line.trim() == "...");
    let (mut lines, mut next) = (Vec::new(), 0);
    for (index, stretch) in stretches.iter().enumerate() {
        let latest = actual.len() - unplaced;
        let likeness = |&start: &usize| {
            let pairs = stretch.iter().zip(&actual[start..]);
            let shared =
                pairs.map(|(a, b)| a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count());
            (actual[start..].starts_with(stretch), shared.sum::<usize>())
        };
        let start = match index {
            0 => 0,
            _ if index + 1 == stretches.len() => latest,
            _ => (next..=latest).rev().max_by_key(likeness).unwrap(),
        };
        (next, unplaced) = (start + stretch.len(), unplaced - stretch.len());
        lines.extend(&actual[start..next]);
        lines.extend(skips.next());
    }
    lines
}

#[test]
fn agreeing_output_is_left_alone() {
    let actual = ["a", "b", "c", "d"];
    for expected in [&actual[..], &["a", "..."], &["...", "c", "..."], &["a", "b", "...", "c", "d"]]
    {
        assert_eq!(updated(expected, &actual), expected);
    }
}

#[test]
fn stale_output_is_refilled_around_its_skips() {
    let actual = ["head", "one 1", "two 2", "tail"];
    assert_eq!(updated(&["head"], &actual), actual);
    assert_eq!(updated(&["old", "...", "two 9", "..."], &actual), ["head", "...", "two 2", "..."]);
    assert_eq!(updated(&["...", "one 1"], &actual), ["...", "tail"]);
    assert_eq!(updated(&["a", "...", "b"], &["a"]), ["a"]);
}
