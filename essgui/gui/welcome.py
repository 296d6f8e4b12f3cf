"""What the window shows before any data is open."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QScrollArea, QSizePolicy

from essgui.gui.widgets.controls import column, panel, row
from essgui.gui.widgets.files import recent_projects
from essgui.gui.widgets.text import label, tip
from essgui.io.catalogue import entries

if TYPE_CHECKING:
    from essgui.gui.opener import Opener

_PITCH = (
    "Give it an interaction network and a few proteins that you know to be essential. "
    "It tells you which to test next, and why."
)
_RECENT_SHOWN = 3


class Card(QPushButton):
    """A large button with a line of explanation."""

    def __init__(self, title: str, about: str, pressed: Callable[[], object]) -> None:
        super().__init__()
        text = label(about, muted=True, wrap=True)
        text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(column(label(title, bold=True), (text, 1), margin=10, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 26)
        self.setAccessibleName(title)
        self.setAccessibleDescription(about)
        self.setToolTip(tip(about))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAutoDefault(True)
        self.clicked.connect(lambda: pressed())


class Welcome(QScrollArea):
    """`cards` goes by catalogue name, with "demo", "files", "string" and "project"."""

    def __init__(self, opener: Opener, icon: QLabel) -> None:
        super().__init__()
        demo = "A simulated organism with a run under way. It needs no download."
        own = "A network and, if you have them, essential genes and expression. Or drop them here."
        self.cards = {
            "demo": Card("Try the demo", demo, partial(opener.open_example, "demo")),
            "files": Card("Open your own files…", own, opener.open_files),
            "string": Card(
                "Any STRING organism…", "Download its network by taxon number.", opener.open_string
            ),
            "project": Card("Open a project…", "Carry on with saved work.", opener.open_project),
        }
        reopen = [
            Card(path.name, str(path.parent), partial(opener.open_project, path))
            for path in recent_projects()[:_RECENT_SHOWN]
        ]
        first = [*self.cards.values(), *reopen]
        public = {
            entry.name: Card(
                entry.title, entry.description, partial(opener.open_example, entry.name)
            )
            for entry in entries()
            if entry.name != "demo"
        }
        self.cards |= public
        title = label("essgui", bold=True)
        font = title.font()
        font.setPointSizeF(font.pointSizeF() * 2.3)
        title.setFont(font)
        lists = row(
            (_group("Start", first), 1),
            (_group("Published datasets, downloaded on first use", list(public.values())), 1),
            spacing=24,
        )
        heading = row(icon, (column(title, label(_PITCH, wrap=True), spacing=2), 1), spacing=16)
        content = panel(column(None, heading, lists, None, None, margin=16, spacing=22))
        content.setMaximumWidth(980)
        self.setWidget(panel(row(None, (content, 20), None)))
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def _group(title: str, cards: list[Card]) -> QLayout:
    return column(label(title, muted=True), *cards, None, spacing=8)
