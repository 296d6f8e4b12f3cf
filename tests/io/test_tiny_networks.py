"""From a file to a result, on networks so small that methods are apt to stumble."""

import pytest

from essgui.cli.main import main
from essgui.methods.registry import find_method
from tests.reading import loaded, written


@pytest.mark.parametrize(
    ("text", "expected"), [("A B\nB C\n", [0.5, 0.7071, 0.5]), ("A B\nC D\n", [0.5] * 4)]
)
def test_eigenvector_centrality_of_a_path_and_of_two_equal_parts(tmp_path, text, expected):
    first, again = (
        find_method("ec").rank(loaded(tmp_path, network=text).evidence).scores for _ in range(2)
    )
    assert first == pytest.approx(expected, abs=1e-4)
    assert first[0] == first[-1]
    assert first.tolist() == again.tolist()


@pytest.mark.parametrize(
    ("seeds", "rows", "message"),
    [("A B", 0, "the seeds have no other neighbour"), ("A", 1, "no other protein can be reached")],
)
def test_running_out_of_candidates_is_a_plain_message(tmp_path, capsys, seeds, rows, message):
    network, path = written(tmp_path, "n.txt", "A B\nC D\n"), written(tmp_path, "s.txt", seeds)
    with pytest.raises(SystemExit, match="0"):
        main(["expand", "--network", str(network), "--seeds", str(path), "--steps", "9"])
    table, notes = capsys.readouterr()
    assert len(table.splitlines()) == 1 + rows
    assert message in notes
