import os

import pytest

from essgui.io import cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ESSGUI_HOME", str(tmp_path))
    return tmp_path / "cache" / "results"


def fetch(key, fresh):
    return cache.cached([key], lambda: fresh, str.encode, bytes.decode)


def test_a_value_is_computed_once_for_each_key_and_code_version(monkeypatch):
    assert [fetch("a", "first"), fetch("a", "second"), fetch("b", "third")] == [
        "first",
        "first",
        "third",
    ]
    monkeypatch.setattr(cache, "_code_version", lambda: "the next release")
    assert fetch("a", "fourth") == "fourth"


@pytest.mark.parametrize(
    "damage", [lambda raw: b"", lambda raw: raw[:-1], lambda raw: raw[:-1] + b"!"]
)
def test_a_damaged_entry_is_computed_again(folder, damage):
    fetch("a", "first")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [fetch("a", "second"), fetch("a", "third")] == ["second", "second"]


def test_a_folder_that_cannot_be_written_is_no_error(folder):
    folder.parent.write_text("a file is in the way")
    assert [fetch("a", "first"), fetch("a", "second")] == ["first", "second"]


def test_the_entries_unused_for_longest_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "LARGEST_BYTES", 2500)
    for key in "ab":
        fetch(key, 1000 * key)
    for entry in folder.iterdir():
        os.utime(entry, (1, 1))
    fetch("a", "")
    fetch("c", 1000 * "c")
    assert [cache.is_cached([key]) for key in "abc"] == [True, False, True]
