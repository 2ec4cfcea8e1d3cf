//! The values of a document, with their lines.

use std::fmt;

use quickdash_model::text::quoted;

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
        // Among a few keys a scan is faster, as it mostly compares only lengths.
        const FEW: usize = 16;
        let Value::Map(entries) = &self.value else { return None };
        let skipped =
            if entries.len() > FEW { entries.partition_point(|entry| *entry.0 < *key) } else { 0 };
        entries[skipped..].iter().take(FEW).find(|entry| *entry.0 == *key).map(|entry| &entry.1)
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
