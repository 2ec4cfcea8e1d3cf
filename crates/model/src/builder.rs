//! Collects rows while interning their text. Each reading thread has a builder of its own.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::{Equivalent, IndexMap, IndexSet};

use crate::cells::Cells;
use crate::{
    Diagnostic, Key, KeyId, KeyParts, Keys, Measurements, ModelResults, Origin, OriginId, Protocol,
    ProtocolId, Row, TaskFacts, TaskId,
};

/// Whether to keep each row's source cells. Only reports that repeat them need to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audit {
    /// Keep them, at about the size of the input.
    Keep,
    /// Keep only the numbers.
    Drop,
}

/// A model within one [`Builder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModelHandle(usize);

#[derive(Debug, PartialEq, Eq)]
struct OwnedKey(Arc<str>, Protocol);

impl OwnedKey {
    fn parts(&self) -> KeyParts<'_> {
        KeyParts::new(&self.0, &self.1)
    }
}

impl Hash for OwnedKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.parts().hash(state);
    }
}

impl Equivalent<OwnedKey> for KeyParts<'_> {
    fn equivalent(&self, key: &OwnedKey) -> bool {
        *self == key.parts()
    }
}

/// What was read from one stretch of the input.
#[derive(Debug, Default)]
pub(crate) struct Part {
    pub(crate) origins: IndexSet<Origin, RandomState>,
    pub(crate) models: IndexMap<Arc<str>, ModelResults, RandomState>,
    pub(crate) notices: Vec<Diagnostic>,
}

/// Models tend to be of one size, so the last one's size spares the next its regrowth.
#[derive(Clone, Copy, Debug, Default)]
struct Size {
    rows: usize,
    cells: [usize; 3],
}

impl Part {
    fn last_size(&self) -> Option<Size> {
        let (_, model) = self.models.last()?;
        Some(Size { rows: model.rows.len(), cells: model.cells.size() })
    }
}

/// Makes [`Measurements`]. The ids that it hands out hold only until it finishes.
#[derive(Debug)]
pub struct Builder {
    audit: Audit,
    words: IndexSet<Arc<str>, RandomState>,
    keys: IndexSet<OwnedKey, RandomState>,
    next_key: usize,
    last_size: Size,
    set_aside: Vec<((usize, usize), Part)>,
    pub(crate) part: Part,
    pub(crate) task_facts: BTreeMap<Arc<str>, TaskFacts>,
}

impl Builder {
    /// An empty builder.
    pub fn new(audit: Audit) -> Self {
        Self {
            audit,
            words: IndexSet::default(),
            keys: IndexSet::default(),
            next_key: 0,
            last_size: Size::default(),
            set_aside: Vec::new(),
            part: Part::default(),
            task_facts: BTreeMap::new(),
        }
    }

    /// Whether [`Self::push`] keeps every row's cells.
    pub fn audit(&self) -> Audit {
        self.audit
    }

    /// Interns a file or run.
    pub fn origin(&mut self, origin: Origin) -> OriginId {
        OriginId::from_index(self.part.origins.insert_full(origin).0)
    }

    /// Interns a task and protocol.
    #[inline]
    pub fn key(&mut self, parts: KeyParts<'_>) -> KeyId {
        // Files from one pipeline list their rows in one order, so a guess usually saves the hash.
        let index = match self.keys.get_index(self.next_key) {
            Some(guess) if guess.parts() == parts => self.next_key,
            _ => self.keys.get_index_of(&parts).unwrap_or_else(|| self.insert_key(parts)),
        };
        self.next_key = index + 1;
        KeyId::from_index(index)
    }

    #[cold]
    fn insert_key(&mut self, parts: KeyParts<'_>) -> usize {
        let protocol = Protocol {
            metric: self.word(parts.metric),
            filter: self.word(parts.filter),
            harness: self.word(parts.harness),
            backend: self.word(parts.backend),
            shots: parts.shots,
        };
        let task = self.word(parts.task);
        self.keys.insert_full(OwnedKey(task, protocol)).0
    }

    fn word(&mut self, text: &str) -> Arc<str> {
        let known = self.words.get_index_of(text);
        let index = known.unwrap_or_else(|| self.words.insert_full(text.into()).0);
        self.words[index].clone()
    }

    /// Interns a model.
    #[inline]
    pub fn model(&mut self, name: &str) -> ModelHandle {
        let models = &self.part.models;
        if models.last().is_some_and(|(last, _)| **last == *name) {
            return ModelHandle(models.len() - 1);
        }
        ModelHandle(models.get_index_of(name).unwrap_or_else(|| self.insert_model(name.into())))
    }

