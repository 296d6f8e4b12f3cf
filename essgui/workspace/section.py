"""A part of the work with state and jobs of its own, such as a tab's results."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from psygnal import Signal

if TYPE_CHECKING:
    from essgui.workspace.workspace import Workspace

# JSON values and DataFrames, nested in dictionaries and lists. Never changed once handed over.
State = dict[str, Any]


class Section:
    """Made on first use by `Workspace.section`, and saved in projects under `key`.

    Subclasses set their fields in `restore`, and may connect to the workspace's signals in
    `__init__`. Call `workspace.touch()` after a change that the user would not want to lose.
    """

    key: ClassVar[str]
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def save(self) -> State:
        """What a project keeps.

        Whatever is under "kept" also survives a change to the dataset's files or cut-offs, so it
        names proteins by identifier. The rest is dropped then.
        """
        return {}

    def restore(self, state: State) -> None:
        """Replace all state. Called after `__init__` and whenever the dataset changes.

        `state` is what `save` gave, or only its "kept" entry, or empty. By then all jobs are
        cancelled and the workspace has its new dataset and plan, but perhaps no run yet.
        """
        raise NotImplementedError
