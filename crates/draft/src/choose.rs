//! Turns a family into evals: one level, metric, filter and shot count each, as most models have.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use quickdash_model::text::{list, quoted};
use quickdash_model::{Keys, Shots};

use crate::family::{Family, LeftOut, Member};
use crate::language::Language;
use crate::metric::Metrics;
use crate::recognise::Level;
use crate::scale::{MIXED, Reading};
use crate::survey::{Column, Models};
use crate::table::{MetricKind, Scale};

/// What an eval selects.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setting<'a> {
    pub level: Level,
    pub metric: &'a str,
    pub filter: &'a str,
    pub kind: MetricKind,
    pub scale: Scale,
    /// `Unknown` selects every shot count.
    pub shots: Shots,
}

impl Setting<'_> {
    fn difference(&self, other: &Self) -> Option<String> {
        if self.metric != other.metric {
            Some(self.metric.into())
        } else if self.level != other.level {
            Some(if self.level > Level::Total { "subjects" } else { "total" }.into())
        } else if self.shots != other.shots {
            Some(format!("{}-shot", self.shots))
        } else {
            (self.filter != other.filter && !self.filter.is_empty()).then(|| self.filter.into())
        }
    }
}

/// A drafted eval.
pub(crate) struct Eval<'a> {
    pub name: String,
    pub family: &'a Family<'a>,
    pub setting: Setting<'a>,
    pub counted: Vec<&'a Member<'a>>,
    /// Totals or members of those, which must not count again.
    pub covered: Vec<&'a Member<'a>>,
    pub models: Models,
    /// Whether its subjects can weigh by their sizes, as they do in a harness's total.
    pub pools: bool,
}

impl Eval<'_> {
    pub fn category(&self) -> &str {
        self.family.benchmark.map_or("other", |benchmark| &benchmark.category)
    }
}

/// One task under one setting.
struct Offer<'a> {
    member: &'a Member<'a>,
    /// The models that ran exactly this setting.
    models: Models,
    /// Whether they are all that the task has of this metric and filter.
    is_only_shot_count: bool,
    /// Whether every selected row gives the same number of items.
    has_one_size: bool,
}

type Offers<'a> = BTreeMap<Setting<'a>, Vec<Offer<'a>>>;

pub(crate) struct Chooser<'a> {
    pub keys: &'a Keys,
    pub metrics: &'a Metrics<'a>,
    pub readings: &'a [Option<Reading>],
}

impl<'a> Chooser<'a> {
    /// Adds the family's evals: usually one, and more only for tasks that cannot share a setting.
    pub fn choose(
        &self,
        family: &'a Family<'a>,
        evals: &mut Vec<Eval<'a>>,
        left_out: &mut LeftOut<'a>,
    ) {
        let mut offers = Offers::new();
        for member in &family.members {
            self.offer(family, member, &mut offers);
        }
        let mut waiting: BTreeMap<&str, &Member> =
            family.members.iter().map(|m| (m.task.name, m)).collect();
        while let Some(&setting) =
            offers.iter().max_by_key(|(s, o)| self.merit(family, s, o)).map(|(s, _)| s)
        {
            let mut eval = take(family, setting, &mut offers);
            eval.counted.iter().for_each(|member| _ = waiting.remove(member.task.name));
            eval.covered = covered(&eval, waiting.values().copied());
            eval.covered.iter().for_each(|member| _ = waiting.remove(member.task.name));
            offers.retain(|_, offers| {
                offers.retain(|offer| waiting.contains_key(offer.member.task.name));
                !offers.is_empty()
            });
            evals.push(eval);
        }
        for member in waiting.values() {
            left_out.entry(self.why_not(member)).or_default().push(member.task.name);
        }
    }

    /// Adds each setting under which all that it selects of `member` is on one valid scale.
    fn offer(&self, family: &Family, member: &'a Member<'a>, offers: &mut Offers<'a>) {
        let keys = self.keys;
        let field = |column: &Column| {
            let parts = keys.parts(column.key);
            (parts.metric, parts.filter)
        };
        let shots_of = |column: &Column| keys.protocol(column.key).shots;
        for columns in member.task.columns.chunk_by(|a, b| field(a) == field(b)) {
            let (metric, filter) = field(&columns[0]);
            let Some(group) = self.metrics.group(metric, family.benchmark) else { continue };
            let mut by_shots: BTreeMap<Shots, Vec<&Column>> = BTreeMap::new();
            columns
                .iter()
                .for_each(|column| by_shots.entry(shots_of(column)).or_default().push(column));
            for (&shots, exact) in &by_shots {
                let selected =
                    if shots == Shots::Unknown { columns.iter().collect() } else { exact.clone() };
                let reading = same(selected.iter().map(|column| self.readings[column.key.index()]));
                let Some(Ok(scale)) = reading else { continue };
                let setting =
                    Setting { level: member.level, metric, filter, kind: group.kind, scale, shots };
                offers.entry(setting).or_default().push(Offer {
                    member,
                    models: exact.iter().map(|column| &column.models).collect(),
                    is_only_shot_count: by_shots.len() == 1,
                    has_one_size: same(selected.iter().map(|column| column.values.samples()))
                        .is_some(),
                });
            }
        }
    }

