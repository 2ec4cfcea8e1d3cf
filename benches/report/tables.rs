//! The report, in Markdown.

use crate::measure::Record;
use crate::runner::Timings;
use crate::targets::{Check, TARGETS, megabytes};

pub fn print_timings(Timings { workload, floor, jobs }: &Timings) {
    println!("\n## {workload}\n\nThe floor is {:.2} ms.\n", floor * 1e3);
    println!("| Interface | Job | ms | Floors | Peak MB | Output MB |");
    println!("|---|---|--:|--:|--:|--:|");
    for (interface, Record { job, seconds, bytes, peak }) in jobs {
        let peak = peak.map(|peak| format!("{:.0}", megabytes(peak))).unwrap_or_default();
        let output = bytes.map(|bytes| format!("{:.3}", megabytes(bytes))).unwrap_or_default();
        let (millis, floors) = (seconds * 1e3, seconds / floor);
        println!("| {interface} | `{job}` | {millis:.1} | {floors:.2} | {peak} | {output} |");
    }
}

pub fn print_targets(timed: &[Timings]) {
    println!("\n## Targets\n\n| Job | Measured | At most | Unit | Result |\n|---|--:|--:|---|---|");
    let mut unmeasured = Vec::new();
    for (job, limits) in TARGETS {
        for limit in *limits {
            if let Some(Check { measured, most, unit }) = limit.check(job, timed) {
                let result = if measured <= most { "met" } else { "**missed**" };
                println!("| `{job}` | {measured:.2} | {most} | {unit} | {result} |");
            } else {
                unmeasured.push(format!("`{job}`"));
            }
        }
    }
    unmeasured.dedup();
    print_list("Targets not measured", &unmeasured);
}

pub fn print_list<'a>(heading: &str, items: impl IntoIterator<Item = &'a String>) {
    let list: String = items.into_iter().map(|item| format!("\n- {item}")).collect();
    if !list.is_empty() {
        println!("\n## {heading}\n{list}");
    }
}
