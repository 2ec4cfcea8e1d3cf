//! Input past a limit is refused in a few words, and no input panics.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quickdash_config::ConfigKind;

use super::*;

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = Profile::from_yaml("big.yaml", text).unwrap_err().to_string();
    assert!(error.starts_with("big.yaml") && error.contains(cause), "{error:.500}");
    assert!(error.len() < 2000);
}

#[test]
fn large_files_are_refused() {
    assert_refused(&"#".repeat(17 << 20), "may have 16 MB");
    assert_refused(&format!("[{}]", "a,".repeat(1_000_001)), "may hold 1000000 values");
}

#[test]
fn aliases_count_each_time_they_are_used() {
    let flood = |value: &str| format!("a: &a {value}\nb: [{}]", "*a,".repeat(1100));
    assert_refused(&flood(&format!("[{}]", "1,".repeat(1000))), "each use of an alias");
    assert_refused(&flood(&"x".repeat(40_000)), "each use of an alias");
    assert_refused(&flood(&format!("0.{}1", "0".repeat(40_000))), "each use of an alias");
    let doubling: String =
        (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    assert_refused(&format!("a0: &a0 x\n{doubling}"), "each use of an alias");
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "{a: ", "{\"a\":", "[\n", "[']', ", "[ # ]\n"] {
        assert_refused(&opening.repeat(200_000), "may nest 32 deep");
    }
    let after_shallow_lists = format!("[{}{}", "[],".repeat(2000), "[".repeat(200_000));
    assert_refused(&after_shallow_lists, "may nest 32 deep");
    assert_refused(&"- ".repeat(1000), "may nest 32 deep");
    assert_refused("a: &a [*a]", "may nest 32 deep");
}

#[test]
fn a_flood_of_problems_is_counted() {
    let keys: String = (0..500).map(|n| format!("key{n}: 1\n")).collect();
    let error = Profile::from_yaml("w.yaml", format!("{PROFILE}{keys}")).unwrap_err();
    assert!(error.to_string().ends_with("and 480 more problems"));
}

#[test]
fn regexes_share_one_budget() {
    let ignore = "  - {match: {regex: '[ab]{20000}'}, reason: Long.}\n";
    assert!(Catalogue::from_yaml("c.yaml", format!("{CATALOGUE}{ignore}")).is_ok());
    let error = Catalogue::from_yaml("c.yaml", format!("{CATALOGUE}{}", ignore.repeat(50)));
    assert!(error.unwrap_err().to_string().contains("regexes may take 64 MB"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_loads_or_is_named(
        text in prop::sample::select(vec![CATALOGUE, MANIFEST, EVAL_FILE, PROFILE, SET, METRICS]),
        place: prop::sample::Index,
        removed in 0..12_usize,
        inserted in "[\\[\\]{}:,&*!|>'\"#<~.a0é\t\n -]{0,3}",
    ) {
        let start = place.index(text.len());
        let damaged = [&text[..start], &inserted, text.get(start + removed..).unwrap_or("")].concat();
        if let Err(error) = ConfigKind::check("damaged.yaml", damaged) {
            prop_assert!(error.to_string().starts_with("damaged.yaml:"), "{}", error);
        }
    }
}
