//! Two plugins, written against Quickdash's public API alone: a weighting mode and an aggregation
//! method. `src/main.rs` turns them into a full `quickdash` command.

use quickdash_score::{
    AggregationMethod, Category, Group, Member, Units, WeightingMode, register_method,
    register_mode,
};

struct EqualLanguages;
register_mode!(EqualLanguages);

impl WeightingMode for EqualLanguages {
    fn name(&self) -> &'static str {
        "equal_languages"
    }

    fn description(&self) -> &'static str {
        "Every language weighs equally; within a language, so does every eval"
    }

    fn group(&self, category: &Category) -> Vec<Group> {
        let language = |(code, units): (&str, Units)| {
            Group::languages(code, units.by_eval().map(|units| Group::eval(&units)))
        };
        category.units.by(|unit| unit.language_code().unwrap_or("Unknown")).map(language).collect()
    }
}

struct TrimmedMean;
register_method!(TrimmedMean);

impl AggregationMethod for TrimmedMean {
    fn name(&self) -> &'static str {
        "trimmed_mean"
    }

    fn description(&self) -> &'static str {
        "The mean without the highest and the lowest value, where there are at least three"
    }

    fn combine(&self, members: &[Member]) -> Option<f64> {
        let mut values: Vec<f64> = members.iter().map(|member| member.value).collect();
        values.sort_by(f64::total_cmp);
        let kept = match &values[..] {
            [_, middle @ .., _] if !middle.is_empty() => middle,
            all => all,
        };
        Some(kept.iter().sum::<f64>() / kept.len() as f64)
    }
}
