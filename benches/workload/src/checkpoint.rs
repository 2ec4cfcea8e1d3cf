//! Invented checkpoints, and the scores that they get.

use fastrand::Rng;

use crate::suite::{Eval, Task};

const STEPS_A_RUN: usize = 25;

/// The name of a workload's model number `index`, from 0: a run and a step.
pub fn model_name(index: usize) -> String {
    Checkpoint::new(index).name()
}

pub struct Checkpoint {
    pub index: usize,
    pub run: String,
    pub step: usize,
    /// How much of a task's headroom the model reaches. It grows along a run.
    skill: f64,
}

/// A proportion as a harness reports it.
pub struct Score {
    pub value: f64,
    pub stderr: f64,
}

impl Checkpoint {
    pub fn new(index: usize) -> Self {
        let (run, stage) = (index / STEPS_A_RUN, index % STEPS_A_RUN + 1);
        let recipe = 0.7 + 0.3 * Rng::with_seed(run as u64).f64();
        Self {
            index,
            run: format!("lumen-7b-mix{run:03}"),
            step: stage * 4_000,
            skill: recipe * (1.0 - 0.7 * (-(stage as f64) / 7.0).exp()),
        }
    }

    pub fn name(&self) -> String {
        format!("{}@step{}", self.run, self.step)
    }

    pub fn file_stem(&self) -> String {
        format!("{}_step{}", self.run, self.step)
    }

    pub fn rng(&self) -> Rng {
        Rng::with_seed(self.index as u64).fork()
    }

    /// Draws k correct answers out of the task's n.
    pub fn score(&self, eval: &Eval, task: &Task, rng: &mut Rng) -> Score {
        let n = f64::from(task.items);
        let expected = eval.floor + (1.0 - eval.floor) * task.ease * self.skill;
        let nearly_normal = 2.0 * (rng.f64() + rng.f64() + rng.f64() - 1.5);
        let correct = n * expected + nearly_normal * (n * expected * (1.0 - expected)).sqrt();
        let value = correct.round().clamp(0.0, n).abs() / n;
        Score { value, stderr: (value * (1.0 - value) / (n - 1.0)).sqrt() }
    }

    /// When the task at `position` finished, as ISO 8601 without a zone.
    pub fn time(&self, position: usize) -> String {
        let (month, day) = (self.index / 28 % 12 + 1, self.index % 28 + 1);
        let second = (position * 37 + self.index * 101) % 86_400;
        let micros = (position * 7_919 + self.index * 104_729) % 1_000_000;
        let (hour, minute, second) = (second / 3_600, second / 60 % 60, second % 60);
        format!("2026-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}.{micros:06}")
    }
}
