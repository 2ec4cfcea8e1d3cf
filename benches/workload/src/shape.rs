//! The layouts that a workload can take.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use rayon::prelude::*;

use crate::{
    checkpoint::Checkpoint,
    configs, lm_eval,
    suite::Suite,
    table::{Columns, Table},
};

/// How a workload's results are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Shape {
    /// One CSV a model, of 2,100 rows and about 575 KB
    Models,
    /// The same rows in a single CSV
    OneFile,
    /// One CSV a model, with results on 20 tasks
    SmallFiles,
    /// One CSV a model, on a catalogue of 5,000 tasks
    ManyTasks,
    /// Models that each lack different tasks and order their rows differently
    Ragged,
    /// One lm-evaluation-harness 0.4 JSON file a model, of about 100 KB
    LmEval,
    /// One trimmed export a model: 1,250 rows, 11 columns and five digits
    Pair,
}

/// Writes a workload of `count` models into `dir`.
///
/// # Errors
///
/// When a file cannot be written, or `dir` has a `results` folder already: its files would be read
/// along with the new ones.
pub fn generate(shape: Shape, count: usize, dir: &Path) -> io::Result<()> {
    let results = dir.join("results");
    fs::create_dir_all(dir)?;
    fs::create_dir(&results)?;
    let suite = match shape {
        Shape::LmEval => Suite::well_known(),
        Shape::ManyTasks => Suite::invented().grown_to(5_000),
        Shape::SmallFiles => Suite::invented().run_on_first(20),
        _ => Suite::invented(),
    };
    configs::write(&suite, dir)?;

    let table = match shape {
        Shape::Pair => Table::new(&suite, Columns::Trimmed).cut_to(1_250),
        Shape::ManyTasks => Table::new(&suite, Columns::Full),
        _ => Table::new(&suite, Columns::Full).cut_to(2_100),
    };
    let models: Vec<_> = (0..count).map(Checkpoint::new).collect();
    match shape {
        Shape::LmEval => models.par_iter().try_for_each(|m| lm_eval::write(&suite, m, &results)),
        Shape::OneFile => write_together(&table, &models, &results.join("all.csv")),
        _ => models.par_iter().try_for_each(|model| {
            let rows = if shape == Shape::Ragged { table.ragged(model) } else { table.rows(model) };
            let text = [table.header(), &rows].concat();
            fs::write(results.join(format!("{}.csv", model.file_stem())), text)
        }),
    }
}

fn write_together(table: &Table, models: &[Checkpoint], path: &Path) -> io::Result<()> {
    let mut file = File::create(path)?;
    file.write_all(table.header().as_bytes())?;
    for batch in models.chunks(32) {
        let texts: Vec<_> = batch.par_iter().map(|model| table.rows(model)).collect();
        texts.iter().try_for_each(|text| file.write_all(text.as_bytes()))?;
    }
    Ok(())
}
