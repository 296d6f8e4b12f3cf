import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score, roc_curve

from essgui.methods.gep import kernels
from essgui.methods.gep.evaluator import Evaluator, block_rows, terminal_rows
from essgui.methods.gep.genes import FUNCTIONS, Genome
from tests.plain_gep import gene_values, spell

NAMES = ("a", "b", "c")


def compiled_values(gene, features):
    values = block_rows(1, len(features))[0]
    kernels.evaluate_gene(gene, terminal_rows(features), block_rows(20, kernels.BLOCK), values)
    return values[: len(features)]


@pytest.fixture(scope="module")
def problem():
    random = np.random.default_rng(0)
    features = random.uniform(-1, 1, (1203, 3))
    return features, features[:, 0] * features[:, 1] + random.normal(0, 0.3, 1203) > 0.2


@pytest.mark.parametrize("function", FUNCTIONS)
def test_each_function_matches_its_rule_at_every_magnitude(function):
    sizes = np.r_[0, 10.0 ** np.linspace(-6, 6, 40)]
    values = np.r_[sizes, -sizes].astype(np.float32).astype(float)
    features = np.array(np.meshgrid(values, values)).reshape(2, -1).T
    gene = spell(f"{function} a b", 41, NAMES)
    expected = gene_values(gene, features)
    assert compiled_values(gene, features) == pytest.approx(expected, rel=1e-5, abs=1e-7)


def test_random_genes_agree_with_a_recursive_evaluator(problem):
    features, random = problem[0], np.random.default_rng(1)
    genes = Genome(3, 20, 60).population(1500, random)[:, 0]
    genes[:500, :12] = random.integers(len(FUNCTIONS), size=(500, 12))  # large trees
    agreement = [
        np.isclose(compiled_values(g, features), gene_values(g, features), 1e-3, 1e-4).mean()
        for g in genes
    ]
    # Single precision may differ where nearly equal numbers are subtracted or compared.
    assert min(agreement) > 0.9
    assert np.mean(agreement) > 0.9999


@pytest.mark.parametrize("text", ["a", "* a b", "+ * c a b", "exp * a b", "max 0.2 * a b"])
def test_fitness_is_the_auc_or_the_best_sspn(problem, text):
    features, labels = problem
    gene = spell(text, 9, NAMES)
    scores = gene_values(gene, features)
    false_rate, sn, _ = (part[1:-1] for part in roc_curve(labels, scores, drop_intermediate=False))
    tp, fp = sn * labels.sum(), false_rate * (~labels).sum()
    tn, fn = (~labels).sum() - fp, labels.sum() - tp
    sspn = sn * (1 - false_rate) * tp / (tp + fp) * tn / (tn + fn)
    for fitness, expected, slack in (
        ("auc", roc_auc_score(labels, scores), 0.003),
        ("sspn", sspn.max(), 0.008),
    ):
        measured, _ = Evaluator(Genome(3, 4, 9), features, labels, fitness)(gene[None, None])
        assert measured[0] == pytest.approx(expected, abs=slack)


@pytest.mark.parametrize("text", ["0.5", "- a a", "- + a a 1.0"])
def test_a_constant_formula_has_no_fitness(problem, text):
    gene = spell(text, 9, NAMES)
    assert Evaluator(Genome(3, 4, 9), *problem, "auc")(gene[None, None])[0] == [0]


def test_linked_genes_get_the_weights_of_ridge_regression(problem):
    features, labels = problem
    genes = np.array([spell(text, 5, NAMES) for text in ("* a b", "exp c", "+ a c", "0.5")])
    fitness, weights = Evaluator(Genome(3, 2, 5, 4), features, labels, "auc").measure(genes[None])
    terms = np.column_stack([gene_values(gene, features) for gene in genes[:3]])
    ridge = Ridge(alpha=0.01 * len(labels)).fit(terms / terms.std(axis=0), labels)
    assert weights[0] == pytest.approx([*ridge.coef_ / terms.std(axis=0), 0], abs=1e-5)
    assert fitness[0] == pytest.approx(roc_auc_score(labels, terms @ weights[0, :3]), abs=0.001)


def test_an_expression_is_evaluated_once_whatever_is_unexpressed(problem, monkeypatch):
    evaluator, counts = Evaluator(Genome(3, 4, 9), *problem, "auc"), []
    measure = evaluator.measure
    monkeypatch.setattr(evaluator, "measure", lambda c, p: counts.append(len(c)) or measure(c, p))
    population = np.array([[spell(t, 9, NAMES)] for t in ("* a b a", "* a b c", "* a c", "a +")])
    (first, sizes), (again, _) = evaluator(population), evaluator(population[::-1].copy())
    assert counts == [3, 0]
    assert sizes.tolist() == [3, 3, 3, 1]
    assert first.tolist() == again[::-1].tolist() == measure(population)[0].tolist()
