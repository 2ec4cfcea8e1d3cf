//! Keeps checkpoints apart that share a name and differ only in their `step` column.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Builder, Part};
use crate::cells::Cells;
use crate::{ModelResults, Origin, Row, WHOLE_REPORT};

impl Builder {
    /// A model that has one measurement at several steps is a run, and its rows are no repeats.
    /// Each step becomes a model of its own: `NAME@stepN`, or `NAME/RUN@stepN` among several runs.
    pub(super) fn split_by_step(&mut self) {
        let Part { origins, models, notices } = &mut self.part;
        if origins.iter().all(|origin| origin.step.is_none()) {
            return;
        }
        let origin_of = |row: &Row| &origins[row.origin.index()];
        let runs = models.extract_if(.., |_, model| is_run(model, |row| origin_of(row).step));
        let runs: BTreeMap<_, _> = runs.collect();
        for notice in notices.iter_mut().filter(|notice| runs.contains_key(&notice.model)) {
            // It may be about any of the checkpoints, so every report has to show it.
            notice.model = WHOLE_REPORT.into();
        }
        let checkpoints: Vec<_> =
            runs.values().flat_map(|run| checkpoints(run, origin_of)).collect();
        checkpoints.into_iter().for_each(|checkpoint| self.add_model(checkpoint));
    }
}

fn is_run(model: &ModelResults, step_of: impl Fn(&Row) -> Option<u64>) -> bool {
    let mut stepped = model.rows.iter().filter_map(|row| Some((row.key, step_of(row)?)));
    let first = stepped.clone().next().map(|(_, step)| step);
    let mut seen = HashMap::default();
    stepped.clone().any(|(_, step)| Some(step) != first)
        && stepped.any(|(key, step)| *seen.entry(key).or_insert(step) != step)
}

fn checkpoints<'a>(
    run: &ModelResults,
    origin_of: impl Fn(&Row) -> &'a Origin,
) -> Vec<ModelResults> {
    let has_several_runs =
        run.rows.windows(2).any(|rows| origin_of(&rows[0]).run != origin_of(&rows[1]).run);
    let name = |(label, step): &(Option<&str>, Option<u64>)| {
        let label = label.map(|label| format!("/{label}")).unwrap_or_default();
        let step = step.map(|step| format!("@step{step}")).unwrap_or_default();
        format!("{}{label}{step}", run.name).into()
    };
    let mut by_step = BTreeMap::new();
    for (index, row) in run.rows.iter().enumerate() {
        let origin = origin_of(row);
        let place = (origin.run.as_deref().filter(|_| has_several_runs), origin.step);
        let checkpoint = by_step.entry(place).or_insert_with_key(|place| ModelResults {
            name: name(place),
            rows: Vec::new(),
            cells: Cells::default(),
        });
        let mut cells = run.cells.get(index).peekable();
        if cells.peek().is_some() {
            checkpoint.cells.push(checkpoint.rows.len(), cells);
        }
        checkpoint.rows.push(*row);
    }
    by_step.into_values().collect()
}

#[cfg(test)]
mod tests {
    use crate::{Audit, Builder, KeyParts, Origin, Row, Shots};

    fn names(rows: &[(&str, u64)]) -> Vec<String> {
        let mut builder = Builder::new(Audit::Drop);
        for &(task, step) in rows {
            let origin = builder.origin(Origin { step: Some(step), ..Origin::new("table") });
            let (metric, filter, harness, backend) = ("acc", "", "h", "b");
            let key = builder.key(KeyParts {
                task,
                metric,
                filter,
                shots: Shots::Unknown,
                harness,
                backend,
            });
            let model = builder.model("lm");
            builder.push(model, Row::new(key, origin, 0.5), []);
        }
        builder
            .finish()
            .models()
            .iter()
            .map(|model| format!("{} {}", model.name(), model.rows().len()))
            .collect()
    }

    #[test]
    fn one_task_at_two_steps_is_two_checkpoints() {
        assert_eq!(names(&[("x", 1), ("y", 1), ("x", 2)]), ["lm@step1 2", "lm@step2 1"]);
    }

    #[test]
    fn a_model_is_left_whole_unless_a_measurement_recurs_at_another_step() {
        assert_eq!(names(&[("x", 1), ("y", 2)]), ["lm 2"]);
        assert_eq!(names(&[("x", 1), ("x", 1)]), ["lm 2"]);
    }
}
