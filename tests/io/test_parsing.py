import gzip
import hashlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import essgui
from essgui.data.errors import InputError
from essgui.io import content, loading, parsing
from essgui.io.coding import Coder, cell_ends
from tests.reading import loaded, pairs, written

# Long cells that differ only in the middle, which the words of a key do not cover.
CELLS = st.text("ab\x01\x0b!é", max_size=26) | st.text("ab", max_size=3).map(
    lambda middle: 25 * "a" + middle + 12 * "b"
)


def block_of(rows):
    return "".join(" ".join(row) + "\n" for row in rows).encode()


@settings(max_examples=200)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=4), min_size=1))
def test_a_block_is_split_only_if_its_rows_are_equally_long(rows):
    block = block_of(rows)
    ends = cell_ends(block, " ", 3)
    if len(block) < 8 or any(len(row) != 3 for row in rows):
        assert ends is None
    else:
        assert list(ends) == [-1, *(i for i, byte in enumerate(block) if byte in b" \n")]


@settings(max_examples=200)
@given(st.lists(st.lists(st.tuples(CELLS, CELLS), min_size=4), min_size=1, max_size=3))
def test_each_distinct_cell_has_one_code_across_blocks(blocks):
    for column in (0, 1):
        coder, cells = Coder(column, 2, 10_000), [row[column] for b in blocks for row in b]
        for block in map(block_of, blocks):
            assert coder.add(block, cell_ends(block, " ", 2))
        assert coder.array(coder.rows).to_pylist() == cells
        assert coder.array(coder.rows).dictionary.to_pylist() == list(dict.fromkeys(cells))


@pytest.fixture
def rows(monkeypatch):
    """Enough for many blocks."""
    monkeypatch.setattr(content, "_BLOCK", 2**13)
    ends = np.random.default_rng(0).integers(0, 900, (4000, 2))
    return [(f"9606.SIMP{a:011d}", f"9606.SIMP{b + 900:011d}") for a, b in ends]


@pytest.mark.parametrize("at", [1, 2000, 3999, 4000])
@pytest.mark.parametrize(
    "odd", ["", "# a remark", '"A"\t"B"', "A B", "A\tB\t", "A\t" + "B" * 20_000]
)
def test_a_large_file_reads_the_same_wherever_it_stops_being_regular(tmp_path, rows, odd, at):
    lines = [*map("\t".join, rows)]
    lines.insert(at, odd)
    added = [odd.replace('"', "").split()] if "A" in odd else []
    found = pairs(loaded(tmp_path, network="\n".join(lines) + "\n"))
    assert found == set(map(frozenset, rows + added))


@pytest.mark.parametrize("last", [True, False])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", ["n.txt", "n.txt.gz"])
def test_a_large_wide_file_reads_the_same_however_it_is_stored(tmp_path, rows, name, end, last):
    lines = [f"{a} {b} {'0 ' * 25}{i % 1000}" for i, (a, b) in enumerate(rows)]
    header = " ".join(["protein1 protein2", *(f"c{i}" for i in range(25)), "combined_score"])
    data = (end.join([header, *lines]) + end * last).encode()
    path = written(tmp_path, name, gzip.compress(data) if name.endswith("gz") else data)
    strong = {frozenset(pair) for i, pair in enumerate(rows) if i % 1000 >= 400}
    assert pairs(essgui.load(network=path)) == strong


def test_two_stray_quotes_do_not_swallow_the_rows_between_them(tmp_path, rows):
    notes = {2000: '"5 prime', 2010: '3 prime"'}
    text = "".join(f"{a}\t{b}\t{notes.get(i, 'none')}\n" for i, (a, b) in enumerate(rows))
    assert pairs(loaded(tmp_path, network=text)) == set(map(frozenset, rows))


def test_rows_that_the_coders_have_no_room_for_are_still_read(tmp_path, rows, monkeypatch):
    monkeypatch.setattr(parsing, "_MOST_CODES", 3000)
    assert pairs(loaded(tmp_path, network=block_of(rows))) == set(map(frozenset, rows))


def test_more_names_than_a_coder_holds_are_still_read(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "_BLOCK", 2**16)
    rows = [(f"P{i}", f"Q{i % 7}") for i in range(70_000)]
    assert pairs(loaded(tmp_path, network=block_of(rows))) == set(map(frozenset, rows))


@pytest.mark.parametrize("blank", [10, 1500, 3500])
def test_a_fault_in_a_large_file_has_its_line_number(tmp_path, rows, blank):
    lines = ["protein1 protein2 combined_score", *(f"{a} {b} 500" for a, b in rows)]
    lines[blank], lines[2999] = "", "A B oops"
    with pytest.raises(InputError, match="line 3000:"):
        loaded(tmp_path, network="\n".join(lines))


def test_a_file_that_is_checked_while_it_is_read_has_its_checksum(tmp_path, rows, monkeypatch):
    monkeypatch.setattr(loading, "_SLOW_TO_CHECK", 0)
    path = written(tmp_path, "n.txt", block_of(rows))
    (source,) = essgui.load(network=path).provenance.sources
    assert source.sha256 == hashlib.sha256(block_of(rows)).hexdigest()
