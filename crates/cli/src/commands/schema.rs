//! `quickdash schema`.

use clap::{Args, ValueEnum};
use quickdash_config::{ConfigKind, schema};
use serde_json::Value;

use crate::console::Console;
use crate::failure::Outcome;

const EXAMPLES: &str = "\
Example:
  quickdash schema weights > weights.schema.json

For an editor to use it, start weights.yaml with:
  # yaml-language-server: $schema=weights.schema.json";

/// Print the JSON Schema of a config file, for editors
#[derive(Args, Debug)]
#[command(after_help = EXAMPLES)]
pub(super) struct Schema {
    /// The kind of file [default: all, in one object by these names]
    kind: Option<Kind>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Kind {
    Catalogue,
    Manifest,
    Eval,
    Weights,
    EvalSet,
    Metrics,
}

impl Kind {
    fn schema(self) -> Value {
        schema(match self {
            Self::Catalogue => ConfigKind::Catalogue,
            Self::Manifest => ConfigKind::Manifest,
            Self::Eval => ConfigKind::EvalFile,
            Self::Weights => ConfigKind::Profile,
            Self::EvalSet => ConfigKind::EvalSet,
            Self::Metrics => ConfigKind::AggregatedMetrics,
        })
    }
}

impl Schema {
    pub(super) fn run(&self, console: &Console) -> Outcome {
        let named =
            |kind: &Kind| Some((kind.to_possible_value()?.get_name().to_owned(), kind.schema()));
        let all = || Kind::value_variants().iter().filter_map(named).collect();
        let schema: Value = self.kind.map_or_else(all, Kind::schema);
        console.print(|out| writeln!(out, "{schema:#}"))
    }
}
