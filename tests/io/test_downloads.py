import hashlib
import threading

import pytest

import essgui
from essgui.data.errors import Cancelled, EssguiError
from essgui.data.identifiers import find_proteins
from essgui.data.progress import Progress
from essgui.io import downloads
from essgui.io.dataset_file import FileSpec
from tests.reading import size, written
from tests.server import end_downloads, serving, string_files

BODY = "".join(f"P{i}\tP{i + 1}\n" for i in range(20_000)).encode()


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("ESSGUI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("ESSGUI_DATA", raising=False)
    with serving({"n.txt": BODY, **string_files()}) as site:
        monkeypatch.setattr(downloads, "STRING_ADDRESS", site.address + "/{kind}/{name}")
        site.file = FileSpec(
            role="network",
            path="sim/n.txt",
            url=f"{site.address}/n.txt",
            sha256=hashlib.sha256(BODY).hexdigest(),
        )
        site.stored = lambda: [
            p for p in (tmp_path / "home/cache/downloads").rglob("*") if p.is_file()
        ]
        yield site


def test_a_file_is_downloaded_once_with_progress(site):
    shares = []
    path = downloads.fetch(site.file, Progress(lambda share, _: shares.append(share)))
    assert path.read_bytes() == BODY
    assert any(0 < share < 1 for share in shares)
    assert (downloads.fetch(site.file), site.requests) == (path, ["/n.txt"])


def test_a_damaged_copy_in_the_cache_is_downloaded_again(site):
    downloads.fetch(site.file).write_bytes(b"damaged")
    assert downloads.fetch(site.file).read_bytes() == BODY


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("absent", "answered 404"),
        ("changed", "checksum"),
        ("cut", "connection was cut"),
        ("stall", "stopped answering"),
    ],
)
def test_a_failed_download_says_why_and_leaves_nothing(site, monkeypatch, fault, message):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 1.0 if fault == "stall" else 30)
    site.files = {"absent": {}, "changed": {"n.txt": BODY[1:]}}.get(fault, site.files)
    site.fault = fault if fault in ("cut", "stall") else None
    with pytest.raises(EssguiError, match=f"n.txt: .*{message}.*ESSGUI_DATA"):
        downloads.fetch(site.file)
    assert site.stored() == []


def test_a_cut_download_with_no_checksum_is_noticed_too(site):
    site.fault = "cut"
    with pytest.raises(EssguiError, match="connection was cut"):
        essgui.load("string-7")
    assert site.stored() == []


@pytest.mark.parametrize("fault", [None, "stall"])
def test_cancelling_returns_at_once_and_leaves_nothing(site, fault):
    site.fault = fault
    progress = Progress(lambda share, _: share and not fault and progress.stop.set())
    stopper = threading.Thread(
        target=lambda: fault and site.answered.wait() and progress.stop.set()
    )
    stopper.start()
    with pytest.raises(Cancelled):
        downloads.fetch(site.file, progress)
    stopper.join()
    end_downloads(site)
    assert site.stored() == []


def test_the_data_folder_is_checked_and_never_written(site, tmp_path, monkeypatch):
    (tmp_path / "data/sim").mkdir(parents=True)
    monkeypatch.setenv("ESSGUI_DATA", str(tmp_path / "data"))
    copy = written(tmp_path, "data/sim/n.txt", BODY)
    assert downloads.fetch(site.file) == copy
    copy.write_bytes(b"edited")
    with pytest.raises(EssguiError, match="checksum"):
        downloads.fetch(site.file)
    assert (copy.read_bytes(), site.requests) == (b"edited", [])


def test_a_download_stays_inside_the_cache(site):
    with pytest.raises(EssguiError, match="plain relative path"):
        downloads.fetch(site.file.changed(path="../../n.txt"))


def test_any_string_organism_comes_with_its_names(site):
    dataset = essgui.load("string-7")
    assert (size(dataset), dataset.provenance.taxon) == ((3, 2), 7)
    assert list(find_proteins(dataset, ["simA", "sim_0002"]).found) == [0, 1]
    assert dataset.provenance.credits == ["STRING 12.0 (CC BY 4.0)"]
    assert size(essgui.load("string-7", min_score=150)) == (4, 3)
    assert len(site.requests) == 3
    with pytest.raises(EssguiError, match="STRING has no such organism"):
        essgui.load("string-8")
