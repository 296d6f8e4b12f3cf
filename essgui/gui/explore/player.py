"""The method chooser and the controls that move through a run."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QSlider, QToolButton, QWidget

from essgui.gui.explore.glyphs import glyph
from essgui.gui.widgets.controls import row, small_button, spin_box
from essgui.gui.widgets.method_menu import method_hint, method_title
from essgui.gui.widgets.text import label, tip
from essgui.workspace.workspace import Workspace

SPEEDS = (1, 2, 5, 10, 20, 50)


class Player(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._timer = QTimer(self)
        self.methods = QComboBox()
        self.methods.setAccessibleName("Method")
        self.methods.setMaxVisibleItems(30)
        self.methods.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.methods.setMinimumContentsLength(7)
        self.methods.activated.connect(lambda: workspace.set_method(self.methods.currentData()))
        self.buttons: dict[str, QToolButton] = {}
        for name, title, pressed in (
            ("start", "Back to the seeds (Home)", partial(self.go, 0)),
            ("back", "Step back (Left)", partial(self.step, -1)),
            ("play", "Play or pause (Space)", self.toggle),
            ("forward", "Step forward (Right)", partial(self.step, 1)),
            ("end", "To the end (End)", self.finish),
        ):
            self.buttons[name] = small_button("", pressed, title)
            self.buttons[name].setAccessibleName(title)
        self.speed = QComboBox()
        self.speed.setAccessibleName("Speed")
        self.speed.setToolTip(tip("Steps a second while playing ([ and ])"))
        self.speed.addItems([f"{speed}/s" for speed in SPEEDS])
        self.speed.currentIndexChanged.connect(lambda i: self._timer.setInterval(1000 // SPEEDS[i]))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("Step, over the whole run")
        self.jump = spin_box("Step", 0, 0, 0)
        self.jump.setToolTip(tip("Type a step to jump to it (G)"))
        self.jump.valueChanged.connect(self.go)
        self._length = label(muted=True)
        self._timer.timeout.connect(self._tick)
        # However fast the slider moves, only its latest position is ever drawn.
        self._slid = QTimer(self, singleShot=True, interval=0)
        self._slid.timeout.connect(lambda: self.go(self.slider.value()))
        self.slider.valueChanged.connect(lambda: self._slid.start())
        self.speed.setCurrentIndex(SPEEDS.index(5))
        transport = row(*self.buttons.values(), spacing=1)
        self.setLayout(
            row(self.methods, transport, self.speed, (self.slider, 1), self.jump, self._length)
        )
        for signal in (workspace.dataset_changed, workspace.methods_changed):
            signal.connect(self._list_methods)
        workspace.dataset_changed.connect(self.pause)
        workspace.plan_changed.connect(self._show_method)
        for signal in (workspace.run_changed, workspace.step_changed):
            signal.connect(self._show_step)
        self._list_methods()
        self._show_step()
        self._draw_icons()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def go(self, step: int) -> None:
        """Moving lets go of a single selected protein, so that the newest pick is explained."""
        workspace = self.workspace
        if workspace.run is None:
            return
        if len(workspace.selection) == 1 and step != workspace.step:
            workspace.select([])
        if step > workspace.step == len(workspace.run):
            workspace.said.emit(workspace.candidates().ending)
        workspace.go_to(step)

    def step(self, count: int) -> None:
        self.go(self.workspace.step + count)

    def finish(self) -> None:
        self.go(self.slider.maximum())

    def toggle(self) -> None:
        self._timer.stop() if self.playing or self.workspace.run is None else self._timer.start()
        self._draw_icons()

    def pause(self) -> None:
        if self.playing:
            self.toggle()

    def begin_jump(self) -> None:
        self.jump.setFocus()
        self.jump.selectAll()

    def change_speed(self, by: int) -> None:
        self.speed.setCurrentIndex(min(max(self.speed.currentIndex() + by, 0), len(SPEEDS) - 1))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._draw_icons()

    def hideEvent(self, event: QEvent) -> None:
        self.pause()

    def _tick(self) -> None:
        run = self.workspace.run
        if not len(self.workspace.seeds) or (run is not None and self.workspace.step == len(run)):
            self.pause()
        self.step(1)

    def _draw_icons(self) -> None:
        for name, button in self.buttons.items():
            button.setIcon(glyph("pause" if name == "play" and self.playing else name))

    def _list_methods(self) -> None:
        evidence, items = self.workspace.dataset.evidence, self.methods.model()
        assert isinstance(items, QStandardItemModel)
        items.clear()
        for method in sorted(self.workspace.offered_methods(), key=lambda m: not m.uses_seeds):
            item = QStandardItem(method_title(method, evidence))
            item.setData(method.key, Qt.ItemDataRole.UserRole)
            item.setToolTip(tip(method_hint(method, evidence)))
            item.setEnabled(not method.unavailable(evidence))
            items.appendRow(item)
        self.methods.view().setMinimumWidth(self.methods.view().sizeHintForColumn(0) + 40)
        self._show_method()

    def _show_method(self) -> None:
        method = self.workspace.method
        self.methods.setCurrentIndex(self.methods.findData(method.key))
        self.methods.setToolTip(tip(method_hint(method, self.workspace.dataset.evidence)))

    def _show_step(self) -> None:
        run, step = self.workspace.run, self.workspace.step
        length = 0 if run is None else len(run)
        for control in (self.slider, self.jump):
            with QSignalBlocker(control):
                if control.maximum() != length:  # or the whole window would be laid out again
                    control.setMaximum(length)
                control.setValue(step)
        for widget in (self.slider, self.jump, *self.buttons.values()):
            widget.setEnabled(run is not None)
        self._length.setText(f"of {length:,}")
