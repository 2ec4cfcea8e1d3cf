//! The word lists that task names are made from.

pub const CATEGORIES: [&str; 9] = [
    "code",
    "math",
    "reasoning",
    "knowledge",
    "commonsense",
    "reading",
    "translation",
    "language",
    "instruction",
];

pub const ENGLISH: &str = "eng_Latn";

/// Forty language codes, English first.
pub fn languages() -> impl Iterator<Item = &'static str> {
    "eng_Latn deu_Latn fra_Latn spa_Latn ita_Latn por_Latn nld_Latn pol_Latn ces_Latn swe_Latn
     fin_Latn ell_Grek ukr_Cyrl ron_Latn hun_Latn dan_Latn bul_Cyrl cat_Latn hrv_Latn slk_Latn
     slv_Latn lit_Latn lvs_Latn est_Latn gle_Latn mlt_Latn eus_Latn glg_Latn isl_Latn nob_Latn
     srp_Cyrl mkd_Cyrl tur_Latn kat_Geor hye_Armn arb_Arab hin_Deva jpn_Jpan kor_Hang zho_Hans"
        .split_whitespace()
}

/// MMLU's 57 subjects, under its four groups.
pub const SUBJECTS: [(&str, &str); 4] = [
    (
        "humanities",
        "formal_logic high_school_european_history high_school_us_history
         high_school_world_history international_law jurisprudence logical_fallacies
         moral_disputes moral_scenarios philosophy prehistory professional_law world_religions",
    ),
    (
        "other",
        "business_ethics clinical_knowledge college_medicine global_facts human_aging management
         marketing medical_genetics miscellaneous nutrition professional_accounting
         professional_medicine virology",
    ),
    (
        "social_sciences",
        "econometrics high_school_geography high_school_government_and_politics
         high_school_macroeconomics high_school_microeconomics high_school_psychology
         human_sexuality professional_psychology public_relations security_studies sociology
         us_foreign_policy",
    ),
    (
        "stem",
        "abstract_algebra anatomy astronomy college_biology college_chemistry
         college_computer_science college_mathematics college_physics computer_security
         conceptual_physics electrical_engineering elementary_mathematics high_school_biology
         high_school_chemistry high_school_computer_science high_school_mathematics
         high_school_physics high_school_statistics machine_learning",
    ),
];

pub fn subjects() -> impl Iterator<Item = &'static str> {
    SUBJECTS.iter().flat_map(|(_, subjects)| subjects.split_whitespace())
}

/// The levels of an eval with components, and their relative weights.
pub const LEVELS: [(&str, u32); 4] = [("easy", 1), ("fair", 2), ("hard", 4), ("expert", 8)];

/// A distinct invented benchmark name for each `number`.
pub fn invented(number: usize) -> String {
    const STEMS: [&str; 12] = [
        "amber", "birch", "cobalt", "dune", "ember", "fjord", "garnet", "heron", "indigo",
        "juniper", "kelp", "lichen",
    ];
    const ENDINGS: [&str; 5] = ["qa", "bench", "quiz", "probe", "test"];
    let (stem, ending) = (STEMS[number % STEMS.len()], ENDINGS[number % ENDINGS.len()]);
    match number / (STEMS.len() * ENDINGS.len()) {
        0 => format!("{stem}{ending}"),
        edition => format!("{stem}{ending}{}", edition + 1),
    }
}
