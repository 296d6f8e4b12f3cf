"""The Studies tab: a page for each study, and one that reproduces the papers."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from essgui.evaluation.protocols import STUDIES
from essgui.gui.studies.paper_page import PaperPage
from essgui.gui.studies.study_page import StudyPage
from essgui.gui.widgets.lazy_tabs import LazyTabs
from essgui.gui.widgets.text import tip
from essgui.workspace.workspace import Workspace

_TITLES = ("Repeats", "Seed count", "Cross-validation", "Robustness")


class StudiesTab(LazyTabs):
    def __init__(self, workspace: Workspace) -> None:
        pages: dict[str, Callable[..., QWidget]] = {
            title: partial(StudyPage, study) for title, study in zip(_TITLES, STUDIES, strict=True)
        }
        super().__init__(lambda: workspace, pages | {"Reproduce the paper": PaperPage})
        self.setDocumentMode(True)
        self.setAccessibleName("Studies")
        self.tabBar().setAccessibleName("Studies")
        for place, question in enumerate(STUDIES.values()):
            self.setTabToolTip(place, tip(question))
