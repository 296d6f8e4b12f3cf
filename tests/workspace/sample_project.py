"""Work on simulated data that fills every part of a project.

Run it when the project format gets a new version: `python -m tests.workspace.sample_project`.
The projects of earlier versions stay in `projects/` as they are.
"""

from pathlib import Path

import numpy as np

import essgui
from essgui.evaluation.protocols import Protocol
from essgui.methods.gep.settings import Settings
from essgui.methods.method import Method
from essgui.workspace.classifier import ClassifierSection
from essgui.workspace.clusters import Clusters
from essgui.workspace.comparison import Comparison
from essgui.workspace.drawing import Drawing
from essgui.workspace.enrichment import Enrichments
from essgui.workspace.performance import Performance
from essgui.workspace.project import VERSION, save_project
from essgui.workspace.shortlists import Shortlists
from essgui.workspace.stability import Stability
from essgui.workspace.studies import Studies
from essgui.workspace.workspace import Workspace

FOLDER = Path(__file__).with_name("projects")
SECTIONS = (
    ClassifierSection,
    Comparison,
    Drawing,
    Enrichments,
    Performance,
    Shortlists,
    Stability,
    Studies,
)


def _fail(error):
    raise error


def full_workspace():
    workspace = Workspace()
    workspace.jobs.failed.connect(_fail)
    workspace.set_dataset(essgui.simulate(200))
    workspace.set_seeds(np.flatnonzero(workspace.key.essential)[:12])
    section = workspace.section
    for kind in SECTIONS:
        section(kind)
    section(Clusters).request()
    section(Studies).offer.prepare()
    workspace.jobs.wait()
    section(Performance).pin()
    section(Shortlists).set_limits(10, 3)
    section(Shortlists).freeze()

    picks = workspace.run.picks
    workspace.go_to(5)
    workspace.steer([picks[6]], "reject")
    workspace.steer([picks[7]], "skip")
    workspace.steer([picks[60]], "add")
    workspace.record_result([picks[0]], True)
    workspace.record_result([picks[1]], False)
    workspace.annotate([picks[2]], "=1+1 <b>µ</b>")
    workspace.go_to(25)
    workspace.add_method(Method.of_scores("mine", "Mine", np.arange(200.0)))

    section(Comparison).set_cutoff(20)
    section(Studies).set_protocol(Protocol("repeats", seed_counts=(10,), repeats=2, cutoffs=(10,)))
    section(Studies).run("repeats")
    section(ClassifierSection).set_recipe(settings=Settings(population=60, generations=3), folds=2)
    section(ClassifierSection).train()
    workspace.jobs.wait()
    return workspace


if __name__ == "__main__":
    workspace = full_workspace()
    save_project(workspace, FOLDER / f"version-{VERSION}.essgui")
    workspace.candidates().table(25).to_csv(FOLDER / f"version-{VERSION}.csv", index=False)
