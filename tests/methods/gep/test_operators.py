import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from essgui.methods.gep import operators
from essgui.methods.gep.genes import FIRST_FEATURE, FIRST_TERMINAL, Genome
from tests.plain_gep import gene_values

OPERATORS = [
    operators.mutate,
    operators.transpose_insertion,
    operators.transpose_root,
    operators.cross_at_one_point,
    operators.cross_at_two_points,
]
PAPER = Genome(features=32, head=20, length=60)


def before_and_after(operator, genome=PAPER):
    random = np.random.default_rng(1)
    parents = genome.population(300, random)
    return parents[:, 0], operator(parents, genome, random)[:, 0]


@pytest.mark.parametrize("operator", OPERATORS)
@given(*(st.integers(*span) for span in [(2, 20), (1, 20), (1, 4), (0, 7), (0, 10**6)]))
def test_every_operator_yields_valid_genes(operator, head, spare, genes, count, state):
    genome, random = Genome(3, head, 2 * head + spare, genes), np.random.default_rng(state)
    parents = genome.population(count, random)
    untouched = parents.copy()
    children = operator(operator(parents, genome, random), genome, random)
    assert np.array_equal(parents, untouched)
    assert (children.shape, children.dtype) == (parents.shape, parents.dtype)
    assert (children[:, :, head:] >= FIRST_TERMINAL).all()
    assert (children < FIRST_FEATURE + 3).all()
    for gene in children.reshape(-1, genome.length):
        assert np.isfinite(gene_values(gene, random.uniform(-1, 1, (4, 3)))).all()


def test_mutation_changes_one_symbol_anywhere():
    changed = np.not_equal(*before_and_after(operators.mutate))
    assert changed.sum(axis=1).max() == 1
    assert changed[:, :20].sum() > 60
    assert changed[:, 20:].sum() > 150


@pytest.mark.parametrize(
    ("operator", "places"),
    [(operators.transpose_insertion, range(1, 20)), (operators.transpose_root, [0])],
)
def test_transposition_inserts_a_copied_run_into_the_head(operator, places):
    parents, children = before_and_after(operator)
    moved = 0
    for parent, child in zip(parents.tolist(), children.tolist(), strict=True):
        assert child[20:] == parent[20:]
        if child != parent:
            moved += 1
            runs = [(parent * 2)[i : i + n] for i in range(60) for n in (1, 2, 3)]
            assert any(
                child[:20] == (parent[:p] + r + parent[p:])[:20] for p in places for r in runs
            )
            assert child[0] < FIRST_TERMINAL if places == [0] else child[0] == parent[0]
    assert moved > 250


@pytest.mark.parametrize(
    ("operator", "cuts"), [(operators.cross_at_one_point, 1), (operators.cross_at_two_points, 2)]
)
def test_crossover_swaps_stretches_between_partners(operator, cuts):
    parents = np.tile(np.array([20, 21], np.uint16), 100)[:, None, None].repeat(60, axis=2)
    children = operator(parents, PAPER, np.random.default_rng(0))[:, 0].astype(int)
    assert (children[::2] + children[1::2] == 41).all()
    switches = np.count_nonzero(np.diff(children), axis=1)
    assert switches.max() == np.median(switches) == cuts
