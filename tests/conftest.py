import functools
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from essgui.data.folders import cache_folder

# Tests keep out of the user's folders, but share the compiled code, which is slow to make.
os.environ.setdefault("NUMBA_CACHE_DIR", str(cache_folder() / "compiled"))
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
_HOME = tempfile.TemporaryDirectory(prefix="essgui-tests-")
os.environ["ESSGUI_HOME"] = _HOME.name
if os.environ.get("ESSGUI_DATA"):
    os.environ["ESSGUI_DATA"] = str(Path(os.environ["ESSGUI_DATA"]).resolve())

settings.register_profile(
    "quick",
    max_examples=40,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI provides everything that the tests need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("ESSGUI_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped, but ESSGUI_NO_SKIPS is set: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def data_folder():
    folder = os.environ.get("ESSGUI_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the real datasets: set ESSGUI_DATA to their folder")
    return Path(folder)


def _beside(data_folder, name):
    if not (data_folder.parent / name).is_dir():
        pytest.skip(f"needs the folder {name!r} beside ESSGUI_DATA")
    return data_folder.parent / name


@pytest.fixture(scope="session")
def reference(data_folder):
    return _beside(data_folder, "reference")


@pytest.fixture(scope="session")
def formats(data_folder):
    return _beside(data_folder, "formats")


@pytest.fixture(scope="session")
def catalogued(data_folder):
    """Loads a catalogue dataset by name, once."""
    import essgui

    return functools.cache(essgui.load)


@pytest.fixture(scope="session")
def dip(catalogued):
    return catalogued("yeast-dip")


@pytest.fixture(scope="session")
def dip_draws(dip, reference):
    """The 20 reference seed sets, as indices."""
    import numpy as np

    lines = (reference / "dip_seed_draws.txt").read_text().splitlines()
    return [np.array(sorted(dip.network.position[p] for p in line.split())) for line in lines]


@pytest.fixture(scope="session")
def demo():
    """A small simulated organism."""
    from essgui.data.simulated import simulate

    return simulate(600)
