//! Reports as a notebook or a prompt shows them, laid out only when asked for.

use pyo3::prelude::*;
use quickdash_engine::{
    Aggregation, Analysis, By, Comparison, Diagnostic, GapNode, Ranking, Trend,
};
use quickdash_render::{Document, Folding, Format, fold_warnings};
use serde::Serialize;

use crate::boundary::{guarded, work};
use crate::objects::to_python;

/// The most that is shown of a report's tables.
const TEXT_BYTES: usize = 16 << 10;
const HTML_BYTES: usize = 128 << 10;
const TEXT_WIDTH: usize = 100;
const CUT_SHORT: &str = "The rest is not shown here. The report holds all of it.";

/// A comparison, with its gap split `by` something if the caller asked.
#[derive(Serialize)]
pub(crate) struct Explained {
    #[serde(flatten)]
    comparison: Comparison,
    #[serde(skip)]
    by: By,
    #[serde(skip_serializing_if = "Option::is_none")]
    breakdown: Option<Vec<GapNode>>,
}

impl Explained {
    pub(crate) fn new(comparison: Comparison, by: Option<By>) -> Self {
        let breakdown = by.map(|by| comparison.breakdown(by));
        Self { comparison, by: by.unwrap_or_default(), breakdown }
    }
}

/// Any of the engine's reports.
pub(crate) enum Report {
    Analysis(Analysis),
    Comparison(Box<Explained>),
    Ranking(Ranking),
    Aggregation(Aggregation),
    Trend(Trend),
}

impl Report {
    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Analysis(report) => &report.diagnostics,
            Self::Comparison(report) => &report.comparison.diagnostics,
            Self::Ranking(report) => &report.diagnostics,
            Self::Aggregation(report) => &report.diagnostics,
            Self::Trend(report) => &report.diagnostics,
        }
    }

    pub(crate) fn to_python<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Analysis(report) => to_python(py, report),
            Self::Comparison(report) => to_python(py, report),
            Self::Ranking(report) => to_python(py, report),
            Self::Aggregation(report) => to_python(py, report),
            Self::Trend(report) => to_python(py, report),
        }
    }

    /// The report's tables, and its notes.
    fn parts(&self) -> (Document<'_>, &[String]) {
        match self {
            Self::Analysis(report) => {
                let depth = if report.models.len() <= 2 { 2 } else { 1 };
                (Document::trees(&report.models, depth), &report.notes)
            }
            Self::Comparison(report) => {
                let Explained { comparison, by, .. } = &**report;
                (Document::comparison(comparison, *by, None), &comparison.notes)
            }
            Self::Ranking(report) => (report.into(), &report.notes),
            Self::Aggregation(report) => (report.into(), &[]),
            Self::Trend(report) => (report.into(), &report.notes),
        }
    }

    fn show(&self, format: Format, most_bytes: usize) -> String {
        let (tables, notes) = self.parts();
        let (mut shown, is_cut) = start_of(&tables, format, most_bytes);
        let warnings = fold_warnings(self.diagnostics(), Folding::Codes);
        let notes = is_cut.then_some(CUT_SHORT).into_iter().chain(notes.iter().map(String::as_str));
        let remarks: Vec<_> = (notes.map(|note| ("note", note)))
            .chain(warnings.iter().map(|warning| (warning.code.name(), &*warning.text)))
            .collect();
        if !remarks.is_empty() {
            let remarks = Document::glossary(vec![("Remarks", remarks)]);
            shown.extend(["\n", &start_of(&remarks, format, most_bytes).0]);
        }
        shown.trim_end().to_owned()
    }
}

/// The whole lines of `document` that fit in `most_bytes`, and whether there are more.
fn start_of(document: &Document, format: Format, most_bytes: usize) -> (String, bool) {
    let mut bytes = vec![0; most_bytes];
    let is_cut = document.write(format, &mut bytes[..]).is_err();
    let ending = if is_cut && format == Format::Html { "</tr>\n" } else { "\n" };
    let text = String::from_utf8_lossy(&bytes);
    let whole = text.rfind(ending).map_or("", |at| &text[..at + ending.len()]);
    let closing = if whole.ends_with("</tr>\n") && format == Format::Html {
        "</tbody>\n</table>\n"
    } else {
        ""
    };
    ([whole, closing].concat(), is_cut)
}

/// The engine's own report, which stands behind a report's dictionaries in order to be shown.
#[pyclass(frozen, module = "quickdash._native")]
pub(crate) struct View(pub Report);

#[pymethods]
impl View {
    #[getter]
    fn text(&self, py: Python<'_>) -> PyResult<String> {
        let format = Format::Text { width: TEXT_WIDTH, colour: false };
        guarded(py, || work(py, || Ok(self.0.show(format, TEXT_BYTES))))
    }

    #[getter]
    fn html(&self, py: Python<'_>) -> PyResult<String> {
        guarded(py, || work(py, || Ok(self.0.show(Format::Html, HTML_BYTES))))
    }
}
