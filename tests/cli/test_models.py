import io
import json
import signal
from contextlib import nullcontext

import pandas as pd
import pytest

import essgui
from essgui.cli import models
from essgui.data.progress import Progress

SMALL = "--folds", 3, "--population", 100, "--generations", 8


def test_train_save_and_predict_give_the_same_as_python(run, tmp_path):
    path, scores = tmp_path / "model.json", tmp_path / "scores.csv"
    status, out, notes = run(
        "train", "--model", "logistic, GEP", *SMALL, "--save", path, "--out-of-fold", scores
    )
    table = pd.read_csv(io.StringIO(out))
    expected = essgui.train("demo", ["gep", "logistic"], 3, population=100, generations=8)
    assert status == 0
    assert list(table.columns[:4]) == ["model", "fold", "auc", "aupr"]
    assert table["model"].tolist() == ["gep"] * 3 + ["logistic"] * 3
    assert table["auc"].tolist() == pytest.approx(expected["auc"].tolist())
    assert json.loads(path.read_text())["text"] == expected.attrs["model"].text
    assert expected.attrs["model"].text in notes
    assert pd.read_csv(scores)[["gep", "logistic"]].count().tolist() == [2000, 2000]

    ranked = pd.read_csv(io.StringIO(run("predict", "--load", path)[1]))
    assert list(ranked.columns[:5]) == ["rank", "protein", "name", "score", "status"]
    assert ranked["protein"].equals(essgui.predict("demo", expected.attrs["model"])["protein"])
    assert ranked["score"].is_monotonic_decreasing
    assert set(ranked["data"]) == set(table["data"]) == {"simulated"}


def test_features_and_size_can_be_limited(demo):
    options = {"folds": 0, "features": "ION, compartments", "generations": 10}
    whole, short = (essgui.train(demo, max_size=n, **options).attrs["model"] for n in (None, 8))
    assert short.size <= 8 < whole.size
    assert whole.features.keys() <= {"ion", *demo.evidence.localisation.names}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["train", "--model", "j48"], "no model called 'j48'"),
        (["train", "--model", "combined", "--save", "model.json"], "Only a GEP formula"),
        (["train", "--save", "absent/model.json"], "folder that exists"),
        (["train", "--population", "-5"], "'population'"),
        (["train", "--use", "colour"], "no feature called 'colour'"),
        (["predict"], "--load"),
        (["predict", "--load", "absent.json"], "absent.json"),
    ],
)
def test_bad_requests_exit_with_one_message(run, words, message):
    status, out, notes = run(*words)
    assert (status, out) == (2, "")
    assert message in notes


def test_an_interrupt_keeps_and_saves_the_best_formula_so_far(run, tmp_path, monkeypatch):
    def interrupt(_, text):
        if "generation 3," in text:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(models, "shown_progress", lambda: nullcontext(Progress(interrupt)))
    status, _, notes = run("train", "--generations", 100_000, "--save", tmp_path / "model.json")
    assert status == 130
    assert "Stopped early" in notes
    assert json.loads((tmp_path / "model.json").read_text())["origin"]["generations"] == 3
