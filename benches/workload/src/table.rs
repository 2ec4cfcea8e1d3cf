//! Results as the native CSV. No cell needs quoting.

use std::fmt::Write;

use crate::{
    checkpoint::{Checkpoint, Score},
    suite::{Eval, Layout, Suite, Task},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Columns {
    /// All that a cluster's export has, at full precision.
    Full,
    /// Without times, jobs and paths, and rounded to five digits.
    Trimmed,
}

/// The rows that every model has.
pub struct Table<'a> {
    lines: Vec<Line<'a>>,
    columns: Columns,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    eval: &'a Eval,
    task: &'a Task,
    /// The task's place in the suite.
    position: usize,
    metric: &'a str,
    filter: &'a str,
}

impl<'a> Table<'a> {
    pub fn new(suite: &'a Suite, columns: Columns) -> Self {
        let tasks = suite.run().iter().flat_map(|eval| eval.tasks.iter().map(move |t| (eval, t)));
        let lines =
            tasks.enumerate().flat_map(|(position, (eval, task))| {
                let counted = (eval.marking.metric, eval.marking.filter);
                [counted]
                    .into_iter()
                    .chain(eval.marking.alternate)
                    .map(move |(metric, filter)| Line { eval, task, position, metric, filter })
            });
        Self { lines: lines.collect(), columns }
    }

    /// Leaves out per-subject rows, from the last, until `count` rows remain.
    pub fn cut_to(mut self, count: usize) -> Self {
        while self.lines.len() > count
            && let Some(last) = self.lines.iter().rposition(|line| line.task.is_subject)
        {
            self.lines.remove(last);
        }
        self
    }

    pub fn header(&self) -> &'static str {
        match self.columns {
            Columns::Full => {
                "checkpoint,task,n_shot,harness,backend,is_group,metric,filter,value,stderr,\
                 n_samples,result_time,job_id,source_file\n"
            }
            Columns::Trimmed => {
                "checkpoint,task,n_shot,harness,backend,is_group,metric,filter,value,stderr,\
                 n_samples\n"
            }
        }
    }

    pub fn rows(&self, model: &Checkpoint) -> String {
        self.text(model, &self.lines)
    }

    /// The rows in an order of the model's own, without a twentieth of its tasks. The gaps all
    /// fall in a third of the multilingual tasks, so any number of models share the rest.
    pub fn ragged(&self, model: &Checkpoint) -> String {
        let mut rng = model.rng().fork();
        let mut lines = Vec::new();
        for task in self.lines.chunk_by(|a, b| a.position == b.position) {
            let may_lack = task[0].eval.layout != Layout::Single && task[0].position % 3 == 0;
            if !(may_lack && rng.f64() < 0.15) {
                lines.extend_from_slice(task);
            }
        }
        rng.shuffle(&mut lines);
        self.text(model, &lines)
    }

    fn text(&self, model: &Checkpoint, lines: &[Line]) -> String {
        let (name, mut rng) = (model.name(), model.rng());
        let mut text = String::new();
        for line in lines {
            let score = model.score(line.eval, line.task, &mut rng);
            self.write_row(&mut text, &name, model, line, &score).expect("a String takes any text");
        }
        text
    }

    fn write_row(
        &self,
        out: &mut String,
        name: &str,
        model: &Checkpoint,
        &Line { eval, task, position, metric, filter }: &Line,
        score: &Score,
    ) -> std::fmt::Result {
        let is_summary = matches!(eval.layout, Layout::Subjects(_)) && !task.is_subject;
        let is_group = if is_summary { "True" } else { "" };
        let (value, stderr) = (score.value * eval.marking.scale, score.stderr * eval.marking.scale);
        let (shots, items) = (eval.shots, task.items);
        write!(out, "{name},{},{shots},lm-eval,vllm,{is_group},{metric},{filter},", task.name)?;
        if self.columns == Columns::Trimmed {
            return writeln!(out, "{value:.5},{stderr:.5},{items}");
        }
        let (time, job) = (model.time(position), 4_100_000 + model.index * 400 + position / 16);
        writeln!(
            out,
            "{value:?},{stderr:?},{items},{time},{job},\
             /scratch/project_4620/suite/evals/{}/iter_{:07}/{}/results_{}.json",
            model.run,
            model.step,
            eval.name,
            time.replace(':', "-"),
        )
    }
}
