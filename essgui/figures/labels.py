"""Placing labels so that none touches another, in the pixels or points of any renderer."""

import numpy as np

from essgui.data.arrays import Floats, Mask
from essgui.data.compiled import kernel

_CELL = 3.0
_PROTEIN, _LABEL = 1, 2
# Right, left, above, below, then the corners.
_SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 1), (-1, -1), (-1, 1)], float)


def place_labels(
    anchors: Floats,
    reaches: Floats,
    boxes: Floats,
    needed: Mask,
    proteins: Floats,
    radius: float,
    area: tuple[float, float],
) -> Floats:
    """The top-left corner of each label, or NaN where there is no room. Earlier labels win.

    `anchors` and `proteins` are rows of (x, y) and `boxes` of (width, height), all inside an
    `area` of (width, height). A label stands at least its `reach` from its anchor. Only a
    `needed` label may cover proteins, as few as it can, and never the first label's.
    """
    grid = np.zeros((int(area[0] / _CELL) + 1, int(area[1] / _CELL) + 1), np.uint8)
    rows = (np.ascontiguousarray(part, float).reshape(-1, 2) for part in (anchors, boxes, proteins))
    return _place(
        grid, *rows, np.ascontiguousarray(reaches, float), np.asarray(needed, bool), 0.7 * radius
    )


@kernel
def _place(
    grid: Mask,
    anchors: Floats,
    boxes: Floats,
    proteins: Floats,
    reaches: Floats,
    needed: Mask,
    radius: float,
) -> Floats:
    for x, y in zip(proteins[:, 0], proteins[:, 1]):  # noqa: B905
        _fill(grid, x - radius, y - radius, 2 * radius, 2 * radius, _PROTEIN)
    corners = np.full((len(anchors), 2), np.nan)
    for label in range(len(anchors)):
        x, y, width, height = anchors[label, 0], anchors[label, 1], boxes[label, 0], boxes[label, 1]
        if not (0 <= x < grid.shape[0] * _CELL and 0 <= y < grid.shape[1] * _CELL):
            continue
        best = np.inf if needed[label] else 0.5
        for ring in range(4 if needed[label] else 1):
            for side in range(len(_SIDES)):
                across, down = _SIDES[side, 0], _SIDES[side, 1]
                gap = (reaches[label] + _CELL + 11 * ring) * (0.75 if across and down else 1.0)
                left = x + across * (gap + width / 2) - width / 2
                top = y + down * (gap + height / 2) - height / 2
                cost = _covered(grid, left, top, width, height)
                if needed[label]:
                    # Of two free places the nearer is clearer, so long labels go above or below.
                    cost += np.hypot(left + width / 2 - x, top + height / 2 - y) / 3
                if cost < best:
                    best, corners[label, 0], corners[label, 1] = cost, left, top
        if not np.isnan(corners[label, 0]):
            _fill(grid, corners[label, 0], corners[label, 1], width, height, _LABEL)
        if label == 0:
            _fill(grid, x - reaches[0], y - reaches[0], 2 * reaches[0], 2 * reaches[0], _LABEL)
    return corners


@kernel
def _fill(grid: Mask, left: float, top: float, width: float, height: float, value: int) -> None:
    for i in range(max(int(left / _CELL), 0), min(int((left + width) / _CELL) + 1, grid.shape[0])):
        for j in range(
            max(int(top / _CELL), 0), min(int((top + height) / _CELL) + 1, grid.shape[1])
        ):
            grid[i, j] = value


@kernel
def _covered(grid: Mask, left: float, top: float, width: float, height: float) -> float:
    """The cells of proteins under a box; infinite if it leaves the area or meets a label."""
    right, bottom = int((left + width) / _CELL), int((top + height) / _CELL)
    if left < 0 or top < 0 or right >= grid.shape[0] - 1 or bottom >= grid.shape[1] - 1:
        return np.inf
    cells = 0.0
    for i in range(int(left / _CELL), right + 1):
        for j in range(int(top / _CELL), bottom + 1):
            if grid[i, j] == _LABEL:
                return np.inf
            cells += grid[i, j]
    return cells
