"""The two papers' tables and figures, computed afresh."""

from os import PathLike
from typing import Any

from essgui.api.datasets import as_dataset
from essgui.data.defaults import RANDOM_STATE
from essgui.data.errors import EssguiError
from essgui.data.progress import SILENT, Progress
from essgui.evaluation.cppk_paper import run_paper
from essgui.evaluation.cppk_published import DATASET
from essgui.export.exhibits import labelled_exhibits, prepare_folder, write_exhibits
from essgui.figures.cppk_paper import Exhibits, cppk_exhibits
from essgui.io.seed_draws import SeedDraws, match_seed_draws

# For each choice, the share of the time that the CPPK paper takes.
PAPERS = {"cppk": 1.0, "gep": 0.0, "both": 0.1}


def reproduce(
    folder: str | PathLike[str] | None = None,
    paper: str = "cppk",
    *,
    dataset: Any = DATASET,
    seed_draws: SeedDraws = None,
    figure_format: str = "png",
    population: int | None = None,
    generations: int | None = None,
    random_state: int = RANDOM_STATE,
    progress: Progress = SILENT,
) -> Exhibits:
    """The tables (DataFrames) and figures of "cppk", "gep" or "both", by file name.

    They are also written to `folder`, if given. On yeast-dip the published numbers stand beside
    ours. `population` and `generations` shrink the GEP paper's search, which takes minutes.
    """
    if paper not in PAPERS:
        raise EssguiError(f"There is no paper called {paper!r}. Choose from: {', '.join(PAPERS)}.")
    loaded, share = as_dataset(dataset), PAPERS[paper]
    draws = match_seed_draws(loaded, seed_draws)
    if folder is not None:
        prepare_folder(folder, figure_format)
    exhibits: Exhibits = {}

    def keep(made: Exhibits, part: Progress) -> None:
        """Each paper's files are written when it is done, so that a later stop loses none."""
        exhibits.update(made := labelled_exhibits(made, loaded))
        if folder is not None:
            write_exhibits(made, folder, figure_format, part)

    if paper != "gep":
        part = progress.part(0, share)
        keep(
            cppk_exhibits(run_paper(loaded, draws, random_state, part.part(0, 0.6))),
            part.part(0.6, 1),
        )
    if paper != "cppk":
        from essgui.api.gep_paper import reproduce_gep

        part = progress.part(share, 1)
        made = reproduce_gep(
            loaded,
            population=population,
            generations=generations,
            random_state=random_state,
            progress=part.part(0, 0.98),
        )
        keep(made, part.part(0.98, 1))
    return exhibits
