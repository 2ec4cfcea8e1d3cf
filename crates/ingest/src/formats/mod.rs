//! One file a format. To add one, write its file and list it here.

mod native;
mod oellm_eval;
mod opencompass;
mod simple;

use crate::table::TableFormat;

/// The kinds of table. Where a header fits several, the first wins.
pub(crate) const TABLES: &[&TableFormat] =
    &[&native::FORMAT, &simple::FORMAT, &oellm_eval::FORMAT, &opencompass::FORMAT];
