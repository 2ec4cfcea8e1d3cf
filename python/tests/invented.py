"""A small invented benchmark suite, and helpers that the tests share."""

import csv
import json
import subprocess
import sys
from pathlib import Path

import quickdash

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "quickdash"]
TASKS = ["quiz_en", "quiz_fr", "quiz_de", "sums_easy", "sums_hard", "mt_en_fr"]


def an_eval(name, category, **more):
    return {
        "name": name,
        "category": category,
        "match": {"regex": f"{name}_.+"},
        "metric": "acc",
        "metric_filter": "none",
        "shots": 5,
        "score": {"scale": 1},
        **more,
    }


def catalogue(**quiz):
    """Three evals: one in three languages, one of two components, and a translation."""
    components = [
        {"name": "easy", "match": {"name": "sums_easy"}, "relative_weight": 1},
        {"name": "hard", "match": {"name": "sums_hard"}, "relative_weight": 3},
    ]
    pair = {"source_language": "eng_Latn", "target_language": "fra_Latn"}
    return {
        "version": 1,
        "name": "Invented",
        "evals": [
            an_eval("quiz", "facts", **quiz),
            an_eval("sums", "math", aggregation={"components": components}),
            an_eval("mt", "facts"),
        ],
        "languages": [
            {"tasks": ["quiz_en", *TASKS[3:5]], "scope": "single", "language": "eng_Latn"},
            {"tasks": ["quiz_fr"], "scope": "single", "language": "fra_Latn"},
            {"tasks": ["quiz_de"], "scope": "single", "language": "deu_Latn"},
            {"tasks": ["mt_en_fr"], "scope": "translation", **pair},
        ],
    }


def profile(**more):
    return {"version": 1, "name": "Halves", "weights": {"facts": 0.5, "math": 0.5}, **more}


def eval_set(mode="available", **more):
    return {"version": 1, "name": "Chosen", "mode": mode, **more}


def bundle(quiz=None, weights=None, chosen=None):
    return quickdash.load_config(catalogue(**quiz or {}), weights or profile(), chosen)


def row(model, task, value=0.5, **more):
    return {
        "checkpoint": model,
        "task": task,
        "metric": "acc",
        "filter": "none",
        "n_shot": 5,
        "harness": "lm-eval",
        "backend": "hf",
        "value": value,
        **more,
    }


def rows(without=(), **changes):
    """Models A, which scores 35, and B, which scores 50. `changes` are A's, by task."""
    values = dict(zip(TASKS, [0.8, 0.6, 0.4, 0.6, 0.2, 0.2]))
    a = [{**row("A", task, values[task]), **changes.get(task, {})} for task in TASKS]
    return [one for one in a if one["task"] not in without] + [row("B", task) for task in TASKS]


def nodes(node):
    yield node
    for child in node["children"]:
        yield from nodes(child)


def write_csv(path, table):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(table[0]))
        writer.writeheader()
        writer.writerows(table)
    return path


def write_config(path, config):
    """JSON is YAML too."""
    path.write_text(json.dumps(config))
    return path


def command(*args):
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, encoding="utf-8")
