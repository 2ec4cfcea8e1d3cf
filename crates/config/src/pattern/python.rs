//! Catalogues write regexes in Python's dialect. This parses it, respells what `regex_lite` would
//! read otherwise, and refuses what it cannot do.

use std::fmt::{self, Write};
use std::str::Chars;

use crate::limits;

/// Alternatives, each a sequence of pieces. It displays in `regex_lite`'s dialect.
pub struct Choice(pub Vec<Vec<Piece>>);

pub struct Piece {
    pub atom: Atom,
    /// Such as `+` or `{0,3}`; empty for exactly once.
    pub repetition: String,
}

pub enum Atom {
    Literal(char),
    Dot,
    Group {
        flags: String,
        inner: Choice,
    },
    /// A class, an escape or an anchor, already respelt.
    Other(String),
}

impl Choice {
    /// About how much memory the engine needs for it, which copies whatever `{n}` repeats.
    pub fn compiled_bytes(&self) -> usize {
        const STATE_BYTES: usize = 64;
        let pieces = self.0.iter().flatten().map(|piece| {
            let counts = piece.repetition.split(['{', ',', '}']).filter_map(|n| n.parse().ok());
            let once = match &piece.atom {
                Atom::Group { inner, .. } => inner.compiled_bytes(),
                Atom::Other(text) => STATE_BYTES + text.len() * size_of::<(char, char)>(),
                Atom::Literal(_) | Atom::Dot => STATE_BYTES,
            };
            once.saturating_mul(counts.fold(1, usize::max))
        });
        pieces.fold(STATE_BYTES * self.0.len(), usize::saturating_add)
    }
}

type Parsed<T> = Result<T, &'static str>;

/// Parses a regex that is to match whole names.
pub fn parse(source: &str) -> Parsed<Choice> {
    let mut parser = Parser { rest: source.chars() };
    let flags = parser.leading_flags();
    let mut choice = parser.choice(0)?;
    if parser.skip(")") {
        return Err("a `)` closes no group");
    }
    choice.0.iter_mut().for_each(drop_outer_anchors);
    Ok(match flags {
        None => choice,
        Some(flags) => {
            let atom = Atom::Group { flags, inner: choice };
            Choice(vec![vec![Piece { atom, repetition: String::new() }]])
        }
    })
}

fn drop_outer_anchors(pieces: &mut Vec<Piece>) {
    let is = |piece: &Piece, anchor: &str| {
        matches!(&piece.atom, Atom::Other(text) if text == anchor) && piece.repetition.is_empty()
    };
    pieces.pop_if(|last| is(last, "$"));
    if pieces.first().is_some_and(|first| is(first, "^")) {
        pieces.remove(0);
    }
}

#[derive(Clone)]
struct Parser<'a> {
    rest: Chars<'a>,
}

impl<'a> Parser<'a> {
    fn skip(&mut self, text: &str) -> bool {
        self.rest.as_str().strip_prefix(text).map(|after| self.rest = after.chars()).is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.as_str();
        let (taken, after) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
        self.rest = after.chars();
        taken
    }

    /// Reads flags such as `i` or `s-i`. `a`, for ASCII, is always on.
    fn flags(&mut self) -> String {
        self.take_while(|c| "aims-".contains(c)).replace('a', "")
    }

    fn leading_flags(&mut self) -> Option<String> {
        let mut ahead = self.clone();
        let flags = ahead.skip("(?").then(|| ahead.flags()).filter(|_| ahead.skip(")"))?;
        *self = ahead;
        Some(flags)
    }

    fn choice(&mut self, depth: usize) -> Parsed<Choice> {
        let mut alternatives = vec![self.sequence(depth)?];
        while self.skip("|") {
            alternatives.push(self.sequence(depth)?);
        }
        Ok(Choice(alternatives))
    }

    fn sequence(&mut self, depth: usize) -> Parsed<Vec<Piece>> {
        let mut pieces: Vec<Piece> = Vec::new();
        loop {
            if self.skip("(?#") {
                self.rest.find(|&c| c == ')').ok_or("a comment is never closed")?;
            } else if let Some(repetition) = self.repetition() {
                let last = pieces.last_mut().ok_or("nothing to repeat; `.*` matches any text")?;
                if !std::mem::replace(&mut last.repetition, repetition).is_empty() {
                    return Err("a repetition cannot be repeated or possessive");
                }
                // Laziness does not change whether a whole name matches.
                self.skip("?");
            } else if let Some(atom) = self.atom(depth)? {
                pieces.push(Piece { atom, repetition: String::new() });
            } else {
                return Ok(pieces);
            }
        }
    }

