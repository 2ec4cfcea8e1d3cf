//! Which tasks sum up which: as the files state it, or else as names and values imply it.

use std::collections::BTreeMap;

use foldhash::HashSet;
use quickdash_model::Measurements;

use crate::survey::{Column, Task, find};

/// Each group with all the tasks below it that have results, by position.
pub(crate) type Groups = BTreeMap<usize, Vec<usize>>;

/// The groups whose members a file lists.
pub(crate) fn stated(results: &Measurements, tasks: &[Task]) -> Groups {
    let facts = results.task_facts();
    let below = |group: &str| {
        let mut seen = HashSet::from_iter([group]);
        let (mut queue, mut below) = (vec![group], Vec::new());
        while let Some(name) = queue.pop() {
            for member in facts.get(name).into_iter().flat_map(|facts| &facts.members) {
                if seen.insert(member) {
                    queue.push(member);
                    below.extend(find(tasks, member));
                }
            }
        }
        below
    };
    let groups = facts.keys().filter_map(|name| Some((find(tasks, name)?, below(name))));
    groups.filter(|(_, below)| !below.is_empty()).collect()
}

/// The groups, among the tasks that pass `may_be_group`, whose names start their members' names.
pub(crate) fn implied(
    results: &Measurements,
    tasks: &[Task],
    may_be_group: impl Fn(usize) -> bool,
) -> Groups {
    const DEEPEST: usize = 16;
    let mut groups = Groups::new();
    for (index, task) in tasks.iter().enumerate() {
        for (end, _) in task.name.match_indices(['_', '-', ':', '/']).take(DEEPEST) {
            if let Some(parent) =
                find(tasks, &task.name[..end]).filter(|&parent| may_be_group(parent))
            {
                groups.entry(parent).or_default().push(index);
            }
        }
    }
    groups.retain(|&group, below| {
        let below = below.iter().map(|&member| &tasks[member]);
        tasks[group].is_group() || (below.len() > 1 && lies_among(results, &tasks[group], below))
    });
    groups
}

/// Whether, on some metric, `total` is within its members' range, as any mean of them must be.
fn lies_among<'a>(
    results: &Measurements,
    total: &Task,
    members: impl Iterator<Item = &'a Task<'a>> + Clone,
) -> bool {
    let metric = |column: &Column| &results.keys().protocol(column.key).metric;
    total.columns.iter().any(|own| {
        let alike =
            members.clone().flat_map(|task| &task.columns).filter(|c| metric(c) == metric(own));
        alike.clone().any(|column| column.values.least <= own.values.least)
            && alike.clone().any(|column| column.values.most >= own.values.most)
    })
}
