import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

from essgui.data.errors import EssguiError
from essgui.export.figures import plot_svg, save_plot
from essgui.export.network_figure import fully_named, picture_svg, save_picture
from essgui.figures.plot import Plot, Series
from essgui.workspace.drawing import Drawing

X = np.arange(1.0, 6.0)
STYLES = {
    "line": "#D55E00",
    "dashed": "#0072B2",
    "dotted": "#009E73",
    "points": "#CC79A7",
    "line+points": "#E69F00",
    "bars": "#56B4E9",
}


def words(svg):
    root = ElementTree.fromstring(svg)
    return ["".join(text.itertext()) for text in root.iter("{http://www.w3.org/2000/svg}text")]


def picture_of(workspace):
    drawing = workspace.section(Drawing)
    workspace.jobs.wait()
    return drawing.picture()


@pytest.mark.parametrize(("style", "colour"), STYLES.items())
def test_every_style_is_drawn_in_its_colour_at_print_size(tmp_path, style, colour):
    series = Series("", X, X - 1, colour, style, X - 1.5, X + 0.5)
    save_plot(
        Plot("T", series=(series,), categories=tuple("abcde") * (style == "bars")),
        tmp_path / "p.png",
    )
    with Image.open(tmp_path / "p.png") as image:
        assert image.width / image.info["dpi"][0] * 25.4 == pytest.approx(170, abs=0.2)
        pixels = np.asarray(image.convert("RGB"))
    assert (pixels == list(bytes.fromhex(colour[1:]))).all(axis=2).sum() > 300


def test_every_word_of_a_plot_stays_text(tmp_path, odd_names):
    labels = [*odd_names, "_hidden", r"$\broken{$"]
    series = tuple(Series(label, X, X * n) for n, label in enumerate(labels))
    save_plot(Plot("$a$ <i>", "$x$ & y", "bell\x07", series, note="$n$"), tmp_path / "p.svg")
    found = words((tmp_path / "p.svg").read_bytes())
    assert {*labels, "$a$ <i>", "$x$ & y", "bell\ufffd", "$n$"} <= set(found)


def test_a_pdf_embeds_a_real_font_and_is_the_same_each_time(tmp_path):
    plot = Plot("Title", series=(Series("CPPK", X, X),))
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: save_plot(plot, tmp_path / name), ["a.pdf", "b.PDF"]))
    content = (tmp_path / "a.pdf").read_bytes()
    assert content == (tmp_path / "b.PDF").read_bytes()
    assert b"/FontFile2" in content
    assert b"/Type3" not in content
    width = float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", content)[1])
    assert width / 72 * 25.4 == pytest.approx(170)


def test_gaps_and_empty_plots_are_drawn():
    gaps = Series("gaps", X, np.full(5, np.nan)), Series("none", X[:0], X[:0])
    assert {"gaps", "none"} <= set(words(plot_svg(Plot("T", series=gaps))))
    assert words(plot_svg(Plot("ROC", note="It needs a key."))) == ["ROC", "It needs a key."]


def test_a_bad_name_or_folder_is_explained_and_leaves_nothing(tmp_path):
    with pytest.raises(EssguiError, match=r"\.png, \.svg or \.pdf"):
        save_plot(Plot("T"), tmp_path / "p.jpg")
    with pytest.raises(EssguiError, match="Could not write"):
        save_plot(Plot("T"), tmp_path / "missing" / "p.png")
    assert not list(tmp_path.iterdir())


def test_the_network_has_its_legend_and_says_that_it_is_simulated(steered, tmp_path):
    save_picture(picture_of(steered), tmp_path / "n.svg", "Step 25")
    found = words((tmp_path / "n.svg").read_bytes())
    assert {"Step 25", "seed", "added by hand", "skipped", "Simulated data."} <= set(found)
    assert steered.dataset.names.name[steered.run.picks[24]] in found


def test_no_two_words_of_the_network_touch_or_leave_the_page(steered, monkeypatch, tmp_path):
    steered.go_to(300)
    picture, boxes, savefig = picture_of(steered), [], Figure.savefig

    def measure(figure, *arguments, **options):
        savefig(figure, *arguments, **options)
        (axes,) = figure.axes
        figure.set_dpi(600)
        parts = [*(text for text in axes.texts if text.get_text()), axes.get_legend()]
        boxes.extend(part.get_window_extent().padded(-3) for part in parts)
        assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())

    monkeypatch.setattr(Figure, "savefig", measure)
    save_picture(fully_named(steered.section(Drawing).scene, picture), tmp_path / "n.png")
    assert len(boxes) > 40
    assert not [pair for pair in combinations(boxes, 2) if pair[0].overlaps(pair[1])]


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", "a&b/../c", "$x_1$"])
def test_odd_names_stay_text_in_the_network(odd_workspace, name):
    odd_workspace.select([odd_workspace.dataset.network.position[name]])
    assert name in words(picture_svg(picture_of(odd_workspace)))
