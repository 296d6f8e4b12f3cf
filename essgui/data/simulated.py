"""A simulated organism, for the demo and for benchmarks. No name in it is a real gene's."""

import numpy as np

from essgui.data.arrays import Floats, Indices
from essgui.data.dataset import AnswerKey, Dataset, Status
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence, Expression, Groups
from essgui.data.names import Names
from essgui.data.network import Network

DEMO = "demo"
_SAMPLES = 24
_COMPARTMENTS = ("nucleus", "cytoplasm", "mitochondrion", "membrane", "reticulum", "vacuole")


def simulate(
    proteins: int = 2000, interactions: int | None = None, random_state: int = RANDOM_STATE
) -> Dataset:
    """An organism of this many proteins and about this many interactions (5 a protein by default).

    Half the proteins form complexes, whose members interact, are co-expressed, share a
    compartment and tend to be essential together. The other interactions join proteins in
    proportion to a heavy-tailed stickiness.
    """
    interactions = 5 * proteins if interactions is None else interactions
    if proteins < 50 or not proteins <= interactions <= proteins**2 // 8:
        raise EssguiError(
            "A simulated organism needs at least 50 proteins, and between 1 and "
            "(proteins / 8) interactions for each."
        )
    random = np.random.default_rng(random_state)
    complex_of = _complexes(proteins, interactions, random)
    in_complex, count = complex_of >= 0, complex_of.max() + 1
    members = {f"simulated complex {c + 1}": np.flatnonzero(complex_of == c) for c in range(count)}
    network = _network(proteins, interactions, list(members.values()), random)

    vital = random.random(count) < 0.4
    chance = np.where(in_complex, np.where(vital[complex_of], 0.82, 0.07), 0.09)
    essential = random.random(proteins) < chance
    status = np.where(essential, Status.ESSENTIAL, Status.NON_ESSENTIAL)
    status[random.random(proteins) < 0.04] = Status.UNKNOWN

    home = np.where(vital, random.integers(0, 2, count), random.integers(0, 6, count))
    strays = ~in_complex | (random.random(proteins) < 0.2)
    place = np.where(strays, random.integers(0, 6, proteins), home[complex_of])
    compartments = {name: np.flatnonzero(place == i) for i, name in enumerate(_COMPARTMENTS)}
    evidence = Evidence(
        network,
        expression=Expression(
            tuple(f"simulated {i + 1}" for i in range(_SAMPLES)), _profiles(complex_of, random)
        ),
        orthology=np.round(99 * random.beta(0.9 + 0.7 * essential, 1.6)),
        localisation=Groups.from_members(compartments),
        complexes=Groups.from_members(members),
        length=3 * np.round(random.lognormal(6 + 0.1 * essential, 0.6)),
    )
    description = [
        f"Simulated subunit of complex {c + 1}" if c >= 0 else "Simulated protein"
        for c in complex_of
    ]
    names = Names(
        np.array([f"sim-{i + 1}" for i in range(proteins)], object),
        np.array(description, object),
        ((),) * proteins,
    )
    key = AnswerKey.from_status(status)
    return Dataset(DEMO, "Demo (simulated)", evidence, key, names, simulated=True)


def _complexes(proteins: int, interactions: int, random: np.random.Generator) -> Indices:
    """Each protein's complex, or -1. Denser networks get larger complexes."""
    typical = 1.8 * interactions / proteins
    sizes = np.maximum(3, random.lognormal(np.log(typical), 0.6, proteins // 6).astype(int))
    complex_of = np.full(proteins, -1)
    complex_of[: proteins // 2] = np.repeat(np.arange(len(sizes)), sizes)[: proteins // 2]
    return random.permutation(complex_of)


def _network(
    proteins: int, interactions: int, complexes: list[Indices], random: np.random.Generator
) -> Network:
    inside = np.hstack([m[np.array(np.triu_indices(len(m), 1))] for m in complexes])
    inside = inside[:, random.random(inside.shape[1]) < 0.4 * interactions / inside.shape[1]]
    stickiness = np.minimum(random.pareto(1.7, proteins) + 0.3, np.sqrt(proteins))
    loose = max(interactions - inside.shape[1], proteins)
    a, b = random.choice(proteins, (2, loose), p=stickiness / stickiness.sum())
    a[:proteins] = np.arange(proteins)  # so that no protein is left without a partner
    b[a == b] = (b[a == b] + 1) % proteins
    identifiers = [f"SIM{i + 1:06d}" for i in range(proteins)]
    return Network.from_indices(identifiers, np.r_[inside[0], a], np.r_[inside[1], b])


def _profiles(complex_of: Indices, random: np.random.Generator) -> Floats:
    """A wave for each complex and for each lone protein, with noise."""
    proteins = len(complex_of)
    source = np.where(complex_of >= 0, complex_of, complex_of.max() + 1 + np.arange(proteins))
    cycles = random.uniform(1, 4, source.max() + 1)[source, None]
    phase = random.random(source.max() + 1)[source, None]
    wave = np.sin(2 * np.pi * (cycles * np.linspace(0, 1, _SAMPLES) + phase))
    level = random.normal(8, 1, (proteins, 1))
    return np.round(level + wave + random.normal(0, 0.5, wave.shape), 3)
