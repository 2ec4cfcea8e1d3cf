//! A folder to run the command in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The small example with its configuration. A − B is −2.5.
pub const SMALL: &str = "examples/scores.csv --catalogue configs/examples/catalogue.yaml \
    --weights configs/examples/weights.yaml --eval-set configs/examples/eval-set.yaml";

/// The last checkpoint of each example run.
pub const FINALS: &str = "examples/runs --models '*@step32000'";

/// A temporary folder with copies of `examples/` and `configs/`.
pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for folder in ["examples", "configs"] {
            copy(&Path::new(ROOT).join(folder), &scratch.path(folder));
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `program`, to be run here without the caller's settings for colour and width.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    /// The command, with `args` split as a shell would.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_quickdash"));
        command.args(shlex::split(args).expect("the quotes are closed"));
        command
    }

    pub fn run(&self, args: &str) -> Run {
        self.command(args).output().unwrap().into()
    }

    /// The standard output of a run that must succeed.
    #[track_caller]
    pub fn out(&self, args: &str) -> String {
        let run = self.run(args);
        assert_eq!(run.status, 0, "quickdash {args}\n{}", run.err);
        run.out
    }

    #[track_caller]
    pub fn json(&self, args: &str) -> serde_json::Value {
        serde_json::from_str(&self.out(&format!("{args} --format json"))).unwrap()
    }

    /// The header and rows of a report as CSV, which must be rectangular.
    #[track_caller]
    pub fn csv(&self, args: &str) -> Vec<Vec<String>> {
        let text = self.out(&format!("{args} --format csv"));
        let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        reader.into_deserialize().map(Result::unwrap).collect()
    }

    /// The standard error of a run that must exit with `status` and give no result.
    #[track_caller]
    pub fn refusal(&self, status: i32, args: &str) -> String {
        let run = self.run(args);
        assert_eq!((run.status, &*run.out), (status, ""), "quickdash {args}\n{}", run.err);
        run.err
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("no signal ended it"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        } else if !entry.path().join("Cargo.toml").exists() {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    }
}

/// A simple table in which each (model, datasets) pair has an accuracy for each of its datasets.
pub fn table(models: &[(&str, &[&str])]) -> String {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["model", "dataset", "metric", "value", "n_shot", "n_samples"]).unwrap();
    for (index, (model, datasets)) in models.iter().enumerate() {
        for (offset, dataset) in datasets.iter().enumerate() {
            let value = format!("0.{}", 55 + (7 * index + 3 * offset) % 40);
            table.write_record([model, dataset, "acc", &value, "0", "1000"]).unwrap();
        }
    }
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}
