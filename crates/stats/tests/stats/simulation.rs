//! Models answer drawn questions one by one, so nothing here assumes the formulas under test.

use fastrand::Rng;
use quickdash_stats::{Evidence, Term, Variance, Verdict, Z, judge, leaf_error, variance};

const TRIALS: usize = 2000;
const LANGUAGES: usize = 6;
const SUBJECTS: usize = 2;
const TRANSLATED_ITEMS: u32 = 40;
const ENGLISH_ITEMS: u32 = 200;
const TRANSLATED_WEIGHT: f64 = 0.6 / (LANGUAGES * SUBJECTS) as f64;
const ENGLISH_WEIGHT: f64 = 0.4;

/// The chance of a right answer on the translated eval.
fn skill(language: usize, subject: usize) -> f64 {
    0.7 - 0.04 * language as f64 - 0.1 * subject as f64
}

const ENGLISH_SKILL: f64 = 0.6;

fn true_score() -> f64 {
    let tasks = (0..LANGUAGES).flat_map(|l| (0..SUBJECTS).map(move |s| skill(l, s)));
    100.0 * (TRANSLATED_WEIGHT * tasks.sum::<f64>() + ENGLISH_WEIGHT * ENGLISH_SKILL)
}

/// One model's score on a fresh draw of questions. A translation is as hard as its original with
/// the chance `faithfulness`, and otherwise is like a new question.
fn evaluate(random: &mut Rng, faithfulness: f64) -> (f64, Variance) {
    let mut right = [[0; SUBJECTS]; LANGUAGES];
    for subject in (0..SUBJECTS).flat_map(|s| (0..TRANSLATED_ITEMS).map(move |_| s)) {
        let original = random.f64();
        for (language, right) in right.iter_mut().enumerate() {
            let hardness = if random.f64() < faithfulness { original } else { random.f64() };
            right[subject] += u32::from(hardness < skill(language, subject));
        }
    }
    let english = (0..ENGLISH_ITEMS).map(|_| u32::from(random.f64() < ENGLISH_SKILL)).sum();

    let (mut score, mut terms) = (0.0, Vec::new());
    let mut add = |eval, language, weight, right: u32, items| {
        let value = 100.0 * f64::from(right) / f64::from(items);
        let (scale, samples) = (Some(100.0), Some(items));
        let evidence = Evidence { value, scale, reported: None, samples, proportion: true };
        let task = terms.len() as u32;
        terms.push(Term { eval, language, task, weight, error: leaf_error(evidence).0 });
        score += weight * value;
    };
    for (language, subjects) in (0..).zip(right) {
        for right in subjects {
            add(0, language, TRANSLATED_WEIGHT, right, TRANSLATED_ITEMS);
        }
    }
    add(1, 0, ENGLISH_WEIGHT, english, ENGLISH_ITEMS);
    (score, variance(&terms, None))
}

#[derive(Debug)]
struct Rates {
    cautious_coverage: f64,
    independent_coverage: f64,
    clear: f64,
    clear_if_independent: f64,
}

/// Two equal models. Each finds other questions hard, which is the worst case for a gap.
fn simulate(faithfulness: f64) -> Rates {
    let mut random = Rng::with_seed(2027);
    let mut pair = || [evaluate(&mut random, faithfulness), evaluate(&mut random, faithfulness)];
    let pairs: Vec<_> = (0..TRIALS).map(|_| pair()).collect();
    let truth = true_score();
    let coverage = |part: fn(&Variance) -> f64| {
        let models = pairs.iter().flatten();
        let covered = models.filter(|(score, v)| (score - truth).abs() <= Z * part(v).sqrt());
        covered.count() as f64 / (2 * TRIALS) as f64
    };
    let called = |verdicts: &[Verdict]| {
        let judged = pairs.iter().map(|[a, b]| judge(Some(a.0 - b.0), Variance::of_gap(a.1, b.1)));
        judged.filter(|found| verdicts.contains(&found.verdict)).count() as f64 / TRIALS as f64
    };
    Rates {
        cautious_coverage: coverage(|variance| variance.cautious),
        independent_coverage: coverage(|variance| variance.independent),
        clear: called(&[Verdict::Clear]),
        clear_if_independent: called(&[Verdict::Clear, Verdict::DependsOnCorrelation]),
    }
}

#[test]
fn only_the_cautious_interval_holds_when_translations_share_questions() {
    for faithfulness in [0.8, 1.0] {
        let rates = simulate(faithfulness);
        assert!(rates.cautious_coverage >= 0.94 && rates.clear <= 0.06, "{rates:?}");
        assert!(rates.independent_coverage < 0.9 && rates.clear_if_independent > 0.1, "{rates:?}");
    }
}

#[test]
fn the_independent_interval_holds_when_languages_have_their_own_questions() {
    let rates = simulate(0.0);
    assert!((0.935..0.965).contains(&rates.independent_coverage), "{rates:?}");
}
