"""The compiled loops that express chromosomes and measure their fitness.

Each function of a formula is one loop over a block of proteins, which the compiler turns into
vector instructions. The search works in single precision, for twice the proteins an instruction;
a finished model is scored in double precision by `formula.evaluate`.
"""

import numpy as np
from numpy.typing import NDArray

from essgui.data.arrays import Floats, Indices
from essgui.data.compiled import kernel
from essgui.methods.gep.genes import (
    FIRST_TERMINAL,
    FIRST_UNARY,
    LARGEST_EXPONENT,
    TINY,
    Symbols,
)

# Proteins in a block: few enough that a tree's intermediate values stay in the fastest cache.
BLOCK = 512
# Fitness is read from a histogram of the values within this many deviations of their mean.
BINS = 256
_DEVIATIONS = 4.0
# Neighbouring proteins count into different copies, so that equal values don't wait in line.
LANES = 4
# Keeps the weights of genes that nearly repeat each other small.
_RIDGE = 0.01

_ADD, _SUBTRACT, _MULTIPLY, _DIVIDE, _EQUAL, _MAX, _MIN, _SQRT, _LOG, _EXP = range(10)
f32, i32 = np.float32, np.int32

# These loops allocate nothing, and counting references to their slices would double their time.
_loop = kernel(_nrt=False, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})


@_loop
def _expressed_length(gene: Symbols) -> int:
    length, place = 1, 0
    while place < length:
        length += (gene[place] < FIRST_TERMINAL) + (gene[place] < FIRST_UNARY)
        place += 1
    return length


@_loop
def identify(population: Symbols, keys: NDArray[np.uint64], sizes: Indices) -> None:
    """Fill in a 64-bit digest of each chromosome's expressed symbols, and their number."""
    for i in range(len(population)):
        key, size = np.uint64(1), 0
        for gene in population[i]:
            length = _expressed_length(gene)
            size += length
            for place in range(length):
                key = (key + np.uint64(gene[place])) * np.uint64(0x9E3779B97F4A7C15)
                key ^= key >> np.uint64(29)
        keys[i], sizes[i] = key, size


@_loop
def _log(x: np.float32) -> np.float32:
    """The library's log and exp are calls, which would keep a loop from being vectorised.

    With x = m 2^e and m near 1, log x = e log 2 + 2 atanh((m - 1) / (m + 1)).
    """
    bits = f32(x).view(i32)
    exponent = i32(i32(bits - i32(0x3F3504F3)) >> i32(23))
    m = i32(bits - i32(exponent << i32(23))).view(f32)
    s = (m - f32(1)) / (m + f32(1))
    z = s * s
    series = f32(2) + z * (f32(2 / 3) + z * (f32(2 / 5) + z * f32(2 / 7)))
    return f32(exponent) * f32(np.log(2)) + s * series


@_loop
def _exp(x: np.float32) -> np.float32:
    """With x = e log 2 + r and r small, exp x = 2^e exp r."""
    exponent = np.floor(x * f32(1 / np.log(2)) + f32(0.5))
    r = x - exponent * f32(np.log(2))
    series = f32(1 / 6) + r * (f32(1 / 24) + r * (f32(1 / 120) + r * f32(1 / 720)))
    series = f32(1) + r * (f32(1) + r * (f32(1 / 2) + r * series))
    return series * i32(i32(i32(exponent) + i32(127)) << i32(23)).view(f32)


@_loop
def _larger(a: np.float32, b: np.float32) -> np.float32:
    """One instruction, where `max` would also look for NaN."""
    return a if a > b else b


@_loop
def _smaller(a: np.float32, b: np.float32) -> np.float32:
    return a if a < b else b


@kernel(inline="always")
def _apply(function: int, a: Floats, b: Floats, out: Floats) -> None:
    tiny = f32(TINY)
    if function == _ADD:
        for i in range(BLOCK):
            out[i] = a[i] + b[i]
    elif function == _SUBTRACT:
        for i in range(BLOCK):
            out[i] = a[i] - b[i]
    elif function == _MULTIPLY:
        for i in range(BLOCK):
            out[i] = a[i] * b[i]
    elif function == _DIVIDE:
        for i in range(BLOCK):
            out[i] = a[i] / _larger(abs(b[i]), tiny)
    elif function == _EQUAL:
        for i in range(BLOCK):
            out[i] = f32(1) if abs(a[i] - b[i]) < tiny else f32(0)
    elif function == _MAX:
        for i in range(BLOCK):
            out[i] = _larger(a[i], b[i])
    elif function == _MIN:
        for i in range(BLOCK):
            out[i] = _smaller(a[i], b[i])
    elif function == _SQRT:
        for i in range(BLOCK):
            out[i] = np.sqrt(abs(a[i]))
    elif function == _LOG:
        for i in range(BLOCK):
            out[i] = _log(_larger(abs(a[i]), tiny))
    elif function == _EXP:
        # Below -80 the result is zero to any purpose, and 2^e would leave single precision.
        for i in range(BLOCK):
            out[i] = _exp(_larger(_smaller(a[i], f32(LARGEST_EXPONENT)), f32(-80)))
    else:
        for i in range(BLOCK):
            out[i] = abs(a[i])


