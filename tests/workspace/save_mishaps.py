"""Real mishaps during a save, for test_project.py. Run with the name of one."""

import os
import random
import resource
import signal
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

import pytest

import essgui
from essgui.data.errors import EssguiError
from essgui.workspace.project import Project, save_project
from essgui.workspace.workspace import Workspace

NOBODY = 65534


def save_number(workspace, path, number):
    workspace.annotate([0], str(number))
    save_project(workspace, path)


def number_in(path):
    project = Project.read(path)
    assert project.dataset.network.size == 300
    return int(project.state["decisions"][0]["note"])


def killed(workspace, path):
    chance = random.Random(0)
    for _ in range(100):
        first, (listen, tell) = number_in(path), os.pipe()
        if not (child := os.fork()):
            try:
                for number in count(first + 1):
                    started = time.perf_counter()
                    save_number(workspace, path, number)
                    os.write(tell, f"{number} {time.perf_counter() - started}\n".encode())
            finally:
                os._exit(1)
        os.close(tell)
        with os.fdopen(listen) as finished:
            lines = [finished.readline()]
            time.sleep(chance.random() * float(lines[0].split()[1]))
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            last = int([*lines, *finished][-1].split()[0])
        assert number_in(path) in (last, last + 1)
    # Each draft left behind is a kill that came while a file was being written.
    assert len(list(path.parent.iterdir())) > 20


def refused(workspace, path):
    with pytest.raises(EssguiError, match=r"Could not write .*work\.essgui"):
        save_number(workspace, path, 1)
    assert workspace.modified
    assert workspace.decision(0).note == "1"
    assert number_in(path) == 0
    assert list(path.parent.iterdir()) == [path]


def full_disk(workspace, path):
    size, (_, ceiling) = path.stat().st_size, resource.getrlimit(resource.RLIMIT_FSIZE)
    for room in (0, size // 2, size - 200):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, ceiling))
        refused(workspace, path)
    resource.setrlimit(resource.RLIMIT_FSIZE, (ceiling, ceiling))


def read_only_folder(workspace, path):
    path.parent.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or NOBODY)  # root may write anywhere
    try:
        refused(workspace, path)
    finally:
        os.seteuid(user)
        path.parent.chmod(0o755)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        workspace, path = Workspace(), Path(folder, "work.essgui")
        workspace.set_dataset(essgui.simulate(300))
        save_number(workspace, path, 0)
        assert number_in(path) == 0
        globals()[sys.argv[1]](workspace, path)
        save_number(workspace, path, -1)
        assert number_in(path) == -1
    print("survived", sys.argv[1])
