"""One HTML page that says what was done, what was found, and how to repeat it.

The page is made from a private copy of the workspace, so that it shows just what the window
would, whether or not there is a window, and the user can go on working meanwhile.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from essgui import __version__
from essgui.data.dataset import Dataset, Status
from essgui.data.errors import EssguiError
from essgui.data.links import link_outs
from essgui.data.progress import SILENT, Progress
from essgui.data.provenance import ROLES, some
from essgui.data.text import xml_safe
from essgui.export.figures import labelled_plot, plot_svg
from essgui.export.network_figure import fully_named, picture_svg
from essgui.export.recipe import recipes
from essgui.export.report_text import headline, methods_text
from essgui.figures.enrichment import TERMS_SHOWN
from essgui.figures.plot import Plot
from essgui.io.atomic import replacing
from essgui.workspace.clusters import Clusters
from essgui.workspace.drawing import Drawing
from essgui.workspace.enrichment import CANDIDATES, Enrichments, depth
from essgui.workspace.performance import Performance
from essgui.workspace.section import State
from essgui.workspace.shortlists import Shortlists
from essgui.workspace.workspace import Workspace


@dataclass(frozen=True, eq=False)
class Contents:
    """The work as it stood. `project` is the file that holds exactly this work, if any does."""

    dataset: Dataset
    state: State
    project: Path | None


def gather(workspace: Workspace, project: str | PathLike[str] | None = None) -> Contents:
    """Capture the work, on the main thread. `project` is where it was last saved."""
    if not workspace.is_open or not len(workspace.seeds):
        raise EssguiError("There is nothing to report yet. Choose some seeds first.")
    saved = Path(project) if project and not workspace.modified else None
    return Contents(workspace.dataset, workspace.save(), saved)


def render(contents: Contents, path: str | PathLike[str], progress: Progress = SILENT) -> None:
    """Write the page. Safe on any thread."""
    import jinja2

    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise EssguiError(f"Cannot write a report to {path}: end its name in .html.")
    here = files("essgui.export")
    pages = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters |= {
        "thousands": "{:,}".format,
        "figure": _figure,
        "some": some,
        "public": _public,
    }
    template = pages.from_string(here.joinpath("report.html.j2").read_text("utf-8"))
    with replacing(path) as draft, _private_copy(contents, progress.part(0, 0.6)) as workspace:
        page = template.render(
            style=here.joinpath("report.css").read_text("utf-8"),
            **_facts(workspace, contents.project),
            **_figures(workspace, progress.part(0.6, 1)),
        )
        progress.check()
        draft.write_text(xml_safe(page), encoding="utf-8")


def write_report(
    workspace: Workspace,
    path: str | PathLike[str],
    project: str | PathLike[str] | None = None,
    progress: Progress = SILENT,
) -> None:
    render(gather(workspace, project), path, progress)


@contextmanager
def _private_copy(contents: Contents, progress: Progress) -> Iterator[Workspace]:
    """A workspace of this thread's own, with everything that the page shows computed."""
    workspace = Workspace()
    jobs = workspace.jobs
    try:
        workspace.restore(contents.dataset, contents.state)
        jobs.finish(progress.part(0, 0.3))
        workspace.go_to(depth(workspace))
        workspace.section(Drawing)
        workspace.section(Performance)
        workspace.section(Clusters).request()
        enrichments = workspace.section(Enrichments)
        enrichments.choose(CANDIDATES, enrichments.source)
        jobs.finish(progress.part(0.3, 0.3))
        yield workspace
    finally:
        jobs.close()


def _facts(workspace: Workspace, project: Path | None) -> dict[str, Any]:
    dataset, decisions = workspace.dataset, workspace.plan.decisions
    names, position = dataset.names.name, dataset.network.position
    shortlists, finding = workspace.section(Shortlists), workspace.section(Enrichments).finding
    lists = [
        (saved.title, f"{saved.tally(decisions)} {saved.origin}", saved.table(decisions))
        for saved in shortlists.saved
    ]
    if not lists and (draft := shortlists.draft()) and len(draft.proteins):
        limit = f", at most {draft.per_cluster} from a cluster" if draft.per_cluster else ""
        table = draft.table(dataset, workspace.method.key)
        lists = [(f"Not yet saved{limit}", draft.trade_off(dataset.key), table)]
    terms = finding and finding.table.assign(term=finding.labels)[:TERMS_SHOWN].to_dict("records")
    paragraph, references = methods_text(workspace)
    return {
        "version": __version__,
        "today": date.today().isoformat(),
        "dataset": dataset,
        "method": workspace.method,
        "headline": headline(workspace),
        "crowding": workspace.section(Clusters).crowding(),
        "candidates": workspace.candidates().table(workspace.step).to_dict("records"),
        "shortlists": [(title, about, rows.to_dict("records")) for title, about, rows in lists],
        "terms": terms,
        "terms_summary": finding.enrichment.summary if finding else "",
        "terms_problem": workspace.section(Enrichments).problem,
        "seeds": [(dataset.network.proteins[seed], names[seed]) for seed in workspace.seeds],
        "absent_seeds": sorted(seed for seed in workspace.plan.seeds if seed not in position),
        "decisions": decisions,
        "name_of": lambda protein: names[position[protein]] if protein in position else protein,
        "links": lambda protein: (
            link_outs(dataset, position[protein]) if protein in position else []
        ),
        "counts": {status.name.lower(): dataset.key.count(status) for status in Status},
        "roles": ROLES,
        "paragraph": paragraph,
        "references": references,
        "recipes": recipes(workspace, project),
    }


def _figures(workspace: Workspace, progress: Progress) -> dict[str, Any]:
    progress.update(0, "Drawing the figures")
    drawing, finding = workspace.section(Drawing), workspace.section(Enrichments).finding
    scene, picture = drawing.scene, drawing.picture()
    network = ""
    if scene and picture:
        network = picture_svg(fully_named(scene, picture), progress.part(0, 0.4))

    def drawn(plot: Plot, fraction: float) -> dict[str, str]:
        part = progress.part(fraction, fraction + 0.2)
        svg = plot_svg(labelled_plot(plot, workspace.dataset), part) if plot.series else ""
        return {"title": plot.title, "svg": svg, "note": plot.note}

    plots = workspace.section(Performance).plots()
    return {
        "network": network,
        "plots": [drawn(plot, 0.4 + 0.2 * place) for place, plot in enumerate(plots)],
        "terms_plot": finding and drawn(finding.plot(), 0.8),
    }


def _figure(value: float | None, digits: int = 3) -> str:
    return "" if value is None or value != value else f"{value:.{digits}g}"


def _public(address: str) -> str:
    """Without a password or a token, since the page is made to be passed on."""
    parts = urlsplit(address)
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], query="", fragment="").geturl()
