"""`python -m quickdash`, and that the functions give what it gives."""

import json
import os
import shutil
import signal
import subprocess
import sysconfig

import pytest
from invented import COMMAND, catalogue, command, profile, row, rows, write_config, write_csv

import quickdash

RUNS = "examples/runs"
METRICS = "configs/examples/aggregated-metrics.yaml"
A, B = "example/filtered@step32000", "example/baseline@step32000"
STARTER = ["--catalogue", "configs/catalogue.yaml", "--weights", "configs/weights/oellm.yaml"]


def assert_same_json(report, *args):
    done = command(*args, "--format", "json")
    assert done.returncode == 0, done.stderr
    # As text, so that the order of keys counts, and 1 is not 1.0.
    assert json.dumps(report, indent=0) == json.dumps(json.loads(done.stdout), indent=0)


@pytest.mark.parametrize("files", [[], STARTER], ids=["drafted", "starter"])
@pytest.mark.parametrize(
    ("name", "options", "args"),
    [
        ("analyze", {}, []),
        ("analyze", {"aggregate": "english_eval"}, ["--aggregate", "english_eval"]),
        ("compare", {"a": A, "b": B}, ["--compare", A, B]),
        ("compare", {"a": A, "b": B, "matching": "loose"}, ["compare", A, B, "--matching=loose"]),
        ("compare", {"a": A, "b": B, "by": "task"}, ["compare", A, B, "--by", "task"]),
        ("rank", {"baseline": B, "missing": True}, ["rank", "--baseline", B, "--missing"]),
        ("rank", {"coverage": "own"}, ["rank", "--coverage", "own"]),
        ("rank", {"models": ["*2000", A]}, ["rank", "--models", "*2000", "--models", A]),
        ("trend", {}, ["trend"]),
        ("trend", {"step_pattern": r"(\d+)000$"}, ["trend", "--step-pattern", r"(\d+)000$"]),
    ],
)
def test_reports_equal_the_commands_json(name, options, args, files):
    config = quickdash.load_config(*files[1::2]) if files else None
    report = getattr(quickdash, name)(RUNS, config, diagnostics="collect", **options)
    assert_same_json(report, *args, RUNS, *files)


@pytest.mark.parametrize(
    ("options", "args"),
    [
        ({}, []),
        ({"metrics": METRICS}, ["--metrics", METRICS]),
        ({"exclude_datasets": "mmlu*"}, ["--exclude-dataset", "mmlu*"]),
        ({"runs": "*03-1*", "models": "*code*"}, ["--runs", "*03-1*", "--models", "*code*"]),
    ],
)
def test_aggregations_equal_the_commands_json(options, args):
    report = quickdash.aggregate(RUNS, diagnostics="collect", **options)
    assert_same_json(report, "aggregate", RUNS, *args)


def test_aggregated_metrics_may_be_a_list_and_repeats_are_averaged():
    members = [{"data_name": task, "metric_names": ["acc"]} for task in ["quiz_en", "quiz_fr"]]
    metrics = [{"name": "quizzes", "method": "average", "metrics": members}]
    table = [*rows(), row("A", "quiz_en", 0.4)]
    report = quickdash.aggregate(table, metrics, diagnostics="collect")
    assert [m["value"] for m in report.aggregates[0]["models"]] == pytest.approx([0.6, 0.5])
    with pytest.raises(ValueError, match="twice"):
        quickdash.aggregate(table, metrics, duplicates="error")


@pytest.mark.parametrize(("coverage", "steps"), [("shared", [1, 2]), ("all", [1, 2, 3])])
def test_an_unfinished_checkpoint_can_be_kept(coverage, steps):
    tasks = {1: ["piqa", "sciq", "boolq"], 2: ["piqa", "sciq", "boolq"], 3: ["piqa"]}
    table = [row(f"run@step{step}", task) for step in tasks for task in tasks[step]]
    report = quickdash.trend(table, coverage=coverage, diagnostics="collect")
    assert [point["step"] for point in report.runs[0]["points"]] == steps
    with pytest.raises(ValueError, match="share one coverage"):
        quickdash.trend(table, coverage="own")


@pytest.fixture
def flawed(tmp_path):
    """The arguments for results with one task at another shot count."""
    results = write_csv(tmp_path / "results.csv", rows(quiz_en={"n_shot": 0}))
    rules = write_config(tmp_path / "catalogue.yaml", catalogue())
    return [results, "--catalogue", rules, "--weights", write_config(tmp_path / "w.yml", profile())]


@pytest.mark.parametrize("matching", ["strict", "relaxed"])
def test_row_dictionaries_give_the_commands_json(flawed, matching):
    given = quickdash.read_results(flawed[0]), quickdash.load_config(flawed[2], flawed[4])
    report = quickdash.analyze(*given, matching=matching, diagnostics="collect")
    assert f"{matching}_shot_setting" in [d["code"] for d in report.diagnostics]
    assert_same_json(report, *flawed, "--matching", matching)


def test_warnings_go_to_standard_error_and_fail_only_when_strict(flawed):
    lenient, strict = command(*flawed), command(*flawed, "--strict")
    assert (lenient.returncode, strict.returncode, strict.stdout) == (0, 1, "")
    assert "strict_shot_setting" in lenient.stderr
    assert "strict_shot_setting" in strict.stderr
    assert "quiz_fr" in lenient.stdout
    assert "warning" not in lenient.stdout


@pytest.mark.parametrize("args", [["absent.csv"], ["--no-such-option"]])
def test_bad_input_exits_2(args):
    done = command(*args)
    assert (done.returncode, done.stdout) == (2, "")
    assert args[0] in done.stderr


def test_the_script_is_the_same_command():
    script = shutil.which("quickdash", path=sysconfig.get_path("scripts"))
    printed = subprocess.check_output([script, "--version"], encoding="utf-8")
    assert printed == command("--version").stdout == f"quickdash {quickdash.__version__}\n"


@pytest.mark.skipif(os.name != "posix", reason="needs named pipes")
def test_ctrl_c_stops_the_command(tmp_path):
    pipe = tmp_path / "results.csv"
    os.mkfifo(pipe)

    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    # Opening the pipe waits until the command reads from it.
    process = subprocess.Popen([*COMMAND, str(pipe)], preexec_fn=as_in_a_terminal)
    with process, open(pipe, "w"):
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=30) == -signal.SIGINT