    /// The best setting is the greatest. Nothing in it depends on the order of the input.
    fn merit(&self, family: &Family, setting: &Setting, offers: &[Offer]) -> impl Ord + use<> {
        let models: Models = offers.iter().map(|offer| &offer.models).collect();
        let languages: u32 = by_language(offers.iter().map(|o| (o.member, &o.models)))
            .values()
            .map(Models::count)
            .sum();
        // A known benchmark's total is its published figure. An unknown one may omit members.
        let level = match (setting.level, family.benchmark) {
            (Level::Total, Some(_)) => 3,
            (Level::Subject, _) => 2,
            _ => u8::from(setting.level != Level::Section),
        };
        let results: u32 = offers.iter().map(|offer| offer.models.count()).sum();
        let preference = self.metrics.preference(setting.metric, setting.filter, family.benchmark);
        (models.count(), languages, level, results, Reverse(preference), setting.shots.count())
    }

    fn why_not(&self, member: &Member) -> String {
        let keys = member.task.columns.iter().map(|column| column.key);
        let readings: Vec<Reading> =
            keys.clone().filter_map(|key| self.readings[key.index()]).collect();
        if !readings.is_empty() {
            // Readings that are each sound can only have failed by disagreeing.
            return readings.into_iter().find_map(Result::err).unwrap_or(MIXED).into();
        }
        let metrics: BTreeSet<&str> = keys.map(|key| self.keys.parts(key).metric).collect();
        match metrics.iter().find_map(|metric| self.metrics.unscored(metric)) {
            Some(reason) => reason.into(),
            None => {
                format!("no accuracy-like metric: {}", list(metrics.into_iter().map(quoted), 3))
            }
        }
    }
}

/// The one value that all of `values` have.
fn same<T: PartialEq>(mut values: impl Iterator<Item = Option<T>>) -> Option<T> {
    let first = values.next()??;
    values.all(|value| value.as_ref() == Some(&first)).then_some(first)
}

/// Makes an eval of the tasks that offer `setting`. If each task has a single shot count, as when
/// subtasks set their own, those with other counts join it.
fn take<'a>(family: &'a Family<'a>, mut setting: Setting<'a>, offers: &mut Offers<'a>) -> Eval<'a> {
    let any_shots = Setting { shots: Shots::Count(0), ..setting }..=Setting {
        shots: Shots::Unknown,
        ..setting
    };
    let mut alike: Vec<Setting> =
        offers.range(any_shots.clone()).map(|(&setting, _)| setting).collect();
    if alike.len() > 1
        && offers.range(any_shots).flat_map(|(_, offers)| offers).all(|o| o.is_only_shot_count)
    {
        setting.shots = Shots::Unknown;
    } else {
        alike = vec![setting];
    }
    let taken: Vec<Offer> =
        alike.iter().filter_map(|setting| offers.remove(setting)).flatten().collect();
    let first = taken[0].member;
    let is_like_first = |offer: &Offer| {
        (&offer.member.language, offer.member.chance) == (&first.language, first.chance)
    };
    Eval {
        name: family.name.clone(),
        family,
        setting,
        counted: taken.iter().map(|offer| offer.member).collect(),
        covered: Vec::new(),
        models: taken.iter().map(|offer| &offer.models).collect(),
        pools: family.benchmark.is_some()
            && setting.level > Level::Total
            && setting.kind == MetricKind::Accuracy
            && taken.len() > 1
            && taken.iter().all(|offer| offer.has_one_size && is_like_first(offer)),
    }
}

/// The models in each language; `None` stands for any language.
fn by_language<'a, 'm>(
    tasks: impl Iterator<Item = (&'a Member<'a>, &'m Models)>,
) -> BTreeMap<Option<&'a Language>, Models> {
    let mut languages: BTreeMap<_, Models> = BTreeMap::new();
    for (member, models) in tasks {
        languages.entry(definite_language(member)).or_default().add(models);
    }
    languages
}

fn definite_language<'a>(member: &'a Member) -> Option<&'a Language> {
    member.language.as_ref().filter(|language| !language.is_mixed())
}

/// Those of `others` that would make some model's questions count twice beside `eval`.
fn covered<'a>(
    eval: &Eval<'a>,
    others: impl Iterator<Item = &'a Member<'a>>,
) -> Vec<&'a Member<'a>> {
    let models: Vec<Models> = eval.counted.iter().map(|member| member.task.models()).collect();
    let counted = by_language(eval.counted.iter().copied().zip(&models));
    let is_covered = |other: &&Member| {
        let (own, models) = (definite_language(other), other.task.models());
        let may_share =
            |language: Option<&Language>| own.is_none() || language.is_none() || own == language;
        counted.iter().any(|(&language, counted)| may_share(language) && counted.overlaps(&models))
    };
    others.filter(|other| other.level != eval.setting.level).filter(is_covered).collect()
}

/// Names each later eval of a family for how it differs from the first, and makes all names unique.
pub(crate) fn name_apart(evals: &mut [Eval]) {
    let mut firsts: BTreeMap<&str, Setting> = BTreeMap::new();
    let mut uses: BTreeMap<String, usize> = BTreeMap::new();
    for eval in evals {
        let first = firsts.entry(&eval.family.name).or_insert(eval.setting);
        if let Some(difference) = eval.setting.difference(first) {
            eval.name = format!("{} ({difference})", eval.name);
        }
        while let Some(count) = uses.get_mut(&eval.name) {
            *count += 1;
            eval.name = format!("{} {count}", eval.name);
        }
        uses.insert(eval.name.clone(), 1);
    }
}
