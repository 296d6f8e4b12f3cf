"""Light and dark colours. A widget that paints for itself asks `is_dark` each time it does."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

Role = QPalette.ColorRole

_COLOURS = {
    Role.Window: ("#F3F4F6", "#23272E"),
    Role.WindowText: ("#1B2330", "#E6E8EB"),
    Role.Base: ("#FFFFFF", "#181B20"),
    Role.AlternateBase: ("#F6F7F9", "#1E2228"),
    Role.Text: ("#1B2330", "#E6E8EB"),
    Role.PlaceholderText: ("#5F6876", "#9BA3AF"),
    Role.Button: ("#F8F9FA", "#31363F"),
    Role.ButtonText: ("#1B2330", "#E6E8EB"),
    Role.Highlight: ("#0B6BB0", "#2B74B3"),
    Role.Accent: ("#0B6BB0", "#5AAEF0"),
    Role.HighlightedText: ("#FFFFFF", "#FFFFFF"),
    Role.Link: ("#0B6BB0", "#6DB8F2"),
    Role.Mid: ("#CBD0D8", "#454C57"),
    Role.ToolTipBase: ("#FFFFFF", "#31363F"),
    Role.ToolTipText: ("#1B2330", "#E6E8EB"),
}
_WITH_CHECK_BOXES = ("QCheckBox", "QRadioButton")


def apply_theme(choice: str) -> None:
    """Use "light", "dark", or whichever the system has for any other choice."""
    system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    dark = {"light": False, "dark": True}.get(choice, system_dark)
    palette = QPalette(QColor(_COLOURS[Role.Button][dark]), QColor(_COLOURS[Role.Window][dark]))
    for role, pair in _COLOURS.items():
        palette.setColor(role, QColor(pair[dark]))
    for role in (Role.Text, Role.WindowText, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(("#9AA1AC", "#6B7380")[dark]))
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    QApplication.setPalette(palette)
    for kind in _WITH_CHECK_BOXES:
        QApplication.setPalette(outlined(palette), kind)  # type: ignore[arg-type]  # the stub is wrong


def outlined(palette: QPalette) -> QPalette:
    """Fusion outlines a check box in a darker window colour, which a dark theme would hide."""
    palette = QPalette(palette)
    if is_dark():
        palette.setColor(Role.Window, QColor("#AEB6C2"))
    return palette


def colour(role: Role) -> QColor:
    return QApplication.palette().color(role)


def is_dark() -> bool:
    return colour(Role.Base).lightness() < 128


def readable(name: str) -> QColor:
    """A series' colour, lightened so that it does not sink into a dark background."""
    shade = QColor(name)
    if not is_dark():
        return shade
    # Every colour is lifted, so that a dark and a light blue stay apart.
    lightness = 0.28 + 0.68 * shade.lightnessF()
    return QColor.fromHslF(max(shade.hslHueF(), 0), shade.hslSaturationF() * 0.8, lightness)
