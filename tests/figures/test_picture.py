from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree

from essgui.data.dataset import Dataset
from essgui.figures import legend
from essgui.figures.labels import place_labels
from essgui.figures.layout import arrange
from essgui.figures.raster import Raster
from essgui.figures.scene import Scene
from essgui.figures.ties import Ties
from essgui.methods.registry import METHODS
from tests.graphs import graphs, indices, network_from, network_of

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def scene_of(dataset, seeds, **looks):
    run = METHODS["cppk"].run(dataset.evidence, seeds)
    ties = Ties.of(dataset.evidence)
    return Scene(dataset, run, ties, **looks), arrange(ties, run)


@pytest.fixture(scope="module")
def laid_out(demo):
    return scene_of(demo, np.flatnonzero(demo.key.essential)[:20])


def test_complexes_stand_apart(demo, laid_out):
    _, positions = laid_out
    complexes = demo.evidence.complexes
    complex_of = np.full(demo.network.size, -1)
    complex_of[complexes.protein] = complexes.group
    nearest = KDTree(positions).query(positions[complexes.protein], k=2)[1][:, 1]
    assert (complex_of[nearest] == complexes.group).mean() > 0.85


def test_no_two_of_dips_proteins_overlap(dip, dip_draws):
    _, positions = scene_of(dip, dip_draws[0])
    assert not KDTree(positions).query_pairs(0.85)


@given(graphs(), st.integers(0, 14))
def test_a_picture_draws_exactly_the_interactions_of_the_set(graph, step):
    dataset = Dataset.of(network_of(graph))
    scene, positions = scene_of(dataset, np.array([0]))
    step, names = min(step, len(scene.run)), dataset.network.proteins
    u, v, _ = scene.picture(positions, step).edges()
    expected = graph.subgraph(names[np.r_[0, scene.run.picks[:step]]]).edges
    assert sorted(map(sorted, zip(names[u], names[v], strict=True))) == sorted(
        map(sorted, expected)
    )
    assert np.isfinite(positions).all()


def test_the_newest_pick_is_in_focus_and_the_legend_lists_what_is_drawn():
    dataset = Dataset.of(network_from("A-B A-C B-C C-D E-F"))
    scene, positions = scene_of(dataset, indices(dataset.network, "A"))
    picture, names = scene.picture(positions, 2), dataset.network.proteins
    assert (names[picture.focus], set(names[picture.supporters])) == ("C", {"A", "B"})
    assert "".join(names[picture.proteins]) == "ABCD"
    assert picture.legend == (legend.SEED, legend.UNTESTED, legend.NEXT)


def test_stepping_about_gives_the_same_pixels_as_drawing_afresh(laid_out):
    scene, positions = laid_out
    points, raster = positions * 6 + 100, Raster()

    def draw(raster, step):
        return raster.draw(scene.picture(positions, step), points, (260, 200), WHITE, BLACK)

    for step in (50, 300, 299, 10):
        draw(raster, step)
    assert np.array_equal(draw(raster, 120), draw(Raster(), 120))
    assert not np.array_equal(draw(raster, 120), draw(raster, 10))


def test_a_picture_drawn_over_several_frames_ends_as_one_drawn_at_once(laid_out, monkeypatch):
    monkeypatch.setattr("essgui.figures.raster._LINES_AT_ONCE", 40)
    scene, positions = laid_out
    look, hurried = (positions * 6 + 100, (260, 200), WHITE, BLACK), Raster(patience=0)
    for step in (300, 220):
        picture = scene.picture(positions, step)
        frames = [hurried.draw(picture, *look)]
        while not hurried.finished:
            frames.append(hurried.draw(picture, *look))
        assert len(frames) > 2
        assert np.array_equal(frames[-1], Raster().draw(picture, *look))


@given(st.integers(0, 10**6))
def test_labels_stay_inside_and_never_touch(state):
    random = np.random.default_rng(state)
    anchors, boxes = random.uniform(0, 200, (40, 2)), random.uniform(8, 50, (40, 2))
    corners = place_labels(
        anchors, np.full(40, 4), boxes, np.arange(40) < 20, anchors, 3, (200, 200)
    )
    placed = [(at, at + box) for at, box in zip(corners, boxes, strict=True) if at[0] == at[0]]
    assert len(placed) > 3
    assert all((low >= 0).all() and (high <= 200).all() for low, high in placed)
    for (low, high), (other_low, other_high) in combinations(placed, 2):
        assert ((high <= other_low) | (other_high <= low)).any()
