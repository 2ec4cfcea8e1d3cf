import pytest
from invented import ROOT

import quickdash


@pytest.fixture(autouse=True)
def _from_the_repository_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def example():
    """The rows and the bundle of the repository's small example."""
    config = quickdash.load_config(
        catalogue="configs/examples/catalogue.yaml",
        weights="configs/examples/weights.yaml",
        eval_set="configs/examples/eval-set.yaml",
    )
    return quickdash.read_results("examples/scores.csv"), config
