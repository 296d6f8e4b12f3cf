"""Every method, once. Menus, flags, tooltips and the report's methods text come from here."""

from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.methods.method import Method

_LI_2014 = "Li et al. 2014, Methods 67:325"

_ENTRIES = (
    Method(
        "ceppk",
        "CEPPK",
        "Adds the protein most tightly clustered and co-expressed with the proteins so far.",
        _LI_2014,
        "expansion",
        "weights:ceppk_weights",
        "#D55E00",
        needs=("expression",),
    ),
    Method(
        "cppk",
        "CPPK",
        "Adds the protein most tightly clustered with the proteins so far.",
        _LI_2014,
        "expansion",
        "weights:cppk_weights",
        "#0072B2",
    ),
    Method(
        "cdpk",
        "CDPK",
        "Adds the protein that interacts with most of the proteins so far.",
        _LI_2014,
        "expansion",
        "weights:cdpk_weights",
        "#56B4E9",
    ),
    Method(
        "combined",
        "Combined",
        "Learns from the seeds how to weigh every kind of evidence that the dataset has.",
        "essgui",
        "seeded",
        "combined.ranker:combined_scores",
        "#009E73",
    ),
)

METHODS = {entry.key: entry for entry in _ENTRIES}
# The ten rankings that the CPPK paper compares with.
BASELINES = ("dc", "bc", "cc", "sc", "ec", "ic", "bn", "dmnc", "lac", "nc")


def find_method(key: str) -> Method:
    try:
        return METHODS[key.strip().lower()]
    except KeyError:
        raise EssguiError(
            f"There is no method called {key!r}. Choose from: {', '.join(METHODS)}."
        ) from None


def default_method(evidence: Evidence) -> Method:
    """CEPPK, or CPPK when there is no expression data."""
    return METHODS["cppk" if METHODS["ceppk"].unavailable(evidence) else "ceppk"]
