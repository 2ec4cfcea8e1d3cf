//! Criterion benchmarks of the crate's API, each group beside the floor of its workload.
//!
//! ```sh
//! cargo bench --bench api -- models-100/rank
//! ```

mod stages;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use quickdash_workload::{Shape, floor, generate};

const WORKLOADS: [(&str, Shape, usize); 4] = [
    ("pair", Shape::Pair, 2),
    ("models-100", Shape::Models, 100),
    ("ragged-100", Shape::Ragged, 100),
    ("lm-eval-100", Shape::LmEval, 100),
];

fn main() -> std::io::Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for (name, shape, count) in WORKLOADS {
        let dir = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        generate(shape, count, dir.path())?;
        let results = dir.path().join("results");
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat);
        group
            .bench_function("floor", |bencher| bencher.iter(|| floor(&results).expect("readable")));
        stages::for_each_stage(dir.path(), |stage, call| {
            group.bench_function(stage, |bencher| bencher.iter(call));
        });
        group.finish();
    }
    criterion.final_summary();
    Ok(())
}
