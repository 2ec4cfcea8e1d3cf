//! The ways in and out that all four kinds of config share.

use quickdash_model::Error;
use serde::{Serialize, Serializer};

use crate::document::{Document, yaml};
use crate::{AggregatedMetrics, Catalogue, ConfigKind, EvalSet, Profile};

macro_rules! formats {
    ($($config:ident),*) => {$(
        impl $config {
            /// Reads YAML, or JSON, which is YAML too. Errors call it `file`.
            ///
            /// # Errors
            /// Everything that is wrong with it, with lines.
            pub fn from_yaml(file: &str, bytes: impl AsRef<[u8]>) -> Result<Self, Error> {
                Self::read(&Document::from_yaml(file, bytes.as_ref())?)
            }

            /// Reads values that are already in memory. Errors call them `label`.
            ///
            /// # Errors
            /// Everything that is wrong with them, with the path to each key.
            pub fn from_json(label: &str, json: &serde_json::Value) -> Result<Self, Error> {
                Self::read(&Document::from_json(label, json)?)
            }

            /// One complete file that loads to the same rules.
            pub fn to_yaml(&self) -> String {
                yaml::write(self)
            }

            pub(crate) fn read(document: &Document) -> Result<Self, Error> {
                ConfigKind::$config.read(document, Self::from_document)
            }
        }

        impl Serialize for $config {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.raw().serialize(serializer)
            }
        }
    )*};
}

formats!(Catalogue, Profile, EvalSet, AggregatedMetrics);
