import copy
import inspect
import pickle
import warnings

import pytest
from invented import an_eval, bundle, catalogue, eval_set, profile, row, rows

from quickdash import DiagnosticError, QuickdashWarning, analyze, compare, load_config

STRAYS = [*rows(), row("A", "stray"), row("B", "stray")]
FIXED = eval_set("fixed", evals=[{"name": "quiz"}])
TIED = [*rows(quiz_en={"n_shot": 4}), row("A", "quiz_en", n_shot=6)]


def collected(table, config, **options):
    return analyze(table, config, diagnostics="collect", **options).diagnostics


def test_each_diagnostic_warns_at_the_callers_line():
    with pytest.warns(QuickdashWarning, match=r"\[no_config\] [AB]: .*stray") as caught:
        report, line = analyze(STRAYS, bundle()), inspect.currentframe().f_lineno
    assert [warning.message.diagnostic for warning in caught] == report.diagnostics
    assert [(warning.filename, warning.lineno) for warning in caught] == [(__file__, line)] * 2


def test_collecting_is_silent():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert [d["model"] for d in collected(STRAYS, bundle())] == ["A", "B"]


def test_the_error_policy_raises_with_every_diagnostic():
    with pytest.raises(DiagnosticError, match="2 warnings") as caught:
        analyze(STRAYS, bundle(), diagnostics="error")
    assert isinstance(caught.value, ValueError)
    assert caught.value.diagnostics == collected(STRAYS, bundle())
    assert analyze(rows(), bundle(), diagnostics="error").diagnostics == []


def test_an_allowed_code_only_warns():
    with pytest.warns(QuickdashWarning):
        report = analyze(STRAYS, bundle(), diagnostics="error", allow="no_config")
    assert len(report.diagnostics) == 2


@pytest.mark.parametrize("policy", ["warn", "error"])
@pytest.mark.parametrize("clone", [copy.copy, lambda error: pickle.loads(pickle.dumps(error))])
def test_warnings_and_errors_survive_copying(policy, clone):
    with pytest.raises((QuickdashWarning, DiagnosticError)) as caught:
        analyze(STRAYS, bundle(), diagnostics=policy)
    error, twin = caught.value, clone(caught.value)
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
    assert "no_config" in str(vars(twin))


@pytest.mark.parametrize("policy", ["warn", "collect", "error"])
@pytest.mark.parametrize(
    ("table", "extra_evals", "message"),
    [
        ([*rows(), row("A", "quiz_en")], [], "twice"),
        (rows(quiz_en={"value": 80}), [], "80"),
        ([row("A", "quiz_x_y")], [an_eval("quiz_x", "facts")], "quiz_x_y"),
    ],
)
def test_bad_input_raises_under_every_policy(policy, table, extra_evals, message):
    rules = catalogue()
    rules["evals"] += extra_evals
    with pytest.raises(ValueError, match=message) as caught:
        analyze(table, load_config(rules), diagnostics=policy)
    assert not isinstance(caught.value, DiagnosticError)


CASES = [
    ("config_caveat", "included", rows(), {"quiz": {"warning": "Leaked."}}),
    ("no_config", "excluded", STRAYS, {}),
    ("not_used", "excluded", rows(), {"chosen": FIXED}),
    ("missing_scoring_field", "excluded", rows(quiz_en={"metric": "f1"}), {}),
    ("missing_scoring_setting", "excluded", rows(quiz_en={"filter": "other"}), {}),
    ("no_selected_score", "excluded", rows(mt_en_fr={"metric": "f1"}), {}),
    ("missing_suite_data", "excluded", rows(without=["quiz_de"]), {"chosen": FIXED}),
    ("relaxed_shot_setting", "included", rows(quiz_en={"n_shot": 0}), {}),
    ("ambiguous_shot_setting", "excluded", TIED, {}),
    ("incomplete_components", "excluded", rows(without=["sums_hard"]), {}),
    ("comparison_coverage", "excluded", rows(without=["quiz_de"]), {}),
    ("unknown_language", "included", [*rows(), row("A", "quiz_x"), row("B", "quiz_x")], {}),
    ("inconsistent_scoring_settings", "included", rows(quiz_en={"backend": "vllm"}), {}),
    ("invalid_sample_count", "included", rows(quiz_en={"n_samples": -1}), {}),
    ("sample_count_mismatch", "included", [row(m, "quiz_en", n_samples=ord(m)) for m in "AB"], {}),
    ("no_category_weight", "zero_weight", rows(), {"weights": profile(weights={"facts": 1})}),
]


@pytest.mark.parametrize(("code", "effect", "table", "config"), CASES, ids=[c[0] for c in CASES])
def test_each_condition_has_its_code(code, effect, table, config):
    options = {"a": "A", "b": "B", "matching": "relaxed", "diagnostics": "collect"}
    report = compare(table, bundle(**config), **options)
    found = next(d for d in report.diagnostics if d["code"] == code)
    ids = {m["id"] for model in [report.a, report.b] for m in model["measurements"]}
    assert found["effect"] == effect
    assert ids.issuperset(found["measurement_ids"])
    assert bool(found["measurement_ids"]) == (code not in ["config_caveat", "missing_suite_data"])


def test_tied_shot_counts_are_listed():
    found = {d["code"]: d for d in collected(TIED, bundle(), matching="relaxed")}
    tie = found["ambiguous_shot_setting"]
    assert (tie["expected_shots"], tie["actual_shots"]) == (5, [4, 6])
    assert "relaxed_shot_setting" not in found


def test_strict_shots_warn_once_a_count_and_leave_the_set_unmet():
    table = [row("A", "quiz_en", n_shot=0), row("A", "quiz_fr", n_shot=0)]
    report = analyze(table, bundle(chosen=FIXED), diagnostics="collect")
    found = sorted((d["code"], d["tasks"], d.get("actual_shots")) for d in report.diagnostics)
    assert found == [
        ("missing_suite_data", ["quiz_de"], None),
        ("strict_shot_setting", ["quiz_en", "quiz_fr"], 0),
    ]
    assert (len(report.coverage[0]["missing"]), report.coverage[0]["complete"]) == (3, False)


def test_unused_evals_and_alternate_metrics_do_not_warn():
    assert collected([row("A", "quiz_en"), row("A", "quiz_en", metric="f1")], bundle()) == []
