//! Turns the measurements that count into a score and the tree that explains it.
//!
//! There are two kinds of plugin, both registered through [`inventory`]:
//!
//! - A [`WeightingMode`] says how one category's [`Units`] are grouped and weighted. It sees no
//!   values. [`Weighting`] does the rest for every mode, so contributions add up by construction.
//! - An [`AggregationMethod`] combines raw metrics into an aggregated metric.
//!
//! ```
//! use quickdash_score::{Category, Group, WeightingMode, find_mode, register_mode};
//!
//! struct EveryUnit;
//!
//! impl WeightingMode for EveryUnit {
//!     fn name(&self) -> &'static str {
//!         "every_unit"
//!     }
//!
//!     fn description(&self) -> &'static str {
//!         "An eval weighs as much as it has results"
//!     }
//!
//!     fn group(&self, category: &Category) -> Vec<Group> {
//!         let evals = category.units.by_eval();
//!         evals.map(|units| Group::eval(&units).weighing(units.len() as f64)).collect()
//!     }
//! }
//!
//! register_mode!(EveryUnit);
//!
//! assert!(find_mode("every_unit").is_ok());
//! assert!(find_mode("standrad").err().unwrap().to_string().contains("did you mean `standard`?"));
//! ```

mod builtin_modes;
mod group;
mod method;
mod mode;
mod registry;
mod removal;
mod tree;
mod units;
mod weighting;

pub use group::Group;
#[doc(hidden)]
pub use inventory;
pub use method::{AggregationMethod, Member, MethodPlugin, find_method, methods};
pub use mode::{Category, ModePlugin, WeightingMode, find_mode, modes};
pub use units::{Unit, Units};
pub use weighting::{CategoryWeight, Scores, Weighting};
