use quickdash_ingest::{read_bytes, write_native_csv};
use quickdash_model::{Audit, Measurements};

use crate::harnesses::{EUROEVAL, EVALCHEMY, LIGHTEVAL, LM_EVAL, LM_EVAL_03};
use crate::{listing, read};

fn converted(results: &Measurements) -> String {
    let mut table = Vec::new();
    write_native_csv(results, &mut table).unwrap();
    String::from_utf8(table).unwrap()
}

#[test]
fn converting_loses_nothing_that_scoring_uses() {
    let sheet =
        "model;task;metric;value;n_samples;run;step;note\nm;t;acc;62,5%;1.000;r;7;\"a\nb\"\n";
    let files = [LM_EVAL, LM_EVAL_03, EVALCHEMY, LIGHTEVAL, EUROEVAL, crate::inspect::LOG, sheet];
    let before =
        files.map(|file| read("r", file)).into_iter().reduce(Measurements::followed_by).unwrap();
    let table = converted(&before);
    let after = read("all.csv", &table);
    let extras = |results: &Measurements| {
        let rows = results.models().iter().flat_map(|model| model.rows());
        let origin = |row| (results.origin(row).run.clone(), results.origin(row).step);
        rows.map(|row| (row.time, row.direction, row.samples, origin(row))).collect::<Vec<_>>()
    };
    assert_eq!(listing(&after), listing(&before));
    assert_eq!(extras(&after), extras(&before));
    assert_eq!(after.task_facts(), before.task_facts());
    assert_eq!(converted(&after), table);
}

#[test]
fn formulas_are_defused_and_read_back() {
    let before = read("a", "model,task,metric,value,=note\n=1+1,@t,-x,-0.5,+cmd\n");
    let table = converted(&before);
    assert!(
        table.ends_with("value,'=note\n'=1+1,'@t,'-x,none,unknown,unknown,unknown,-0.5,'+cmd\n"),
        "{table}"
    );
    assert_eq!(listing(&read("b", table)), listing(&before));
}

#[test]
fn results_without_their_cells_are_not_written_as_blanks() {
    let results = read_bytes("r", LM_EVAL.as_bytes(), Audit::Drop).unwrap();
    assert!(write_native_csv(&results, Vec::new()).is_err());
}
