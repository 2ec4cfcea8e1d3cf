//! Streams long lists as JSON on every core.

use rayon::prelude::*;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::to_raw_value;

/// A list whose items are turned into text in parallel, a few at a time, so that memory holds only
/// those few. Only for `serde_json`'s serialiser.
pub(crate) struct InParallel<'a, T> {
    pub items: &'a [T],
    pub per_thread: usize,
}

impl<T: Serialize + Sync> Serialize for InParallel<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const MOST_THREADS: usize = 8;
        let mut list = serializer.serialize_seq(Some(self.items.len()))?;
        for batch in
            self.items.chunks(self.per_thread * rayon::current_num_threads().min(MOST_THREADS))
        {
            let texts: Result<Vec<_>, _> = batch.par_iter().map(to_raw_value).collect();
            texts
                .map_err(S::Error::custom)?
                .iter()
                .try_for_each(|text| list.serialize_element(text))?;
        }
        list.end()
    }
}
