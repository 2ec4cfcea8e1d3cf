//! Loading configs from paths.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use quickdash_model::Error;
use rayon::prelude::*;

use crate::document::{Document, Value};
use crate::{AggregatedMetrics, Catalogue, ConfigKind, EvalSet, Profile, limits};

fn read(path: &Path) -> Result<Document, Error> {
    const USUAL_SIZE: usize = 32 << 10;
    let mut bytes = Vec::with_capacity(USUAL_SIZE);
    File::open(path)
        .and_then(|file| file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::io(path))?;
    Document::from_yaml(&path.to_string_lossy(), &bytes)
}

/// The folder that a manifest names; `None` for any other document.
fn evals_dir(document: &Document) -> Option<&str> {
    let at = document.root();
    match at.key("evals_dir").value() {
        Value::Text(folder) if at.has("evals_dir") && !at.has("evals") => Some(folder),
        _ => None,
    }
}

/// Hidden files are editors' locks and macOS's `._` companions, not evals.
fn is_eval_file(name: &str) -> bool {
    !name.starts_with('.') && (name.ends_with(".yaml") || name.ends_with(".yml"))
}

fn eval_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if is_eval_file(&entry.file_name().to_string_lossy()) && !entry.path().is_dir() {
            paths.push(entry.path());
        }
    }
    paths.sort_unstable();
    Ok(paths)
}

impl Catalogue {
    /// Reads a single-file catalogue, or a manifest and the per-eval files in its folder.
    ///
    /// # Errors
    /// A file cannot be read, or else everything that is wrong in any of them.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::with_folder(read(path.as_ref())?, path.as_ref())
    }

    fn with_folder(document: Document, path: &Path) -> Result<Self, Error> {
        let Some(folder) = evals_dir(&document) else { return Self::read(&document) };
        let folder = path.parent().unwrap_or(path).join(folder);
        let paths = eval_files(&folder).map_err(Error::io(&folder))?;
        let files = paths.par_iter().map(|path| read(path));
        Self::from_manifest(&document, files.collect())
    }
}

macro_rules! load {
    ($($config:ty),*) => {$(
        impl $config {
            /// Reads a file.
            ///
            /// # Errors
            /// It cannot be read, or else everything that is wrong in it.
            pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
                Self::read(&read(path.as_ref())?)
            }
        }
    )*};
}

load!(Profile, EvalSet, AggregatedMetrics);

impl ConfigKind {
    /// Checks a file of any kind; a manifest with its folder.
    ///
    /// # Errors
    /// It cannot be read, or else everything that is wrong in it.
    pub fn check_path(path: impl AsRef<Path>) -> Result<Self, Error> {
        let document = read(path.as_ref())?;
        match evals_dir(&document) {
            Some(_) => Catalogue::with_folder(document, path.as_ref()).map(|_| Self::Manifest),
            None => Self::check_document(&document),
        }
    }
}
