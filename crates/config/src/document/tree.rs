//! Builds a tree from any serde source, within the limits, with `<<` merges applied.

use std::cell::Cell;
use std::fmt;

use quickdash_model::text::quoted;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::yaml::Lines;
use crate::limits;

const MERGE_KEY: &str = "<<";

#[derive(Debug)]
pub struct Node {
    /// For a value in a mapping, the line of its key.
    pub line: Option<u32>,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    List(Vec<Node>),
    /// Sorted by key. A repeated key is kept, to be reported with the other problems.
    Map(Vec<(Box<str>, Node)>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("no value"),
            Self::Bool(value) => write!(f, "`{value}`"),
            Self::Number(value) if value.abs() < 1e15 => write!(f, "`{value}`"),
            Self::Number(value) => write!(f, "`{value:e}`"),
            Self::Text(text) => write!(f, "the text {}", quoted(text)),
            Self::List(_) => f.write_str("a list"),
            Self::Map(_) => f.write_str("a mapping"),
        }
    }
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        let (found, node) = entries.get(entries.partition_point(|(other, _)| **other < *key))?;
        (**found == *key).then_some(node)
    }

    pub fn path_to(&self, target: &Self) -> Option<String> {
        const LONGEST_KEY: usize = 60;
        if std::ptr::eq(self, target) {
            return Some(String::new());
        }
        match &self.value {
            Value::List(items) => items.iter().enumerate().find_map(|(index, item)| {
                item.path_to(target).map(|rest| format!("[{index}]{rest}"))
            }),
            Value::Map(entries) => entries.iter().find_map(|(key, node)| {
                node.path_to(target).map(|rest| format!(".{key:.LONGEST_KEY$}{rest}"))
            }),
            _ => None,
        }
    }
}

/// Reads all of `source`. Text that it lends out of `lines` gets its line.
pub fn build<'de, D: Deserializer<'de>>(
    source: D,
    lines: Option<&Lines>,
) -> Result<Node, D::Error> {
    Builder { lines, spent: &Spent::default(), depth: 0 }.deserialize(source)
}

#[derive(Default)]
struct Spent {
    nodes: Cell<usize>,
    text: Cell<usize>,
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    lines: Option<&'a Lines<'a>>,
    spent: &'a Spent,
    depth: usize,
}

impl Builder<'_> {
    fn node<E: de::Error>(self, line: Option<u32>, value: Value) -> Result<Node, E> {
        let Spent { nodes, text } = self.spent;
        nodes.set(nodes.get() + 1);
        if let Value::Text(own) = &value {
            text.set(text.get() + own.len());
        }
        if nodes.get() > limits::NODES || text.get() > limits::TEXT_BYTES {
            return Err(E::custom(format_args!(
                "a config may hold {} values and {} MB of text, counting each use of an alias",
                limits::NODES,
                limits::TEXT_BYTES >> 20
            )));
        }
        Ok(Node { line, value })
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == limits::DEPTH {
            return Err(E::custom(too_deep()));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

pub fn too_deep() -> String {
    format!("lists and mappings may nest {} levels deep", limits::DEPTH)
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

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        self.node(None, Value::Number(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.node(self.lines.and_then(|lines| lines.of(text)), Value::Text(text.into()))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Node, A::Error> {
        Err(de::Error::custom("`!` starts a YAML tag; put text that starts with it in quotes"))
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
                merge(node.value, &mut merged)?;
            } else {
                entries.push((key, Node { line: line.or(node.line), ..node }));
            }
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        self.node(first_line, Value::Map(inherit(entries, merged)))
    }
}

type Entries = Vec<(Box<str>, Node)>;

fn merge<E: de::Error>(value: Value, merged: &mut Vec<Entries>) -> Result<(), E> {
    match value {
        Value::Map(entries) => merged.push(entries),
        Value::List(items) => items.into_iter().try_for_each(|item| merge(item.value, merged))?,
        other => return Err(E::custom(format_args!("`<<` merges mappings, but found {other}"))),
    }
    Ok(())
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
