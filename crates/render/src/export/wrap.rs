//! Measures and wraps text in terminal columns.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Where a long name may break.
const JOINTS: [char; 6] = ['/', '_', '-', '@', ':', ','];

pub(super) fn width_of(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

/// The width of the widest piece of `text` that has nowhere to break.
pub(super) fn widest_piece(text: &str) -> usize {
    text.split(' ').flat_map(|word| word.split_inclusive(JOINTS)).map(width_of).max().unwrap_or(0)
}

/// `text` in lines of at most `width`, broken at spaces, else at a name's joints, else anywhere.
pub(crate) fn wrap(mut text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    // No character is wider than its bytes are many.
    while text.len() > width {
        let mut used = 0;
        let overflow = text.grapheme_indices(true).find(|(at, grapheme)| {
            used += width_of(grapheme);
            used > width && *at > 0
        });
        let Some((limit, next)) = overflow else { break };
        let fitting = &text[..limit];
        let at_space = if next == " " { Some(limit) } else { fitting.rfind(' ') };
        let at_joint = || fitting.rfind(JOINTS).map(|at| at + 1);
        let end = at_space.filter(|&at| at > 0).or_else(at_joint).unwrap_or(limit);
        lines.push(text[..end].trim_end());
        text = text[end..].trim_start();
    }
    lines.push(text);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_at_spaces_then_joints_then_anywhere() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("org/model@step100", 12), ["org/model@", "step100"]);
        assert_eq!(wrap("abcdefg", 3), ["abc", "def", "g"]);
    }

    #[test]
    fn wide_characters_take_two_columns_and_stay_whole() {
        assert_eq!(wrap("通义千问", 5), ["通义", "千问"]);
        assert_eq!(wrap("a👩‍🔬b", 2), ["a", "👩‍🔬", "b"]);
        assert_eq!(wrap("通", 1), ["通"]);
    }
}
