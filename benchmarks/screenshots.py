"""Follows the tutorial in the real window and takes the manual's pictures. It needs a display."""

from functools import partial
from pathlib import Path

from driven_window import DrivenWindow, private_home

RESOURCES = Path(__file__).parents[1] / "resources"


def take_pictures() -> None:
    from essgui.gui.widgets import files

    driven = DrivenWindow(1440, 860)
    window, workspace, do = driven.window, driven.window.workspace, driven.perform

    def picture(name: str) -> None:
        do(partial(window.status.say, ""))
        window.grab().save(str(RESOURCES / "screenshots" / f"{name}.png"), quality=0)

    driven.open("yeast-dip")
    do(partial(workspace.go_to, 300))
    picture("explore")

    driven.open(str(RESOURCES / "tutorial" / "ecoli.toml"))
    files.ask_open = lambda *_: [RESOURCES / "tutorial" / "ecoli-seeds.txt"]
    explore = window.explore
    do(explore.proteins.file.click)
    do(partial(explore.player.go, 30))
    picture("tutorial-steps")
    do(explore.performance.switch.click)
    do(partial(explore.results.choose, "Shortlist"))
    do(partial(workspace.select, explore.results.page("Shortlist").table.proteins[4:5]))
    picture("tutorial-shortlist")
    driven.close()


if __name__ == "__main__":
    with private_home():
        take_pictures()
