"""Stepping in the window against bare pyqtgraph, and the expansion against networkx.

It needs a display: `xvfb-run -s "-screen 0 1920x1080x24" python benchmarks/stepping.py`.
"""

import heapq
import statistics
from collections.abc import Iterator
from dataclasses import replace

import networkx as nx
import numpy as np
import pyqtgraph as pg
from driven_window import DrivenWindow, private_home
from harness import duration, print_table, seconds


def networkx_ceppk(graph: nx.Graph, profiles: dict[str, np.ndarray], seeds: list[str]) -> list[str]:
    """A plain but sensible version: weights once, running scores, and a heap."""
    for u, v, edge in graph.edges(data=True):
        shared = len(graph[u].keys() & graph[v].keys())
        both = u in profiles and v in profiles
        pcc = np.corrcoef(profiles[u], profiles[v])[0, 1] if both else 0.0
        edge["weight"] = (shared + 1) / min(len(graph[u]), len(graph[v])) * pcc
    members, scores, heap, picks = set(seeds), dict.fromkeys(graph, 0.0), [], []

    def admit(protein: str) -> None:
        for other, edge in graph[protein].items():
            if other not in members:
                scores[other] += edge["weight"]
                heapq.heappush(heap, (-round(scores[other], 9), other))

    for seed in seeds:
        admit(seed)
    while heap:
        key, protein = heapq.heappop(heap)
        if protein not in members and key == -round(scores[protein], 9):
            members.add(protein)
            picks.append(protein)
            admit(protein)
    return picks


def expansion_rows() -> Iterator[tuple[str, ...]]:
    import essgui
    from essgui.methods.registry import METHODS

    dataset = essgui.load("yeast-dip")
    network, values = dataset.network, dataset.evidence.expression.values
    seeds = dataset.key.draw_seeds(100, np.random.default_rng(0))
    names = network.proteins
    graph = nx.Graph(zip(*(names[ends] for ends in network.edge_ends), strict=True))
    profiles = {name: row for name, row in zip(names, values, strict=True) if row.std() > 0}

    def ours() -> list[str]:
        fresh = dataset.evidence.with_network(replace(network))  # nothing is remembered
        return list(names[METHODS["ceppk"].run(fresh, seeds).picks])

    def theirs() -> list[str]:
        return networkx_ceppk(graph, profiles, list(names[seeds]))

    assert ours() == theirs()
    mine, peer = seconds(ours), seconds(theirs, 3, warm_up=False)
    yield (
        "CEPPK weights and full expansion, DIP",
        duration(mine),
        duration(peer),
        f"{peer / mine:.0f}x",
    )


def graph_item_seconds(driven: DrivenWindow) -> float:
    """A bare GraphItem of the subgraph on show, at the same size, given its data and redrawn."""
    view = driven.window.explore.network
    picture, local = view.picture, np.zeros(len(view.picture.positions), int)
    local[picture.proteins] = np.arange(len(picture.proteins))
    edges = local[np.column_stack(picture.edges()[:2])]
    widget, item = pg.GraphicsLayoutWidget(show=True), pg.GraphItem()
    widget.addViewBox().addItem(item)
    widget.resize(view.size())

    def redraw() -> None:
        item.setData(pos=picture.points, adj=edges, size=7)
        driven.application.processEvents()

    driven.perform(redraw)
    result = seconds(redraw, 30)
    widget.close()
    return result


def step_rows() -> Iterator[tuple[str, ...]]:
    driven = DrivenWindow()
    cases = (("yeast-dip", 600), ("human-menche", 600), ("human-menche", 5000))
    for width, height in ((1366, 740), (1920, 1050)):
        driven.window.resize(width, height)
        for name, step in cases:
            driven.open(name)
            mine = statistics.median(driven.step_times(step - 60))
            peer = graph_item_seconds(driven)
            case = f"Step {step:,} with every panel, {name}, {width} px wide"
            yield case, duration(mine), duration(peer), f"{peer / mine:.1f}x"
    driven.close()


if __name__ == "__main__":
    with private_home():
        print_table(("Case", "essgui", "networkx", "Faster by"), expansion_rows())
        print_table(("Case", "essgui", "Bare GraphItem", "Faster by"), step_rows())
