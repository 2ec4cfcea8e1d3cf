//! The aggregation methods that ship with Quickdash.

use super::{AggregationMethod, Member};
use crate::register_method;

struct Builtin {
    name: &'static str,
    description: &'static str,
    uses_weights: bool,
    combine: fn(&[Member]) -> Option<f64>,
}

impl AggregationMethod for Builtin {
    fn name(&self) -> &'static str {
        self.name
    }

    fn description(&self) -> &'static str {
        self.description
    }

    fn uses_weights(&self) -> bool {
        self.uses_weights
    }

    fn combine(&self, members: &[Member]) -> Option<f64> {
        let value = (self.combine)(members).filter(|value| value.is_finite())?;
        // Rounding must not take the mean of equal values past them.
        Some(value.clamp(minimum(members)?, values(members).reduce(f64::max)?))
    }
}

register_method!(Builtin {
    name: "average",
    description: "The plain mean of the listed (dataset, metric) pairs",
    uses_weights: false,
    combine: |members| mean(values(members)),
});

register_method!(Builtin {
    name: "weighted_average",
    description: "The mean in which each pair counts by its entry's `weight`",
    uses_weights: true,
    combine: weighted_average,
});

register_method!(Builtin {
    name: "median",
    description: "The middle value, or the mean of the middle two",
    uses_weights: false,
    combine: median,
});

register_method!(Builtin {
    name: "geometric_mean",
    description: "The nth root of the product: 0 if any value is 0, and none if any is negative",
    uses_weights: false,
    combine: |members| mean_through(members, f64::ln, f64::exp),
});

register_method!(Builtin {
    name: "harmonic_mean",
    description: "The inverse of the mean inverse: 0 if any value is 0, and none if any is negative",
    uses_weights: false,
    combine: |members| mean_through(members, f64::recip, f64::recip),
});

register_method!(Builtin {
    name: "minimum",
    description: "The smallest value",
    uses_weights: false,
    combine: minimum,
});

fn values(members: &[Member]) -> impl ExactSizeIterator<Item = f64> {
    members.iter().map(|member| member.value)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}

fn minimum(members: &[Member]) -> Option<f64> {
    values(members).reduce(f64::min)
}

fn weighted_average(members: &[Member]) -> Option<f64> {
    let total: f64 = members.iter().map(|member| member.weight).sum();
    let sum: f64 = members.iter().map(|member| member.weight * member.value).sum();
    (total > 0.0 && total.is_finite()).then(|| sum / total)
}

fn median(members: &[Member]) -> Option<f64> {
    let mut sorted: Vec<f64> = values(members).collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let upper = *sorted.get(sorted.len() / 2)?;
    Some(sorted[(sorted.len() - 1) / 2].midpoint(upper))
}

/// The mean of positive values after a change of scale. Both such means fall to 0 as a value does.
fn mean_through(members: &[Member], there: fn(f64) -> f64, back: fn(f64) -> f64) -> Option<f64> {
    match minimum(members)? {
        0.0 => Some(0.0),
        ..0.0 => None,
        _ => mean(values(members).map(there)).map(back),
    }
}

#[cfg(test)]
mod tests {
    use crate::{Member, find_method, methods};

    fn combine(method: &str, values: &[f64]) -> Option<f64> {
        let weighed = values.iter().zip([1.0, 1.0, 2.0, 4.0]);
        let members: Vec<_> = weighed.map(|(&value, weight)| Member { value, weight }).collect();
        find_method(method).unwrap().combine(&members)
    }

    #[test]
    fn each_method_on_one_four_and_sixteen() {
        for (method, expected) in [
            ("average", 7.0),
            ("weighted_average", 9.25),
            ("median", 4.0),
            ("geometric_mean", 4.0),
            ("harmonic_mean", 16.0 / 7.0),
            ("minimum", 1.0),
        ] {
            let found = combine(method, &[4.0, 1.0, 16.0]).unwrap();
            assert!((found - expected).abs() < 1e-12, "{method}: {found}");
        }
        assert_eq!(combine("median", &[9.0, 1.0, 2.0, 3.0]), Some(2.5));
    }

    #[test]
    fn means_of_positive_values_refuse_a_negative_one() {
        for method in ["geometric_mean", "harmonic_mean"] {
            assert_eq!(combine(method, &[0.0, 5.0]), Some(0.0));
            assert_eq!(combine(method, &[0.0, -5.0]), None);
            assert_eq!(combine(method, &[-2.0, -8.0]), None);
        }
    }

    #[test]
    fn nothing_combines_to_nothing() {
        for method in methods().unwrap() {
            assert_eq!(method.combine(&[]), None, "{}", method.name());
        }
        let weightless = [Member { value: 1.0, weight: 0.0 }];
        assert_eq!(find_method("weighted_average").unwrap().combine(&weightless), None);
        assert_eq!(combine("average", &[f64::MAX, f64::MAX]), None);
    }
}
