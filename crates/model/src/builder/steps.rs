//! Keeps checkpoints apart that share a name and differ only in their `step` column.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Builder;
use crate::cells::Cells;
use crate::{ModelResults, Row};

impl Builder {
    /// A model that has one measurement at several steps is a run, and its rows are no repeats.
    /// Each step becomes a model of its own, `NAME@stepN`.
    pub(super) fn split_by_step(&mut self) {
        let steps: Vec<Option<u64>> = self.part.origins.iter().map(|origin| origin.step).collect();
        if steps.iter().all(Option::is_none) {
            return;
        }
        let step_of = |row: &Row| steps[row.origin.index()];
        let runs = self.part.models.extract_if(.., |_, model| is_run(model, step_of));
        let checkpoints: Vec<_> = runs.flat_map(|(_, run)| checkpoints(&run, step_of)).collect();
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

fn checkpoints(run: &ModelResults, step_of: impl Fn(&Row) -> Option<u64>) -> Vec<ModelResults> {
    let mut by_step = BTreeMap::new();
    for (index, row) in run.rows.iter().enumerate() {
        let checkpoint = by_step.entry(step_of(row)).or_insert_with_key(|step| ModelResults {
            name: step.map_or(run.name.clone(), |step| format!("{}@step{step}", run.name).into()),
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
