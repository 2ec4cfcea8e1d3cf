"""The public functions. Each hands its options, by name, to the native module."""

import warnings
from typing import Any, Dict, Iterable, List, Literal, Mapping, Optional, Sequence, Union

from . import _native
from ._diagnostics import QuickdashWarning
from ._inputs import Path, Paths, Results, paths_of, sort_out
from ._reports import Aggregation, Analysis, Comparison, Ranking, Trend
from .records import Config, Coverage, Diagnostic, Duplicates, Matching

ConfigPart = Union[Path, Mapping[str, Any], None]
Names = Union[str, Iterable[str], None]
Policy = Literal["warn", "collect", "error"]


def load_config(
    catalogue: ConfigPart = None,
    weights: ConfigPart = None,
    eval_set: ConfigPart = None,
    *,
    preset: Optional[str] = None,
) -> Config:
    """Check a catalogue, a weighting profile and an eval set against each other.

    Args:
        catalogue: A path or a complete dictionary. Without one, or a preset, each report drafts a
            catalogue from its results.
        weights: A path or a dictionary. Without one, categories weigh equally.
        eval_set: A path or a dictionary. Without one, every recognised eval is eligible.
        preset: The name of a built-in catalogue and profile, for those not given.

    Returns:
        A new dictionary of ``catalogue``, ``profile`` and ``suite``. It refers to no file.

    Raises:
        ValueError: A part is invalid, or the parts do not fit together.
        OSError: A file cannot be read.
    """
    return _native.load_config(catalogue, weights, eval_set, {"preset": preset})


def read_results(
    paths: Paths, *, diagnostics: Policy = "warn", allow: Names = None
) -> List[Dict[str, str]]:
    """Read files and folders, in any supported format, as rows of the native table.

    The rows are dictionaries of strings, in the order of the files. They cannot hold what was
    noticed while reading, such as a run that was cut short, so ``diagnostics`` and ``allow`` apply
    to that here, as in ``analyze``.

    Raises:
        ValueError: A file is broken, or a model is in two native tables.
        OSError: A file cannot be read.
    """
    options = locals()
    rows, messages, notices = _native.read_results(paths_of(paths), options)
    _warn(messages, notices)
    return rows


def analyze(
    results: Results,
    config: Optional[Mapping[str, Any]] = None,
    *,
    matching: Matching = "strict",
    aggregate: Optional[str] = None,
    duplicates: Duplicates = "error",
    models: Names = None,
    diagnostics: Policy = "warn",
    allow: Names = None,
) -> Analysis:
    """Score each model on its own results, with its tree and the fate of every row.

    Models may have different results, so use ``compare`` or ``rank`` to set them side by side.

    Args:
        results: Files and folders, row dictionaries, or a pandas or polars frame.
        config: A bundle from ``load_config``. Without one, a catalogue is drafted.
        matching: ``"relaxed"`` takes the nearest shot count, and ``"loose"`` also pairs results
            across harnesses and backends.
        aggregate: A weighting mode to use in place of the profile's.
        duplicates: What to do with a result that a model has more than once.
        models: Keep only the models that match. ``*`` and ``?`` are wildcards.
        diagnostics: ``"warn"`` gives a ``QuickdashWarning`` for each, ``"collect"`` only keeps them
            in the report, and ``"error"`` raises ``DiagnosticError`` if there are any.
        allow: The codes of diagnostics that do not raise.

    Raises:
        ValueError: The results, the config or an option is invalid.
        OSError: A file cannot be read.
    """
    options = locals()
    fields, view, messages = _native.analyze(sort_out(results), config, options)
    _warn(messages, fields["diagnostics"])
    return Analysis(fields, view)


def compare(
    results: Results,
    config: Optional[Mapping[str, Any]] = None,
    *,
    a: str,
    b: str,
    by: Optional[Literal["eval", "category", "language", "task"]] = None,
    matching: Matching = "strict",
    aggregate: Optional[str] = None,
    duplicates: Duplicates = "error",
    models: Names = None,
    diagnostics: Policy = "warn",
    allow: Names = None,
) -> Comparison:
    """Score models ``a`` and ``b`` on the results that both have, and judge the gap.

    Args:
        by: What to split the gap by, in the report's ``breakdown``.

    The other arguments, and the exceptions, are those of ``analyze``.
    """
    options = locals()
    fields, view, messages = _native.compare(sort_out(results), config, options)
    _warn(messages, fields["diagnostics"])
    return Comparison(fields, view)


def rank(
    results: Results,
    config: Optional[Mapping[str, Any]] = None,
    *,
    coverage: Coverage = "shared",
    baseline: Optional[str] = None,
    missing: bool = False,
    matching: Matching = "strict",
    aggregate: Optional[str] = None,
    duplicates: Duplicates = "error",
    models: Names = None,
    diagnostics: Policy = "warn",
    allow: Names = None,
) -> Ranking:
    """Rank the models on the results that all have.

    Args:
        coverage: ``"shared"`` leaves out models with under half the usual number of results,
            ``"all"`` keeps them in, and ``"own"`` scores each model on whatever it has.
        baseline: A model to give every other's gap to.
        missing: Whether to list the results that are still to run.

    The other arguments, and the exceptions, are those of ``analyze``.
    """
    options = locals()
    fields, view, messages = _native.rank(sort_out(results), config, options)
    _warn(messages, fields["diagnostics"])
    return Ranking(fields, view)


def trend(
    results: Results,
    config: Optional[Mapping[str, Any]] = None,
    *,
    step_pattern: Optional[str] = None,
    coverage: Literal["shared", "all"] = "shared",
    matching: Matching = "strict",
    aggregate: Optional[str] = None,
    duplicates: Duplicates = "error",
    models: Names = None,
    diagnostics: Policy = "warn",
    allow: Names = None,
) -> Trend:
    """Follow each training run's score over its steps, on the results that all checkpoints have.

    Args:
        step_pattern: A regular expression whose group is the step in a checkpoint's name.
        coverage: ``"all"`` keeps in the checkpoints with under half the usual number of results.

    The other arguments, and the exceptions, are those of ``analyze``.
    """
    options = locals()
    fields, view, messages = _native.trend(sort_out(results), config, options)
    _warn(messages, fields["diagnostics"])
    return Trend(fields, view)


def aggregate(
    results: Results,
    metrics: Union[Path, Sequence[Mapping[str, Any]], None] = None,
    *,
    exclude_datasets: Names = None,
    runs: Names = None,
    duplicates: Duplicates = "mean",
    models: Names = None,
    diagnostics: Policy = "warn",
    allow: Names = None,
) -> Aggregation:
    """Set the models' raw metrics side by side, and combine them. Nothing is normalised.

    Args:
        metrics: The aggregated metrics, as a path or a list of dictionaries. Without them, every
            dataset and metric is a column.
        exclude_datasets: Datasets to leave out, with the aggregated metrics that use them.
        runs: Keep only the runs that match: results files, or values of a ``run`` column.

    The other arguments, and the exceptions, are those of ``analyze``.
    """
    options = locals()
    fields, view, messages = _native.aggregate(sort_out(results), metrics, options)
    _warn(messages, fields["diagnostics"])
    return Aggregation(fields, view)


def _warn(messages: List[str], diagnostics: List[Diagnostic]) -> None:
    """Warn at the line that called the public function."""
    for message, diagnostic in zip(messages, diagnostics):
        warning = QuickdashWarning(message)
        warning.diagnostic = diagnostic
        warnings.warn(warning, stacklevel=3)