    #[cold]
    fn insert_model(&mut self, name: Arc<str>) -> usize {
        let size = self.part.last_size().unwrap_or(self.last_size);
        let (rows, cells) = (Vec::with_capacity(size.rows), Cells::with_capacity(size.cells));
        self.part.models.insert_full(name.clone(), ModelResults { name, rows, cells }).0
    }

    /// Adds a row. `cells` follow its origin's [`Origin::columns`], and are read only under
    /// [`Audit::Keep`] or when the value is missing, which an error may have to quote.
    #[inline]
    pub fn push<'a>(
        &mut self,
        model: ModelHandle,
        row: Row,
        cells: impl IntoIterator<Item = &'a str>,
    ) {
        let model = &mut self.part.models[model.0];
        if self.audit == Audit::Keep || row.value.get().is_none() {
            model.cells.push(model.rows.len(), cells);
        }
        model.rows.push(row);
    }

    /// Records what a file says about a task, adding to what other files said.
    pub fn describe_task<'a>(
        &mut self,
        task: &str,
        languages: impl IntoIterator<Item = &'a str>,
        members: impl IntoIterator<Item = &'a str>,
    ) {
        let task = self.word(task);
        let facts = self.task_facts.entry(task).or_default();
        add_sorted(&mut facts.languages, languages);
        add_sorted(&mut facts.members, members);
    }

    /// Records a warning about what was read.
    pub fn notice(&mut self, diagnostic: Diagnostic) {
        self.part.notices.push(diagnostic);
    }

    /// Files what was added since the last call under `position`, its (file, block) in the input,
    /// so that threads can take work in any order. Key ids still hold; model and origin ids do not.
    pub fn set_aside(&mut self, position: (usize, usize)) {
        let mut part = std::mem::take(&mut self.part);
        part.models.shrink_to_fit();
        self.last_size = part.last_size().unwrap_or_default();
        self.set_aside.push((position, part));
    }

    /// The finished measurements.
    pub fn finish(self) -> Measurements {
        Self::finish_all(vec![self])
    }

    /// The measurements of several builders, as if one had been given what they [set
    /// aside](Self::set_aside), by position, and then the other rows of each in turn.
    pub fn finish_all(mut builders: Vec<Self>) -> Measurements {
        builders.iter_mut().for_each(|builder| builder.set_aside((usize::MAX, 0)));
        let (keys, new_keys) = sort_keys(&builders);
        let mut all = Self::new(Audit::Keep);
        let mut parts = Vec::new();
        for (builder, new_keys) in builders.into_iter().zip(&new_keys) {
            for (task, facts) in &builder.task_facts {
                let (languages, members) = (facts.languages.iter(), facts.members.iter());
                all.describe_task(task, languages.map(|l| &**l), members.map(|m| &**m));
            }
            parts.extend(builder.set_aside.into_iter().map(|(at, part)| (at, part, new_keys)));
        }
        parts.sort_by_key(|(position, ..)| *position);
        for (_, part, new_keys) in parts {
            all.add_part(part, new_keys);
        }
        let Part { origins, mut models, notices } = all.part;
        models.sort_unstable_keys();
        Measurements {
            keys: Arc::new(keys),
            models: models.into_values().collect(),
            origins: origins.into_iter().collect(),
            task_facts: all.task_facts,
            notices,
        }
    }

    fn add_part(&mut self, part: Part, new_keys: &[KeyId]) {
        let new_origins: Vec<OriginId> = part.origins.into_iter().map(|o| self.origin(o)).collect();
        for mut model in part.models.into_values().filter(|model| !model.rows.is_empty()) {
            for row in &mut model.rows {
                row.key = new_keys[row.key.index()];
                row.origin = new_origins[row.origin.index()];
            }
            self.add_model(model);
        }
        self.part.notices.extend(part.notices);
    }

    fn add_model(&mut self, model: ModelResults) {
        match self.part.models.get_mut(&model.name) {
            Some(earlier) => {
                earlier.cells.append(&model.cells, earlier.rows.len());
                earlier.rows.extend(model.rows);
            }
            None => drop(self.part.models.insert(model.name.clone(), model)),
        }
    }
}

fn add_sorted<'a>(sorted: &mut Vec<Arc<str>>, names: impl IntoIterator<Item = &'a str>) {
    for name in names {
        if let Err(position) = sorted.binary_search_by(|known| (**known).cmp(name)) {
            sorted.insert(position, name.into());
        }
    }
}

