use std::io::{Cursor, Write};

use quickdash_ingest::limits::ZIP_ENTRY_BYTES;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{listing, notices, read, refusal};

pub(crate) const LOG: &str = r#"{
  "version": 2,
  "status": "success",
  "eval": {
    "run_id": "r", "created": "2025-01-01T01:00:00+01:00", "task": "quiz", "dataset": {"samples": 100},
    "model": "api/org/m", "model_args": {"api_key": "hunter2"}, "revision": {"commit": "abc"},
    "config": {"limit": 10, "epochs": 2}
  },
  "results": {"total_samples": 20, "completed_samples": 20, "scores": [
    {"name": "match", "metrics": {"accuracy": {"value": 0.75}, "stderr": {"value": 0.1}, "std": {"value": 0.3}}},
    {"name": "judge", "reducer": "mean", "scored_samples": 9, "metrics": {"mean": {"value": 0.5}}},
    {"name": "judge", "reducer": "max", "scored_samples": 9, "metrics": {"mean": {"value": 1}}}
  ]},
  "samples": []
}"#;

const ROWS: [&str; 4] = [
    "api/org/m quiz accuracy,match unknown-shot inspect/api 0.75±0.1 n=10",
    "api/org/m quiz std,match unknown-shot inspect/api 0.3 n=10",
    "api/org/m quiz mean,judge/mean unknown-shot inspect/api 0.5 n=9",
    "api/org/m quiz mean,judge/max unknown-shot inspect/api 1 n=9",
];

pub(crate) fn archive(method: CompressionMethod, entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        writer.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// An archive of one zstd entry. The zip crate cannot write one without C, so a stored one is relabelled.
fn zstd_archive(frame: &[u8], checksum: u32) -> Vec<u8> {
    let mut bytes = archive(CompressionMethod::Stored, &[("header.json", frame)]);
    let directory = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    for method in [8, directory + 10] {
        bytes[method] = 93;
        bytes[method + 6..method + 10].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes
}

#[test]
fn samples_count_items_and_not_epochs() {
    let results = read("log.json", LOG);
    assert_eq!(listing(&results), ROWS);
    assert_eq!(notices(&results), ["limited_run api/org/m quiz"]);
    assert_eq!(results.models()[0].rows()[0].time.unwrap().unix(), 1_735_689_600);
}

#[test]
fn an_archive_may_use_deflate_or_zstd() {
    let entries = [("_journal/start.json", &b"{}"[..]), ("header.json", LOG.as_bytes())];
    assert_eq!(listing(&read("a.eval", archive(CompressionMethod::Deflated, &entries))), ROWS);
    let frame = compress_to_vec(LOG.as_bytes(), CompressionLevel::Fastest);
    assert_eq!(
        listing(&read("a.eval", zstd_archive(&frame, crc32fast::hash(LOG.as_bytes())))),
        ROWS
    );
    assert!(refusal("a.eval", zstd_archive(&frame, 1)).contains("wrong checksum"));
}

#[test]
fn an_unfinished_run_is_left_out_with_the_reason() {
    assert!(refusal("a", LOG.replace("success", "cancelled")).contains("[failed_run] api/org/m"));
    let start = br#"{"version": 2, "eval": {"run_id": "r", "task": "quiz", "model": "api/m"}}"#;
    let running = archive(CompressionMethod::Deflated, &[("_journal/start.json", start)]);
    assert!(refusal("a", running).contains("status `started`"));
}

#[test]
fn a_large_log_needs_only_its_header_and_its_end() {
    // Samples that are not JSON show that they go unread.
    let log = LOG.replace("[]", &format!("[\"{}\", ?]", "x".repeat(5 << 20)));
    assert_eq!(listing(&read("log.json", &log)), ROWS);
    assert!(
        refusal("log.json", &log[..log.len() - 2]).starts_with("log.json: the JSON is cut off")
    );
}

#[test]
fn a_zip_bomb_is_refused() {
    const BLOCK: usize = 128 << 10;
    let mut frame = vec![0x28, 0xb5, 0x2f, 0xfd, 0, 0x38];
    // Each block repeats one byte.
    frame.extend([0x02, 0x00, 0x10, b' '].repeat(100 * ZIP_ENTRY_BYTES / BLOCK));
    assert!(refusal("a.eval", zstd_archive(&frame, 0)).ends_with("unpacks to over 64 MiB"));
}
