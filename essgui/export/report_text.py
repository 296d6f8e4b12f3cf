"""The report's sentences: what was found, and a methods paragraph to adapt for a paper."""

from collections import Counter

from essgui import __version__
from essgui.data.provenance import ROLES
from essgui.evaluation.enrichment import SOURCE_NAMES
from essgui.evaluation.louvain import FINE_RESOLUTION, LARGE, RESOLUTION
from essgui.evaluation.recovery import FOLDS, REPEATS
from essgui.workspace.enrichment import Enrichments
from essgui.workspace.performance import Performance
from essgui.workspace.workspace import Workspace

_LOUVAIN = "Blondel et al. 2008, J Stat Mech P10008"
_POTTS = "Traag et al. 2011, Phys Rev E 84:016114"
_FDR = "Benjamini and Hochberg 1995, J R Stat Soc B 57:289"


def headline(workspace: Workspace) -> str:
    run, step = workspace.candidates().run, workspace.step
    if not step:
        return workspace.candidates().ending
    picks, by_hand = run.picks[:step], run.by_hand[:step]
    own = picks[~by_hand]
    text = f"From {len(run.seeds):,} seeds, {workspace.method.name} picked {len(own):,} candidates"
    text += f", beside {by_hand.sum():,} added by hand." if by_hand.any() else "."
    if not workspace.key.complete:
        return f"{text} With no complete list of essential proteins, their precision is unknown."
    known = workspace.key.essential[own].sum()
    return f"{text} Of the method's picks, {known:,} are known to be essential."


def methods_text(workspace: Workspace) -> tuple[str, list[str]]:
    """The paragraph, and the references that its numbers point to."""
    references: list[str] = []

    def cite(*citations: str) -> str:
        given = [text for text in dict.fromkeys(citations) if text and text != "essgui"]
        references.extend(text for text in given if text not in references)
        numbers = ", ".join(str(references.index(text) + 1) for text in given)
        return f" [{numbers}]" if given else ""

    dataset, method = workspace.dataset, workspace.method
    network, credits = dataset.network, dict[str, list[str]]()
    for source in dataset.provenance.sources:
        credits.setdefault(source.role, []).append(source.citation)
    sentences = [
        f"Candidate essential proteins were ranked with essgui {__version__} on "
        f"{'a simulated' if dataset.simulated else 'a'} network of {network.size:,} proteins and "
        f"{network.edge_count:,} interactions{cite(*credits.pop('network', ()))}."
    ]
    if credits:
        others = [f"{ROLES[role].lower()}{cite(*texts)}" for role, texts in credits.items()]
        sentences.append(f"The dataset also held {_listed(others)}.")
    sentences.append(
        f"The seeds were {len(workspace.seeds):,} proteins taken to be essential, and the method "
        f"was {method.name}{cite(method.citation)} ({_uncapitalised(method.explanation)})."
    )
    if method.kind == "expansion":
        sentences.append("Ties went to the smaller identifier.")
    sentences.append(_steering(workspace))

    rivals = map(workspace.usable_method, workspace.section(Performance).baselines)
    compared = [f"{m.name}{cite(m.citation)}" for m in rivals if m and m != method]
    against = f" with {_listed(compared)}" if compared else " with chance"
    if workspace.key.complete:
        seeds = "counted as hits" if workspace.include_seeds else "removed from every ranking"
        unknown = "were left out" if workspace.skip_unknown else "counted as not essential"
        sentences.append(
            f"It was compared{against} by precision and ROC against the known essential proteins; "
            f"the seeds were {seeds}, and proteins of unknown status {unknown}."
        )
    elif len(workspace.known_essential) >= FOLDS:
        sentences.append(
            f"With no complete list of essential proteins, it was compared{against} by recovery: "
            f"the {len(workspace.known_essential):,} known essential proteins were split into "
            f"{FOLDS} parts, {REPEATS} times, and each part was hidden in turn and looked for from "
            "the rest."
        )
    sentences.append(
        f"Clusters were found by the Louvain method{cite(_LOUVAIN)} with the constant Potts "
        f"quality{cite(_POTTS)} at resolution {RESOLUTION} ({FINE_RESOLUTION} within clusters of "
        f"over {LARGE} proteins), weighing each interaction by the "
        "cosine similarity of its proteins' neighbourhoods."
    )
    enrichments = workspace.section(Enrichments)
    if enrichments.finding:
        sentences.append(
            f"Enrichment in {_listed([SOURCE_NAMES[s] for s in enrichments.sources])} was tested "
            "by the one-sided hypergeometric test, with the network as background and false "
            f"discovery rates over all {enrichments.finding.enrichment.tested:,} terms{cite(_FDR)}."
        )
    return " ".join(filter(None, sentences)), references


def _steering(workspace: Workspace) -> str:
    counts = Counter(
        f"found {d.result_words} in the lab" if d.result_words else d.action_words
        for d in workspace.plan.decisions
    )
    done = [f"{count:,} {words}" for words, count in counts.items() if words]
    if not done:
        return ""
    return f"The run was steered by hand ({_listed(done)}); no method is credited with those."


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _uncapitalised(sentence: str) -> str:
    """A sentence made fit for brackets. An abbreviation at its start keeps its capitals."""
    text = sentence.removesuffix(".")
    return text if text[:2].isupper() else text[:1].lower() + text[1:]