    /// Reads `*`, `+`, `?`, `{2}`, `{2,}`, `{,3}` or `{2,3}`. Any other `{` is plain text.
    fn repetition(&mut self) -> Option<String> {
        if let Some(mark) = ["*", "+", "?"].into_iter().find(|mark| self.skip(mark)) {
            return Some(mark.to_owned());
        }
        let mut ahead = self.clone();
        let counts =
            ahead.skip("{").then(|| ahead.take_while(|c| c.is_ascii_digit() || c == ','))?;
        if counts.is_empty() || counts.matches(',').count() > 1 || !ahead.skip("}") {
            return None;
        }
        *self = ahead;
        Some(format!("{{{}{counts}}}", if counts.starts_with(',') { "0" } else { "" }))
    }

    /// `None` at the end of an alternative.
    fn atom(&mut self, depth: usize) -> Parsed<Option<Atom>> {
        if self.rest.as_str().starts_with(['|', ')']) {
            return Ok(None);
        }
        let atom = self.rest.next().map(|c| match c {
            '.' => Ok(Atom::Dot),
            '^' | '$' => Ok(Atom::Other(c.into())),
            '\\' => self.escape(),
            '[' => self.class(),
            '(' => self.group(depth + 1),
            _ => Ok(Atom::Literal(c)),
        });
        atom.transpose()
    }

    fn escape(&mut self) -> Parsed<Atom> {
        let mut respelt = String::from('\\');
        match self.rest.next().ok_or("a `\\` ends the regex")? {
            '0'..='9' => return Err("backreferences and octal escapes are not supported"),
            'Z' => respelt.push('z'),
            // Any `{` that follows is not part of the boundary.
            c @ ('b' | 'B') => respelt = format!(r"(?:\{c})"),
            c @ ('x' | 'u' | 'U') => {
                let digits = if c == 'x' {
                    2
                } else if c == 'u' {
                    4
                } else {
                    8
                };
                let hex: String = self.rest.by_ref().take(digits).collect();
                let code = u32::from_str_radix(&hex, 16).ok().filter(|_| hex.len() == digits);
                let literal = code.and_then(char::from_u32).map(Atom::Literal);
                return literal.ok_or("a hexadecimal escape names no character");
            }
            c if c.is_ascii_alphabetic() => respelt.push(c),
            // Python reads `\<` and `\é` as the character itself.
            c => return Ok(Atom::Literal(c)),
        }
        Ok(Atom::Other(respelt))
    }

    /// Python has no nested classes or set operations: `[`, `&&` and `~~` are plain in a class.
    fn class(&mut self) -> Parsed<Atom> {
        let mut class = String::from(if self.skip("^") { "[^" } else { "[" });
        loop {
            class += &self.class_member()?.to_string();
            if !self.rest.as_str().starts_with("-]") && self.skip("-") {
                class += &format!("-{}", self.class_member()?);
            }
            if self.skip("]") {
                return Ok(Atom::Other(class + "]"));
            }
        }
    }

    fn class_member(&mut self) -> Parsed<Atom> {
        match self.rest.next().ok_or("a `[` is never closed")? {
            '\\' if self.skip("b") => Ok(Atom::Literal('\u{8}')),
            '\\' if self.rest.as_str().starts_with('B') => Err("a class cannot hold `\\B`"),
            '\\' => self.escape(),
            c => Ok(Atom::Literal(c)),
        }
    }

    fn group(&mut self, depth: usize) -> Parsed<Atom> {
        if depth > limits::DEPTH {
            return Err("groups are nested too deeply");
        }
        let flags = if self.skip("?") { self.group_opening()? } else { String::new() };
        let inner = self.choice(depth)?;
        self.skip(")").then_some(Atom::Group { flags, inner }).ok_or("a `(` is never closed")
    }

    /// Reads what follows `(?`, and returns its flags.
    fn group_opening(&mut self) -> Parsed<String> {
        if ["=", "!", "<=", "<!"].iter().any(|mark| self.skip(mark)) {
            return Err("look-ahead and look-behind are not supported; use `select` or `ignore`");
        }
        let (flags, end) = if self.skip("P<") {
            self.take_while(|c| c.is_alphanumeric() || c == '_');
            (String::new(), ">")
        } else {
            (self.flags(), ":")
        };
        self.skip(end).then_some(flags).ok_or(
            "`(?` may start `(?:…)`, `(?P<name>…)` or, first in the regex, flags such as `(?i)`",
        )
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, pieces) in self.0.iter().enumerate() {
            f.write_str(if index > 0 { "|" } else { "" })?;
            pieces.iter().try_for_each(|piece| write!(f, "{}{}", piece.atom, piece.repetition))?;
        }
        Ok(())
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Literal(c) => f.write_str(&regex_lite::escape(c.encode_utf8(&mut [0; 4]))),
            Self::Dot => f.write_char('.'),
            Self::Group { flags, inner } => write!(f, "(?{flags}:{inner})"),
            Self::Other(text) => f.write_str(text),
        }
    }
}
