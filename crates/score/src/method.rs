//! The aggregation-method plugin and its registry.

mod builtin;

use quickdash_model::Problem;

use crate::registry;

/// One model's value for one (dataset, metric) of an aggregated metric.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Member {
    /// The value as recorded. Finite.
    pub value: f64,
    /// Its entry's `weight`, or 1. Finite and not negative.
    pub weight: f64,
}

/// A way to combine raw metrics into an aggregated metric.
pub trait AggregationMethod: Sync {
    /// The name that a metrics file gives as `method`.
    fn name(&self) -> &'static str;

    /// One line for `quickdash methods`. It should name any values that the method cannot take.
    fn description(&self) -> &'static str;

    /// Whether [`Member::weight`] counts. Weights given to a method that ignores them get a warning.
    fn uses_weights(&self) -> bool {
        false
    }

    /// The aggregated value of one model, which has every member. `None` if the method is not
    /// defined for these values; the report then has null and a warning.
    fn combine(&self, members: &[Member]) -> Option<f64>;
}

/// A registered method. [`register_method!`](crate::register_method) makes one.
pub struct MethodPlugin(pub &'static dyn AggregationMethod);

inventory::collect!(MethodPlugin);

/// Registers an [`AggregationMethod`] with every program that links this crate.
#[macro_export]
macro_rules! register_method {
    ($method:expr) => {
        $crate::inventory::submit! { $crate::MethodPlugin(&$method) }
    };
}

const KIND: &str = "aggregation method";

fn registered() -> impl Iterator<Item = &'static dyn AggregationMethod> {
    inventory::iter::<MethodPlugin>.into_iter().map(|plugin| plugin.0)
}

/// Every registered method, sorted by name.
///
/// # Errors
/// If two have one name.
pub fn methods() -> Result<Vec<&'static dyn AggregationMethod>, Problem> {
    registry::sorted(KIND, registered(), AggregationMethod::name)
}

/// The method called `name`.
///
/// # Errors
/// If there is none, or two methods have one name.
pub fn find_method(name: &str) -> Result<&'static dyn AggregationMethod, Problem> {
    registry::find(KIND, registered(), AggregationMethod::name, name)
}
