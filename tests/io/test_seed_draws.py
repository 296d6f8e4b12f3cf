import pytest

from essgui.data.dataset import Dataset
from essgui.data.errors import InputError
from essgui.io.seed_draws import match_seed_draws
from tests.graphs import network_from

DATASET = Dataset.of(network_from("AA1-BB2 BB2-CC3 CC3-DD4"))


def read(tmp_path, content):
    (tmp_path / "draws.txt").write_bytes(content)
    return match_seed_draws(DATASET, tmp_path / "draws.txt")


@pytest.mark.parametrize(
    "content",
    [
        b"AA1 CC3\nBB2 CC3 DD4\n",
        b"# two sets\r\ncc3,aa1,,\r\n\r\nBB2,CC3,DD4,DD4",
        b'\xef\xbb\xbf"AA1";"CC3"\r"BB2";"CC3";"DD4"\r',
        "AA1\tCC3\nBB2\tCC3\tDD4\n".encode("utf-16"),
    ],
)
def test_sets_are_read_however_they_were_saved(tmp_path, content):
    assert read(tmp_path, content) == ((0, 2), (1, 2, 3))


def test_sets_can_be_lists_of_names():
    assert match_seed_draws(DATASET, [["CC3", "AA1"], "BB2 DD4"]) == ((0, 2), (1, 3))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"AA1 CC3\nBB2 ZZ9\n", "line 2: .*ZZ9"),
        (b"AA1\nBB2\n", "looks like one list"),
        (b"# nothing\n", "no seed set"),
    ],
)
def test_a_doubtful_file_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
