//! The evals and tasks that a workload's models are run on.

use fastrand::Rng;

use crate::names::{self, CATEGORIES, ENGLISH, LEVELS};

pub struct Suite {
    pub evals: Vec<Eval>,
    /// How many of the evals, from the first, have results.
    run: usize,
}

/// How an eval divides into tasks. A number counts its languages.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Single,
    Languages(usize),
    /// In each language a summary, which counts, and 57 subjects, which do not.
    Subjects(usize),
    Components(usize),
    /// Into and out of English.
    Translation(usize),
}

/// How an eval's answers are marked.
#[derive(Clone, Copy)]
pub struct Marking {
    pub metric: &'static str,
    pub filter: &'static str,
    pub scale: f64,
    /// A metric and filter that the harness reports too, and that do not count.
    pub alternate: Option<(&'static str, &'static str)>,
}

const ACCURACY: Marking = Marking { metric: "acc", filter: "none", scale: 1.0, alternate: None };
const CHOICE: Marking =
    Marking { metric: "acc_norm", alternate: Some(("acc", "none")), ..ACCURACY };
const ANSWER: Marking = Marking {
    metric: "exact_match",
    filter: "flexible-extract",
    alternate: Some(("exact_match", "strict-match")),
    ..ACCURACY
};
const OVERLAP: Marking =
    Marking { metric: "chrf", scale: 100.0, alternate: Some(("bleu", "none")), ..ACCURACY };

pub struct Eval {
    pub name: String,
    pub category: &'static str,
    pub layout: Layout,
    pub marking: Marking,
    pub floor: f64,
    pub shots: usize,
    pub tasks: Vec<Task>,
}

pub struct Task {
    pub name: String,
    pub language: &'static str,
    /// The language that a translation starts from.
    pub source: Option<&'static str>,
    /// Whether a summary task stands for this one in the score.
    pub is_subject: bool,
    pub items: u32,
    /// The share of the headroom above chance that the best model reaches.
    pub ease: f64,
}

impl Suite {
    /// 57 evals of 1,589 tasks in nine categories.
    pub fn invented() -> Self {
        let layouts = [Layout::Single; 40]
            .into_iter()
            .chain([40, 40, 40, 40, 40, 40, 40, 40, 36, 32, 29].map(Layout::Languages))
            .chain([Layout::Subjects(1), Layout::Subjects(15)])
            .chain([Layout::Components(6); 2])
            .chain([Layout::Translation(39); 2]);
        Self::of(layouts.enumerate().map(|(number, layout)| Eval::invented(number, layout)))
    }

    /// Benchmarks under the names that lm-evaluation-harness gives them.
    pub fn well_known() -> Self {
        use Layout::{Languages, Single, Subjects};
        let evals = [
            ("arc_challenge", "reasoning", Single, CHOICE, 0.25),
            ("arc_easy", "knowledge", Single, CHOICE, 0.25),
            ("boolq", "reading", Single, ACCURACY, 0.5),
            ("commonsense_qa", "commonsense", Single, ACCURACY, 0.2),
            ("copa", "commonsense", Single, ACCURACY, 0.5),
            ("gsm8k", "math", Single, ANSWER, 0.0),
            ("hellaswag", "commonsense", Single, CHOICE, 0.25),
            ("openbookqa", "knowledge", Single, CHOICE, 0.25),
            ("piqa", "commonsense", Single, CHOICE, 0.5),
            ("sciq", "knowledge", Single, CHOICE, 0.25),
            ("winogrande", "commonsense", Single, ACCURACY, 0.5),
            ("belebele", "reading", Languages(6), CHOICE, 0.25),
            ("mmlu", "knowledge", Subjects(1), ACCURACY, 0.25),
        ];
        Self::of(evals.into_iter().zip(0..).map(
            |((name, category, layout, marking, floor), seed)| Eval {
                name: name.into(),
                category,
                layout,
                marking,
                floor,
                shots: 5,
                tasks: tasks(name, layout, seed),
            },
        ))
    }

    fn of(evals: impl Iterator<Item = Eval>) -> Self {
        let evals: Vec<_> = evals.collect();
        Self { run: evals.len(), evals }
    }

    /// Adds multilingual evals until there are `total` tasks.
    pub fn grown_to(self, total: usize) -> Self {
        let mut evals = self.evals;
        loop {
            let lacking = total.saturating_sub(evals.iter().map(|eval| eval.tasks.len()).sum());
            if lacking == 0 {
                return Self::of(evals.into_iter());
            }
            evals.push(Eval::invented(evals.len(), Layout::Languages(lacking)));
        }
    }

    pub fn run_on_first(self, run: usize) -> Self {
        Self { run, ..self }
    }

    /// The evals that have results.
    pub fn run(&self) -> &[Eval] {
        &self.evals[..self.run]
    }
}

impl Eval {
    fn invented(number: usize, layout: Layout) -> Self {
        let category = match layout {
            Layout::Translation(_) => "translation",
            Layout::Subjects(_) => "knowledge",
            Layout::Components(_) => "math",
            Layout::Single | Layout::Languages(_) => {
                let mut others = CATEGORIES.into_iter().filter(|&c| c != "translation").cycle();
                others.nth(number).expect("a cycle has no end")
            }
        };
        let (marking, floor) = match (layout, category) {
            (Layout::Translation(_), _) => (OVERLAP, 0.0),
            (Layout::Subjects(_), _) | (_, "language") => (ACCURACY, 0.25),
            (Layout::Components(_), _) => (Marking { alternate: None, ..ANSWER }, 0.0),
            (_, "code" | "math" | "instruction") => (ANSWER, 0.0),
            _ => (CHOICE, [0.25, 0.5, 0.2][number % 3]),
        };
        let name = names::invented(number);
        let tasks = tasks(&name, layout, number as u64);
        Self { name, category, layout, marking, floor, shots: [0, 5, 10][number % 3], tasks }
    }
}

fn tasks(eval: &str, layout: Layout, seed: u64) -> Vec<Task> {
    let mut rng = Rng::with_seed(seed).fork();
    let (items, ease) = (rng.u32(120..3_000), 0.3 + 0.6 * rng.f64());
    let mut tasks = Vec::new();
    let mut add = |name: String, language, source, is_subject| {
        let items = if is_subject { rng.u32(100..400) } else { items };
        let ease = ease * if language == ENGLISH { 1.0 } else { 0.6 + 0.35 * rng.f64() };
        tasks.push(Task { name, language, source, is_subject, items, ease });
    };
    match layout {
        Layout::Single => add(eval.into(), ENGLISH, None, false),
        Layout::Languages(count) => {
            for language in names::languages().take(count) {
                add(format!("{eval}_{language}"), language, None, false);
            }
        }
        Layout::Subjects(count) => {
            for language in names::languages().take(count) {
                let summary = if count == 1 { eval.into() } else { format!("{eval}_{language}") };
                add(summary.clone(), language, None, false);
                for subject in names::subjects() {
                    add(format!("{summary}_{subject}"), language, None, true);
                }
            }
        }
        Layout::Components(count) => {
            for language in names::languages().take(count) {
                for (level, _) in LEVELS {
                    add(format!("{eval}_{language}_{level}"), language, None, false);
                }
            }
        }
        Layout::Translation(count) => {
            for other in names::languages().skip(1).take(count) {
                for (source, target) in [(other, ENGLISH), (ENGLISH, other)] {
                    add(format!("{eval}:{source}-{target}"), target, Some(source), false);
                }
            }
        }
    }
    tasks
}
