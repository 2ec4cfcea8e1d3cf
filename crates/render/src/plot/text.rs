//! Measuring and wrapping text without knowing the viewer's fonts.

use quickdash_model::text::printable;
use unicode_width::UnicodeWidthChar;

/// How text is set.
#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub bold: bool,
    pub colour: &'static str,
}

pub const BODY: Font = Font { size: 13.0, bold: false, colour: "#1a1a1a" };
pub const STRONG: Font = Font { bold: true, ..BODY };
pub const TITLE: Font = Font { size: 17.0, ..STRONG };
pub const SMALL: Font = Font { size: 11.5, bold: false, colour: "#555555" };

impl Font {
    pub fn line_height(self) -> f64 {
        self.size * 1.3
    }

    /// A generous estimate, which also holds for wide fallback fonts such as DejaVu Sans.
    pub fn width(self, text: &str) -> f64 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    fn advance(self, c: char) -> f64 {
        let ems = match c {
            'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | ' ' => 0.31,
            'f' | 'r' | 't' | '-' | '/' | '(' | ')' => 0.4,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
            'a'..='z' | '0'..='9' | '_' => 0.62,
            _ if c.is_ascii() => 0.78,
            _ => [0.0, 0.85, 1.25][c.width().unwrap_or(0).min(2)],
        };
        ems * self.size * if self.bold { 1.1 } else { 1.0 }
    }

    /// Sets `text` in lines of at most `limit`, broken after spaces and separators if possible.
    pub fn wrap(self, text: &str, limit: f64) -> Block {
        let text = printable(text);
        let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0.0);
        for word in text.split_inclusive([' ', '_', '-', '/', ':']) {
            let width = self.width(word.trim_end());
            let mut moves_down = used + width > limit && width <= limit;
            for c in word.chars() {
                let overflows = c != ' ' && used + self.advance(c) > limit;
                if (std::mem::take(&mut moves_down) || overflows) && !line.is_empty() {
                    lines.push(std::mem::take(&mut line));
                    used = 0.0;
                }
                line.push(c);
                used += self.advance(c);
            }
        }
        lines.push(line);
        Block { lines: lines.iter().map(|line| (self, line.trim_end().to_owned())).collect() }
    }

    /// Sets `text` on one line.
    pub fn line(self, text: &str) -> Block {
        self.wrap(text, f64::INFINITY)
    }
}

/// Lines of text, ready to draw.
pub struct Block {
    pub lines: Vec<(Font, String)>,
}

impl Block {
    pub fn width(&self) -> f64 {
        self.lines.iter().map(|(font, line)| font.width(line)).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        self.lines.iter().map(|(font, _)| font.line_height()).sum()
    }

    pub fn above(mut self, other: Self) -> Self {
        self.lines.extend(other.lines);
        self
    }
}

/// The width of the widest of `blocks`.
pub fn widest<'a>(blocks: impl IntoIterator<Item = &'a Block>) -> f64 {
    blocks.into_iter().map(Block::width).fold(0.0, f64::max)
}
