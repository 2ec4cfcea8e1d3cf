"""Tells paths, rows and data frames apart."""

import os
from itertools import chain, islice
from typing import Any, Iterable, List, Mapping, NamedTuple, Optional, Protocol, Sequence, Union

Path = Union[str, "os.PathLike[str]"]
Paths = Union[Path, Iterable[Path]]


class Frame(Protocol):
    """A pandas or polars data frame."""

    @property
    def columns(self) -> Any: ...


Results = Union[Paths, Iterable[Mapping[str, Any]], Frame]


class Input(NamedTuple):
    """Paths, or else rows: mappings or, with ``columns``, tuples."""

    paths: Sequence[str] = ()
    rows: Iterable[Any] = ()
    columns: Optional[List[str]] = None


def sort_out(results: Any) -> Input:
    """What ``results`` are. Frames are known by their methods, so no library is imported."""
    if _is_path(results):
        return Input(paths=[os.fsdecode(results)])
    if hasattr(type(results), "itertuples"):
        return _pandas(results)
    if hasattr(type(results), "iter_rows"):
        return Input(rows=results.iter_rows(), columns=results.columns)
    if hasattr(type(results), "collect"):
        return sort_out(results.collect())
    if isinstance(results, Mapping) or not isinstance(results, Iterable):
        expected = "paths, a list of row dictionaries or a data frame"
        raise ValueError(f"results: expected {expected}, but found `{type(results).__name__}`")

    rest = iter(results)
    first = list(islice(rest, 1))
    items = chain(first, rest)
    return Input(paths=paths_of(items)) if any(map(_is_path, first)) else Input(rows=items)


def paths_of(paths: Any) -> List[str]:
    """One path or several, as a list."""
    is_many = isinstance(paths, Iterable) and not _is_path(paths)
    items = list(paths) if is_many else [paths]
    for item in items:
        if not _is_path(item):
            raise ValueError(f"results: expected a path, but found `{type(item).__name__}`")
    return [os.fsdecode(item) for item in items]


def _is_path(value: object) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def _pandas(frame: Any) -> Input:
    # `set_index` and `groupby` move columns into the index.
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels:
        frame = frame.reset_index(level=levels)
    columns = [column.tolist() for _, column in frame.items()]
    return Input(rows=zip(*columns), columns=[str(name) for name in frame.columns])
