//! The shipped preset, on invented results that can be checked on paper.

use quickdash_engine::{Analysis, Config, ConfigParts};

use crate::{analyze, results};

fn leaderboard(math_items: u32) -> Analysis {
    let preset = Some("open-llm-leaderboard-v2".to_owned());
    let config = Config::new(ConfigParts { preset, ..ConfigParts::default() }).unwrap();
    let lines = format!(
        "m leaderboard acc 0.9 group
         m leaderboard_bbh acc_norm 0.9 group
         m leaderboard_bbh_snarks acc_norm 0.4
         m leaderboard_bbh_temporal_sequences acc_norm 0.625
         m leaderboard_gpqa_diamond acc_norm 0.1 n=100
         m leaderboard_gpqa_main acc_norm 0.5 n=300
         m leaderboard_ifeval prompt_level_strict_acc 0.2
         m leaderboard_ifeval inst_level_strict_acc 0.4
         m leaderboard_ifeval inst_level_loose_acc 0.9
         m leaderboard_math_hard exact_match 0.9 group
         m leaderboard_math_algebra_hard exact_match 0.4 n=331
         m leaderboard_math_geometry_hard exact_match 0 n={math_items}
         m leaderboard_mmlu_pro acc 0.55
         m leaderboard_musr_object_placements acc_norm 0.6"
    );
    analyze(results(&lines), &config)
}

#[test]
fn each_category_follows_its_rule() {
    let analysis = leaderboard(993);
    let model = &analysis.models[0];
    let scores: Vec<String> =
        model.categories.iter().map(|c| format!("{} {:.3}", c.name, c.score)).collect();
    assert_eq!(
        scores.join(", "),
        "BBH 25.000, GPQA 20.000, IFEval 30.000, MATH Lvl 5 10.000, MMLU-PRO 50.000, MUSR 50.000"
    );
    assert!((model.score.unwrap() - 185.0 / 6.0).abs() < 1e-9);
    assert!(analysis.diagnostics.is_empty());
}

#[test]
fn the_larger_math_set_is_a_warning() {
    let codes: Vec<&str> = leaderboard(4669).diagnostics.iter().map(|d| d.code.name()).collect();
    assert_eq!(codes, ["unexpected_sample_count"]);
}
