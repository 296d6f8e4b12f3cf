import numpy as np
import pytest
from matplotlib.mathtext import MathTextParser

from essgui.methods.gep.formula import evaluate, express, size
from essgui.methods.gep.genes import FUNCTIONS, Genome
from essgui.methods.gep.printing import as_latex, as_text
from essgui.methods.gep.simplify import simplify
from tests.plain_gep import gene_values, spell, text_values

DOMAINS = {"pec": "signed", "ion": "non-negative", "nucleus": "binary", "vacuole": "binary"}
NAMES = tuple(DOMAINS)


@pytest.fixture(scope="module")
def features():
    """Random proteins, and ones at the ends of every range."""
    random = np.random.default_rng(0)
    table = np.column_stack(
        [random.uniform(-1, 1, 30), random.random(30), *random.integers(2, size=(2, 30))]
    )
    table[:6, :2] = [[-1, 0], [-1, 1], [0, 0], [0, 1], [1, 0], [1, 1]]
    return table


@pytest.mark.parametrize("state", range(4))
def test_written_simplified_and_printed_formulas_give_the_genes_values(features, state):
    random = np.random.default_rng(state)
    genes = Genome(4, 20, 60).population(300, random)[:, 0]
    genes[:, : 4 * state] = random.integers(len(FUNCTIONS), size=(300, 4 * state))
    columns = dict(zip(NAMES, features.T, strict=True))
    for gene in genes:
        expected = pytest.approx(gene_values(gene, features), rel=1e-6, abs=1e-6)
        written = express(gene, NAMES)
        for formula in (written, simplify(written, DOMAINS)):
            assert evaluate(formula, columns) + np.zeros(30) == expected, as_text(written)
            assert text_values(as_text(formula), columns) == expected, as_text(formula)
        rounded = simplify(written, DOMAINS, digits=4)
        values = evaluate(rounded, columns) + np.zeros(30)
        assert np.isfinite(values).all()
        assert text_values(as_text(rounded), columns) == pytest.approx(values, rel=1e-6, abs=1e-6)


@pytest.mark.parametrize(
    ("karva", "text"),
    [
        ("+ ion ion", "2 * ion"),
        ("- + ion ion pec", "pec"),
        ("/ ion 0.2", "5 * ion"),
        ("/ ion pec", "ion / max(abs(pec), 0.001)"),
        ("/ pec + ion 0.5", "pec / (ion + 0.5)"),
        ("/ 0.5 ion", "0.5 / max(ion, 0.001)"),
        ("sqrt ion", "sqrt(ion)"),
        ("sqrt pec", "sqrt(abs(pec))"),
        ("log exp pec", "pec"),
        ("max ion 1.0", "1"),
        ("min ion exp ion", "ion"),
        ("* nucleus nucleus", "nucleus"),
        ("exp nucleus", "1.718 * nucleus + 1"),
        ("= ion ion", "1"),
        ("= ion - pec 0.5", "(abs(ion - (pec - 0.5)) < 0.001)"),
        ("- vacuole * ion - pec 0.1", "vacuole - ion * (pec - 0.1)"),
    ],
)
def test_simplifications_worked_by_hand(karva, text):
    assert as_text(simplify(express(spell(karva, 21, NAMES), NAMES), DOMAINS, 4)) == text


def test_size_counts_features_numbers_and_functions():
    assert size(("+", ("*", 0.5, "ion"), ("*", -1.0, "vacuole"))) == 5


def test_latex_is_typeset_and_keeps_names_as_text():
    formula = ("+", ("*", 2e-05, ("/", "a", ("sqrt", "b"))), ("*", -1.0, ("log", ("abs", "a"))))
    latex = as_latex(formula, {"a": "ION", "b": "50% c_1"})
    assert latex == (
        r"2 \times 10^{-5} \cdot \frac{\text{ION}}{\sqrt{\text{50\% c\_1}}}"
        r" - \ln\left(\left|\text{ION}\right|\right)"
    )
    every_function = ("max", ("=", "a", "b"), ("exp", ("min", "a", 1.0)), formula)
    assert MathTextParser("path").parse(f"${as_latex(every_function, {})}$").width > 0
