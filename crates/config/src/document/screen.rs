//! Refuses YAML that `serde_yaml` would choke on or misread.
//!
//! It parses a whole document before it hands over any of it, in time that grows with the square of
//! the nesting, and it reads a number again for each alias. So risky text is first run through the
//! same parser event by event, where it can be stopped.

use foldhash::HashMap;
use libyaml::{Event, Parser};

use super::tree::{Refusal, Size};
use crate::limits;

/// Why a text must not be parsed.
pub enum Danger {
    Limit(Refusal),
    /// After one, `serde_yaml` resolves aliases to the wrong values without a word.
    RepeatedAnchor(String),
}

/// Syntax errors pass, since `serde_yaml` stops at the same place and says more about them.
pub fn screen(text: &str) -> Result<(), Danger> {
    if is_harmless(text) {
        return Ok(());
    }
    let mut walk = Walk::default();
    let events = Parser::new(text.as_bytes()).into_iter().flatten();
    events.map_while(Result::ok).try_for_each(|event| walk.see(event))
}

/// Whether the text has no anchor, and is quick to parse even if every bracket nests in the last.
fn is_harmless(text: &str) -> bool {
    const QUICK_STEPS: usize = 100_000_000;
    let steps = || text.matches(['[', '{']).count().saturating_mul(text.len());
    text.len() <= limits::NODES && !text.contains('&') && steps() <= QUICK_STEPS
}

#[derive(Default)]
struct Walk {
    total: Size,
    /// Each open list or mapping's anchor, and the total before it.
    open: Vec<(Option<String>, Size)>,
    anchors: HashMap<String, Size>,
}

impl Walk {
    fn see(&mut self, event: Event) -> Result<(), Danger> {
        match event {
            Event::DocumentStart { .. } => self.anchors.clear(),
            Event::Alias { anchor } => {
                self.total = self.total.plus(self.anchors.get(&anchor).copied().unwrap_or_default())
            }
            Event::Scalar { anchor, value, .. } => {
                let size = Size::of_value(value.len());
                self.total = self.total.plus(size);
                self.define(anchor, size)?;
            }
            Event::SequenceStart { anchor, .. } | Event::MappingStart { anchor, .. } => {
                self.open.push((anchor, self.total));
                self.total = self.total.plus(Size::of_value(0));
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (anchor, before) = self.open.pop().unwrap_or_default();
                self.define(anchor, self.total.minus(before))?;
            }
            _ => {}
        }
        if self.open.len() > limits::DEPTH {
            Err(Danger::Limit(Refusal::TooDeep))
        } else if self.total.is_too_large() {
            Err(Danger::Limit(Refusal::TooLarge))
        } else {
            Ok(())
        }
    }

    fn define(&mut self, anchor: Option<String>, size: Size) -> Result<(), Danger> {
        match anchor {
            Some(name) if self.anchors.insert(name.clone(), size).is_some() => {
                Err(Danger::RepeatedAnchor(name))
            }
            _ => Ok(()),
        }
    }
}
