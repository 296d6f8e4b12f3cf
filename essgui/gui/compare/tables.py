"""The comparison's tables as columns, under the abbreviations that the field uses."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from essgui.evaluation.bootstrap import COMPARED
from essgui.evaluation.comparison import MEASURES
from essgui.evaluation.recovery import Recovery, recovery_table
from essgui.gui.widgets.table_model import Column
from essgui.methods.method import Method

_MARKS = {"better": "▲ better", "worse": "▼ worse", "too close to tell": "unclear"}
_INTERVAL = "The 95% interval from 1,000 paired resamples of the proteins, for these seeds."


def method_column(methods: Sequence[Method], include_seeds: bool = False) -> Column:
    names = [
        method.name + (" (seeds included)" if include_seeds and method.uses_seeds else "")
        for method in methods
    ]
    return Column("Method", np.array(names, object), dots=[method.colour for method in methods])


def measure_columns(table: pd.DataFrame) -> list[Column]:
    columns = []
    for name in table.columns[1:]:
        values, top = table[name].to_numpy(), name.removeprefix("precision_")
        if name == "cutoff":
            hint = "The measures to its right call this many proteins essential."
            columns.append(Column("Cut-off", values, ",d", hint, width=5))
        elif name in MEASURES:
            columns.append(Column(MEASURES[name][0], values, ".3f", MEASURES[name][1]))
        else:
            hint = f"Precision: the share of essential proteins among the first {top}."
            columns.append(Column(f"P@{top}", values, ".3f", hint))
    return columns


def difference_columns(table: pd.DataFrame, against: Method) -> list[Column]:
    columns = []
    for measure in COMPARED:
        rows = table[table["measure"] == measure]
        name = MEASURES[measure][0] if measure in MEASURES else f"P@{rows['cutoff'].iloc[0]}"
        difference = rows["difference"].to_numpy()
        intervals = _intervals(rows["low"], rows["high"])
        verdicts = np.array([_MARKS[word] for word in rows["verdict"]], object)
        hint = f"This method's {name} minus that of {against.name}."
        columns += [
            Column(f"Δ {name}", difference, "+.3f", hint),
            Column(f"{name} interval", intervals, hint=_INTERVAL, width=15),
            Column(f"{name} is", verdicts, hint="Whether the interval is clear of 0.", width=8),
        ]
    return columns


def recovery_columns(recovery: Recovery, against: Method | None) -> list[Column]:
    table = recovery_table(recovery, against)
    columns = []
    for top, rows in table.groupby("top"):
        hint = f"The share of the hidden seeds found among the first {top}. It is not precision."
        columns.append(Column(f"Found in {top}", rows["recovery"].to_numpy(), ".3f", hint))
    each = table.drop_duplicates("method")
    hint = f"The mean share found over the first {recovery.horizon} candidates."
    columns.append(Column("Early recovery", each["early"].to_numpy(), ".3f", hint))
    if against and "lead" in each:
        hint = f"Early recovery minus that of {against.name}, on the same hidden seeds."
        rival = each["method"] != against.key
        interval = _intervals(each["lead_low"].where(rival), each["lead_high"])
        columns += [
            Column("Lead", each["lead"].where(rival).to_numpy(), "+.3f", hint),
            Column("Interval", interval, hint="A 95% interval that holds for all rivals at once."),
        ]
    return columns


def _intervals(low: pd.Series, high: pd.Series) -> np.ndarray:
    texts = [f"[{a:+.3f}, {b:+.3f}]" if a <= b else "" for a, b in zip(low, high, strict=True)]
    return np.array(texts, object)