/// The sorted table of the keys that rows use, and each builder's map from its ids to the table's.
fn sort_keys(builders: &[Builder]) -> (Keys, Vec<Vec<KeyId>>) {
    let mut distinct: IndexSet<&OwnedKey, RandomState> = IndexSet::default();
    for builder in builders {
        let mut used = vec![false; builder.keys.len()];
        for model in builder.set_aside.iter().flat_map(|(_, part)| part.models.values()) {
            model.rows.iter().for_each(|row| used[row.key.index()] = true);
        }
        distinct
            .extend(builder.keys.iter().zip(used).filter_map(|(key, used)| used.then_some(key)));
    }
    distinct.sort_unstable_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));

    let mut protocols: IndexSet<&Protocol, RandomState> =
        distinct.iter().map(|key| &key.1).collect();
    protocols.sort_unstable();
    let mut table =
        Keys { protocols: protocols.iter().copied().cloned().collect(), ..Keys::default() };
    for OwnedKey(task, protocol) in distinct.iter().copied() {
        if table.tasks.last() != Some(task) {
            table.tasks.push(task.clone());
        }
        table.keys.push(Key {
            task: TaskId::from_index(table.tasks.len() - 1),
            protocol: ProtocolId::from_index(protocols.insert_full(protocol).0),
        });
    }
    // No row looks up an unused key, so any id serves for it.
    let new_id = |key| KeyId::from_index(distinct.get_index_of(&key).unwrap_or(0));
    (table, builders.iter().map(|builder| builder.keys.iter().map(new_id).collect()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Number, Shots};

    fn builder(audit: Audit, file: &str, rows: &[(&str, &str, &str)]) -> Builder {
        let mut builder = Builder::new(audit);
        let columns = Arc::from(["value".into()]);
        let origin = builder.origin(Origin { columns, ..Origin::new(file) });
        for &(model, task, value) in rows {
            let (metric, filter, harness, backend) = ("acc", "", "h", "b");
            let key = builder.key(KeyParts {
                task,
                metric,
                filter,
                shots: Shots::Unknown,
                harness,
                backend,
            });
            let model = builder.model(model);
            builder.push(
                model,
                Row::new(key, origin, Number::from(value.parse::<f64>().ok())),
                [value],
            );
        }
        builder
    }

    fn listing(results: &Measurements) -> Vec<String> {
        let mut lines = Vec::new();
        for model in results.models() {
            for (index, row) in model.rows().iter().enumerate() {
                let cell = results.cells(model, index).next().map_or("-", |(_, text)| text);
                let task = results.keys().task(row.key);
                lines.push(format!("{} {task} {} {cell}", model.name(), results.location(row)));
            }
        }
        lines
    }

    #[test]
    fn builders_merge_in_order_with_sorted_models_and_tasks() {
        let first = builder(Audit::Keep, "1", &[("B", "z", "0.1"), ("A", "y", "0.2")]);
        let second = builder(Audit::Keep, "2", &[("B", "x", "0.30"), ("B", "z", "0.4")]);
        let results = Builder::finish_all(vec![first, second]);
        assert_eq!(listing(&results), ["A y 1 0.2", "B z 1 0.1", "B x 2 0.30", "B z 2 0.4"]);
        assert_eq!(results.keys().tasks(), ["x".into(), "y".into(), "z".into()]);
    }

    #[test]
    fn what_was_set_aside_merges_by_position() {
        let mut late = builder(Audit::Keep, "2", &[("A", "x", "0.2")]);
        let mut early = builder(Audit::Keep, "1", &[("A", "y", "0.1")]);
        late.set_aside((1, 0));
        early.set_aside((0, 3));
        let results = Builder::finish_all(vec![late, early]);
        assert_eq!(listing(&results), ["A y 1 0.1", "A x 2 0.2"]);
        assert_eq!(&*results.origins()[0].file, "1");
    }

    #[test]
    fn without_an_audit_only_unreadable_values_keep_their_text() {
        let results = builder(Audit::Drop, "1", &[("A", "x", "0.1"), ("A", "y", "n/a")]).finish();
        assert_eq!(listing(&results), ["A x 1 -", "A y 1 n/a"]);
    }

    #[test]
    fn keeping_some_models_forgets_the_tasks_of_the_others() {
        let results =
            builder(Audit::Keep, "1", &[("old", "x", "1"), ("new-7b", "y", "2")]).finish();
        assert!(
            results.clone().keep_models(&["nwe-7b"]).unwrap_err().to_string().contains("`new-7b`")
        );
        let kept = results.keep_models(&["new-*"]).unwrap();
        assert_eq!(listing(&kept), ["new-7b y 1 2"]);
        assert_eq!(kept.keys().tasks().len(), 1);
    }
}
