//! The text that a snapshot's rows point into. Paths lose their folders here.

use std::collections::HashMap;
use std::sync::Arc;

use quickdash_engine::model::{Builder, Effect, KeyId, KeyParts, Origin, OriginId, Shots};
use quickdash_engine::{Diagnostic, Measurements, Problem};
use serde::{Deserialize, Serialize};

use crate::UniqueNames;
use crate::names::{base_name, is_path};

type Text = Arc<str>;

#[derive(Serialize, Deserialize)]
pub(super) struct Tables {
    /// Each model and its number of rows.
    pub models: Vec<(Text, usize)>,
    /// The task, metric, filter, harness and backend, and the shots.
    keys: Vec<([Text; 5], Option<u32>)>,
    origins: Vec<StoredOrigin>,
    /// A task, its languages and its members.
    facts: Vec<(Text, Vec<Text>, Vec<Text>)>,
    notices: Vec<Notice>,
}

#[derive(Serialize, Deserialize)]
struct StoredOrigin {
    file: Text,
    native: bool,
    run: Option<Text>,
    step: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Notice {
    code: String,
    is_excluded: bool,
    model: Text,
    note: Option<Text>,
    tasks: Vec<String>,
}

impl Tables {
    /// The tables, and each origin's number in them.
    pub(super) fn of(results: &Measurements) -> (Self, Vec<u32>) {
        let keys = results.keys();
        let key = |id| {
            let (task, protocol) = (keys.task(id), keys.protocol(id));
            let words =
                [task, &protocol.metric, &protocol.filter, &protocol.harness, &protocol.backend];
            (words.map(Arc::clone), protocol.shots.count())
        };
        let facts = results.task_facts().iter();
        let (origins, numbers) = used_origins(results);
        let tables = Self {
            models: results.models().iter().map(|m| (m.name().clone(), m.rows().len())).collect(),
            keys: keys.ids().map(key).collect(),
            origins,
            facts: facts
                .map(|(t, f)| (t.clone(), f.languages.clone(), f.members.clone()))
                .collect(),
            notices: results.notices().iter().map(Notice::of).collect(),
        };
        (tables, numbers)
    }

    /// Tells `builder` everything but the rows, and returns the ids for them to use.
    pub(super) fn declare(
        &self,
        builder: &mut Builder,
    ) -> Result<(Vec<KeyId>, Vec<OriginId>), Problem> {
        for (task, languages, members) in &self.facts {
            let (languages, members) = (languages.iter(), members.iter());
            builder.describe_task(task, languages.map(|l| &**l), members.map(|m| &**m));
        }
        for notice in &self.notices {
            builder.notice(notice.diagnostic()?);
        }
        let key = |([task, metric, filter, harness, backend], shots): &([Text; 5], Option<u32>)| {
            let shots = shots.map_or(Shots::Unknown, Shots::Count);
            builder.key(KeyParts { task, metric, filter, shots, harness, backend })
        };
        let keys = self.keys.iter().map(key).collect();
        let origin = |&StoredOrigin { ref file, native, ref run, step }| {
            builder.origin(Origin { native, run: run.clone(), step, ..Origin::new(file.clone()) })
        };
        Ok((keys, self.origins.iter().map(origin).collect()))
    }
}

/// Leaves out the files and runs of models that were not kept.
fn used_origins(results: &Measurements) -> (Vec<StoredOrigin>, Vec<u32>) {
    let mut is_used = vec![false; results.origins().len()];
    let rows = results.models().iter().flat_map(|model| model.rows());
    rows.for_each(|row| is_used[row.origin.index()] = true);

    let (mut files, mut runs) = (Aliases::default(), Aliases::default());
    // A run with a plain name keeps it, so those are claimed first.
    let named = results.origins().iter().filter_map(|origin| origin.run.as_ref());
    named.filter(|run| !is_path(run)).for_each(|run| drop(runs.of(run, run)));
    let (mut origins, mut numbers) = (Vec::new(), Vec::new());
    for (Origin { file, native, run, step, .. }, is_used) in results.origins().iter().zip(is_used) {
        numbers.push(origins.len() as u32);
        if is_used {
            let run = run.as_ref().map(|run| runs.of(run, base_name(run)));
            let file = files.of(file, base_name(file));
            origins.push(StoredOrigin { file, native: *native, run, step: *step });
        }
    }
    (origins, numbers)
}

/// Short names that are equal only where the full ones are, so that runs stay apart.
#[derive(Default)]
struct Aliases<'a> {
    given: HashMap<&'a str, Text>,
    names: UniqueNames,
}

impl<'a> Aliases<'a> {
    fn of(&mut self, full: &'a str, short: &str) -> Text {
        self.given.entry(full).or_insert_with(|| self.names.claim(short).into()).clone()
    }
}

impl Notice {
    /// The readers name a notice's file by its base name.
    fn of(notice: &Diagnostic) -> Self {
        Self {
            code: notice.code.name().to_owned(),
            is_excluded: notice.effect == Effect::Excluded,
            model: notice.model.clone(),
            note: notice.note.clone(),
            tasks: notice.tasks().into_iter().map(str::to_owned).collect(),
        }
    }

    fn diagnostic(&self) -> Result<Diagnostic, Problem> {
        let mut notice = Diagnostic::new(self.code.parse()?, self.model.clone())
            .with_effect(if self.is_excluded { Effect::Excluded } else { Effect::Included })
            .with_tasks(self.tasks.iter().map(String::as_str));
        notice.note.clone_from(&self.note);
        Ok(notice)
    }
}
