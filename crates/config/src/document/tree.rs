//! Builds a tree from any serde source, within the limits, with `<<` merges applied.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::yaml::Lines;
use super::{Node, Value};
use crate::limits;

const MERGE_KEY: &str = "<<";

/// Why well-formed input was not read.
#[derive(Clone, Copy)]
pub enum Refusal {
    TooLarge,
    TooDeep,
    Tag,
    Merge,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => write!(
                f,
                "a config may hold {} values and {} MB of text, counting each use of an alias",
                limits::NODES,
                limits::TEXT_BYTES >> 20
            ),
            Self::TooDeep => write!(f, "lists and mappings may nest {} deep", limits::DEPTH),
            Self::Tag => {
                f.write_str("`!` starts a YAML tag; put text that starts with it in quotes")
            }
            Self::Merge => f.write_str("`<<` takes a mapping or a list of mappings"),
        }
    }
}

pub struct Failure<E> {
    pub error: E,
    /// The cause, unless it is the source's own.
    pub refusal: Option<Refusal>,
}

/// Reads all of `source`. Text that it lends out of `lines` gets its line.
pub fn build<'de, D: Deserializer<'de>>(
    source: D,
    lines: Option<&Lines>,
) -> Result<Node, Failure<D::Error>> {
    let tally = Tally::default();
    let built = Builder { lines, tally: &tally, depth: 0 }.deserialize(source);
    built.map_err(|error| Failure { error, refusal: tally.refusal.get() })
}

/// What counts against the limits.
#[derive(Clone, Copy, Default)]
pub struct Size {
    nodes: usize,
    bytes: usize,
}

impl Size {
    pub fn of_value(bytes: usize) -> Self {
        Self { nodes: 1, bytes }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { nodes: self.nodes + other.nodes, bytes: self.bytes + other.bytes }
    }

    pub fn minus(self, other: Self) -> Self {
        Self { nodes: self.nodes - other.nodes, bytes: self.bytes - other.bytes }
    }

    pub fn is_too_large(self) -> bool {
        self.nodes > limits::NODES || self.bytes > limits::TEXT_BYTES
    }
}

#[derive(Default)]
struct Tally {
    size: Cell<Size>,
    refusal: Cell<Option<Refusal>>,
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    lines: Option<&'a Lines<'a>>,
    tally: &'a Tally,
    depth: usize,
}

impl Builder<'_> {
    fn node<E: de::Error>(self, line: Option<u32>, value: Value) -> Result<Node, E> {
        let bytes = if let Value::Text(text) = &value { text.len() } else { 0 };
        self.tally.size.update(|size| size.plus(Size::of_value(bytes)));
        if self.tally.size.get().is_too_large() {
            return Err(self.refuse(Refusal::TooLarge));
        }
        Ok(Node { line, value })
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == limits::DEPTH {
            return Err(self.refuse(Refusal::TooDeep));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }

    fn refuse<E: de::Error>(self, refusal: Refusal) -> E {
        self.tally.refusal.set(Some(refusal));
        E::custom(refusal)
    }
}

impl<'de> DeserializeSeed<'de> for Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Node, D::Error> {
        source.deserialize_any(self)
    }
}

/// Reads a key as it was typed, so that `2024:` or `null:` names a category like any other.
struct Key<'a>(Builder<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Node, D::Error> {
        source.deserialize_str(self.0)
    }
}

impl<'de> Visitor<'de> for Builder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a plain key or value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<Node, E> {
        self.node(None, Value::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<Node, E> {
        self.visit_unit()
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Node, E> {
        self.node(None, Value::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Node, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Node, E> {
        self.visit_f64(value as f64)
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<Node, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<Node, E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        self.node(None, Value::Number(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.node(self.lines.and_then(|lines| lines.of(text)), Value::Text(text.into()))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(self.refuse(Refusal::Tag))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        self.node(items.first().and_then(|item| item.line), Value::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let inner = self.deeper()?;
        let (mut entries, mut merged, mut first_line) = (Vec::new(), Vec::new(), None);
        while let Some(Node { line, value: Value::Text(key) }) = map.next_key_seed(Key(inner))? {
            let node = map.next_value_seed(inner)?;
            first_line = first_line.or(line);
            if *key == *MERGE_KEY {
                merged.extend(mappings(node.value).ok_or_else(|| self.refuse(Refusal::Merge))?);
            } else {
                entries.push((key, Node { line: line.or(node.line), ..node }));
            }
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        self.node(first_line, Value::Map(inherit(entries, merged)))
    }
}

type Entries = Vec<(Box<str>, Node)>;

/// The mappings that the value of `<<` stands for.
fn mappings(value: Value) -> Option<Vec<Entries>> {
    let entries = |value| if let Value::Map(entries) = value { Some(entries) } else { None };
    match value {
        Value::List(items) => items.into_iter().map(|item| entries(item.value)).collect(),
        single => Some(vec![entries(single)?]),
    }
}

/// A mapping's own keys win over merged ones, and an earlier merge over a later one.
fn inherit(own: Entries, merged: Vec<Entries>) -> Entries {
    if merged.is_empty() {
        return own;
    }
    let mut owners = foldhash::HashMap::default();
    let mut all = Vec::new();
    for (rank, entries) in std::iter::once(own).chain(merged).enumerate() {
        let wins = |(key, _): &(Box<str>, Node)| *owners.entry(key.clone()).or_insert(rank) == rank;
        all.extend(entries.into_iter().filter(wins));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}
