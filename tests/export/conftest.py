from dataclasses import replace

import numpy as np
import pytest

from essgui.data.dataset import AnswerKey, Dataset
from essgui.data.evidence import Groups
from essgui.data.network import Network
from essgui.data.provenance import FileReport, Provenance, Source
from essgui.workspace.clusters import Clusters
from essgui.workspace.shortlists import Shortlists
from essgui.workspace.workspace import Workspace


@pytest.fixture(scope="session")
def odd_names():
    """Names that a browser, a spreadsheet, an address or a plotting library would misread."""
    return ["<b>x</b>", "=1+1", "a&b/../c", "$x_1$", 'say "é"', "1-Oct", "007", "nan"]


@pytest.fixture
def odd_workspace(odd_names):
    """A clique of oddly named proteins and the seed S, all picked, beside a path of plain ones."""
    clique = ["S", *odd_names]
    pairs = [(a, b) for a in clique for b in clique] + [(f"P{n}", f"P{n + 1}") for n in range(40)]
    network = Network.from_pairs(pairs)
    members = [network.position[name] for name in odd_names]
    dataset = Dataset.of(network, "<b>x</b>")
    text = "<b>x</b>"
    workspace = Workspace()
    workspace.set_dataset(
        replace(
            dataset,
            key=AnswerKey.from_status(np.arange(network.size) % 3),
            names=replace(dataset.names, description=network.proteins),
            gene_sets=Groups.from_members({"<b>x</b>": members, "=1+1": members[:3]}),
            provenance=Provenance(
                taxon=4932,
                sources=(
                    Source(
                        role="network",
                        file=text,
                        citation=text,
                        sha256="0" * 64,
                        url="https://me:secret@example.org/net.tsv?token=secret",
                    ),
                ),
                reports=(FileReport(role="network", file=text, listed={"unmatched": odd_names}),),
            ),
        )
    )
    workspace.set_seeds([network.position["S"]])
    workspace.annotate(members[:1], "</table><b>x</b>\x07")
    workspace.section(Clusters).request()
    workspace.jobs.wait()
    workspace.go_to(len(odd_names))
    workspace.section(Shortlists).set_limits(30, 0)
    workspace.section(Shortlists).freeze()
    yield workspace
    assert workspace.jobs.close()


@pytest.fixture
def steered(demo):
    """Step 25 of a run with a pick by hand, a skip, a rejection and a lab result."""
    workspace = Workspace()
    workspace.set_dataset(demo)
    workspace.set_seeds(demo.key.draw_seeds(20, np.random.default_rng(1)))
    workspace.jobs.wait()
    picks = workspace.run.picks
    workspace.record_result(picks[:1], True)
    workspace.steer(picks[1:2], "reject")
    workspace.steer(picks[2:3], "skip")
    workspace.go_to(4)
    workspace.steer(picks[300:301], "add")
    workspace.go_to(25)
    yield workspace
    assert workspace.jobs.close()