@_loop
def evaluate_gene(gene: Symbols, terminals: Floats, nodes: Floats, values: Floats) -> None:
    """Fill `values` from a row for each terminal, both padded to whole blocks.

    Read backwards, a Karva gene gives every node after its arguments. `nodes` is scratch space
    with a block for each place of the head.
    """
    if gene[0] >= FIRST_TERMINAL:
        column = terminals[gene[0] - FIRST_TERMINAL]
        for i in range(len(values)):
            values[i] = column[i]
        return
    length = _expressed_length(gene)
    for start in range(0, len(values), BLOCK):
        unread = length
        for place in range(min(length, len(nodes)) - 1, -1, -1):
            if gene[place] >= FIRST_TERMINAL:
                continue
            right = unread - 1
            unread = left = right - (gene[place] < FIRST_UNARY)
            x, y = gene[left] - FIRST_TERMINAL, gene[right] - FIRST_TERMINAL
            a = nodes[left] if x < 0 else terminals[x, start:]
            b = nodes[right] if y < 0 else terminals[y, start:]
            _apply(gene[place], a, b, nodes[place] if place else values[start:])


@_loop
def _total(values: Floats) -> np.float32:
    total = f32(0)
    for i in range(len(values)):
        total += values[i]
    return total


@_loop
def _dot(a: Floats, b: Floats) -> np.float32:
    total = f32(0)
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


@_loop
def _centre(values: Floats) -> float:
    """Subtract the mean and return the deviation: 0 if it overflows or is only rounding error."""
    mean = _total(values) / f32(len(values))
    squares = f32(0)
    for i in range(len(values)):
        values[i] -= mean
        squares += values[i] * values[i]
    deviation = np.sqrt(squares / len(values))
    return deviation if 1e-4 * abs(mean) + 1e-6 < deviation < 1e12 else 0.0


@_loop
def _link(values: Floats, count: int, essential: int, system: Floats, weights: Floats) -> None:
    """Put in the last row of `values` the sum of the others, weighted by ridge regression."""
    genes = len(weights)
    for g in range(genes):
        row = values[g, :count]
        deviation = _centre(row)
        if not deviation:
            row[:] = 0
        for h in range(g):
            system[g, h] = system[h, g] = _dot(row, values[h])
        system[g, g] = (1 + _RIDGE) * count * deviation**2 if deviation else 1.0
        weights[g] = _total(row[:essential])
    for g in range(genes):  # Gauss-Jordan; the ridge makes pivoting needless
        for h in range(genes):
            if h != g:
                factor = system[h, g] / system[g, g]
                weights[h] -= factor * weights[g]
                for k in range(g, genes):
                    system[h, k] -= factor * system[g, k]
    linked = values[genes]
    linked[:] = 0
    for g in range(genes):
        weights[g] /= system[g, g]
        weight, row = f32(weights[g]), values[g]
        for i in range(count):
            linked[i] += weight * row[i]


@_loop
def _tally(bins: NDArray[np.uint32], counts: Indices) -> None:
    whole = len(bins) // LANES
    for i in range(whole):
        for lane in range(LANES):
            counts[lane, bins[LANES * i + lane]] += 1
    for i in range(LANES * whole, len(bins)):
        counts[0, bins[i]] += 1


@_loop
def _fitness(values: Floats, essential: int, by_auc: bool, counts: Indices) -> float:
    """AUC, or SSPN at its best threshold. The essential proteins come first."""
    deviation = _centre(values)
    if not deviation:
        return 0.0
    others = len(values) - essential
    scale = f32(BINS / (2 * _DEVIATIONS * deviation))
    bins = values.view(np.uint32)
    for i in range(len(values)):
        position = _smaller(_larger(values[i] * scale + f32(BINS / 2), f32(0)), f32(BINS - 1))
        values[i] = i32(position).view(f32)  # `bins` is the same memory, read as integers
    counts[:] = 0
    _tally(bins[:essential], counts[0])
    _tally(bins[essential:], counts[1])
    tp = fp = area = best = 0.0
    for level in range(BINS - 1, -1, -1):
        hits = misses = 0
        for lane in range(LANES):
            hits += counts[0, lane, level]
            misses += counts[1, lane, level]
        area += misses * (tp + hits / 2)
        tp += hits
        fp += misses
        if hits and not by_auc:
            tn = others - fp
            best = max(best, (tp * tn) ** 2 / max((tp + fp) * (tn + essential - tp), 1.0))
    return (area if by_auc else best) / (essential * others)


@_loop
def measure(
    chromosomes: Symbols,
    terminals: Floats,
    count: int,
    essential: int,
    by_auc: bool,
    scratch: tuple[Floats, Floats, Floats, Indices],
    fitness: Floats,
    weights: Floats,
) -> None:
    """Fill in each chromosome's fitness on `count` proteins, and the weights of linked genes."""
    nodes, values, system, counts = scratch
    genes = chromosomes.shape[1]
    for i in range(len(chromosomes)):
        for g in range(genes):
            evaluate_gene(chromosomes[i, g], terminals, nodes, values[g])
        if genes > 1:
            _link(values, count, essential, system, weights[i])
        fitness[i] = _fitness(values[genes if genes > 1 else 0, :count], essential, by_auc, counts)
