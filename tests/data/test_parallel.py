import numpy as np
import pytest
from threadpoolctl import ThreadpoolController

from essgui.data.parallel import ONE_BLAS_THREAD, parallel_map

BLAS = ThreadpoolController().select(user_api="blas")


def blas_threads(_=None):
    return {library["num_threads"] for library in BLAS.info()}


@pytest.fixture(autouse=True)
def two_of_each(monkeypatch):
    if not BLAS.info():
        pytest.skip(f"numpy {np.__version__} has no BLAS that can be told its threads here")
    monkeypatch.setenv("ESSGUI_THREADS", "2")
    with BLAS.limit(limits=2):
        yield


def test_blas_keeps_to_one_thread_while_the_cores_are_shared_out():
    assert list(parallel_map(blas_threads, range(3))) == [{1}] * 3
    assert blas_threads() == {2}


def test_blas_has_its_threads_back_only_when_the_last_user_is_done():
    first = parallel_map(blas_threads, range(3))
    next(first)
    with ONE_BLAS_THREAD:
        first.close()
        assert blas_threads() == {1}
    assert blas_threads() == {2}
