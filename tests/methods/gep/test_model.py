import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import essgui
from essgui.data.errors import EssguiError
from essgui.methods.gep.model import Model
from tests.plain_gep import text_values

SAVED = Path(__file__).with_name("model-version-1.json")


def test_a_model_saved_by_the_first_version_still_predicts(demo):
    """The file was trained on simulated data. It must never be written again."""
    saved, evidence = json.loads(SAVED.read_text()), demo.evidence
    scores = essgui.rank(demo, [n for n, f in saved["features"].items() if f["source"] == "score"])
    columns = {n: scores[n] / scores[n].abs().max() for n in saved["features"] if n in scores}
    for group, name in enumerate(evidence.localisation.names):
        columns[name] = 1.0 * np.isin(np.arange(600), evidence.localisation.members(group))
    table = essgui.predict(demo, SAVED).sort_values("protein")
    expected = text_values(saved["text"], columns)
    assert table["score"].to_numpy() == pytest.approx(expected)
    assert ((table["predicted"] == "essential") == (expected > saved["threshold"])).all()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_model_survives_saving_and_an_editor(tmp_path, encoding):
    model, path = Model.load(SAVED), tmp_path / "model.json"
    model.save(path)
    path.write_text(path.read_text(), encoding, newline="\r\n")
    assert Model.load(path) == model


def test_every_missing_feature_is_named(demo):
    bare = replace(demo, evidence=replace(demo.evidence, orthology=None, localisation=None))
    with pytest.raises(EssguiError, match="ION needs ortholog counts") as caught:
        essgui.predict(bare, SAVED)
    assert "no compartment 'nucleus'" in str(caught.value)


def test_compartments_match_whatever_their_case_and_a_simulated_model_says_so(demo):
    places = demo.evidence.localisation
    shouted = replace(places, names=tuple(name.upper() for name in places.names))
    other = replace(demo, evidence=replace(demo.evidence, localisation=shouted), simulated=False)
    table = essgui.predict(other, SAVED)
    assert table["score"].equals(essgui.predict(demo, SAVED)["score"])
    assert set(table["model"]) == {"trained on simulated data"}


def nested(depth):
    return ["abs", nested(depth - 1)] if depth else 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "newer essgui"),
        ({"version": None}, "version"),
        ({"format": "other"}, "not a model"),
        ({"threshold": "high"}, "threshold"),
        ({"threshold": float("nan")}, "threshold"),
        ({"formula": ["sin", "ion"]}, "known function"),
        ({"formula": [["+"], 1, 2]}, "known function"),
        ({"formula": ["/", 1, 2, 3]}, "cannot take 3"),
        ({"formula": ["+", 1, float("inf")]}, "not a number"),
        ({"formula": "print(1)"}, "disagree"),
        ({"formula": nested(200)}, "nested too deeply"),
        ({"formula": ["+", *[1] * 6000]}, "over 5,000 parts"),
        ({"formula": ["/", 1, 0], "features": {}}, "no finite value"),
    ],
)
def test_a_damaged_model_gets_a_message(tmp_path, demo, changes, message):
    path = tmp_path / "model.json"
    path.write_text(json.dumps(json.loads(SAVED.read_text()) | changes))
    with pytest.raises(EssguiError, match=message):
        essgui.predict(demo, path)


@pytest.mark.parametrize(
    "content",
    [b"", b"protein,score\n", b"\x80\x04\x95", b"[]", b"[" * 100_000, b" " * 2_000_000, None],
    ids=["empty", "table", "binary", "list", "deep", "huge", "absent"],
)
def test_other_files_are_refused_by_name(tmp_path, content):
    if content is not None:
        (tmp_path / "thing.json").write_bytes(content)
    with pytest.raises(EssguiError, match=r"^thing\.json"):
        Model.load(tmp_path / "thing.json")
