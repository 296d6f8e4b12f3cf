"""Every method, once. Menus, flags, tooltips and the report's methods text come from here."""

from itertools import cycle

from essgui.data.errors import EssguiError
from essgui.data.evidence import Evidence
from essgui.methods.method import Method

_LI_2014 = "Li et al. 2014, Methods 67:325"
_LIN_2008 = "Lin et al. 2008, Nucleic Acids Res 36:W438"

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
    Method(
        "rwr",
        "RWR",
        "Random walk with restart: how often a walker who keeps returning to the seeds visits "
        "the protein.",
        "Köhler et al. 2008, Am J Hum Genet 82:949",
        "seeded",
        "walks:random_walk",
        "#AA4499",
        spreads=True,
    ),
    Method(
        "diamond",
        "DIAMOnD",
        "Adds the protein whose links to the proteins so far are least likely to be chance.",
        "Ghiassian et al. 2015, PLoS Comput Biol 11:e1004120",
        "seeded",
        "diamond:diamond",
        "#E0527A",
        spreads=True,
    ),
    Method(
        "dc",
        "DC",
        "Degree centrality: the number of proteins it interacts with.",
        "Jeong et al. 2001, Nature 411:41",
        "seedless",
        "centrality.local:degree",
        "#785EF0",
    ),
    Method(
        "bc",
        "BC",
        "Betweenness centrality: how many shortest paths between other proteins run through it.",
        "Joy et al. 2005, J Biomed Biotechnol 2005:96",
        "seedless",
        "centrality.paths:betweenness",
        "#ADA318",
        cost="centrality.costs:betweenness",
        sampler="centrality.paths:sampled_betweenness",
    ),
    Method(
        "cc",
        "CC",
        "Closeness centrality: how few steps it takes to reach all other proteins.",
        "Wuchty and Stadler 2003, J Theor Biol 223:45",
        "seedless",
        "centrality.paths:closeness",
        "#44AA99",
        cost="centrality.costs:closeness",
    ),
    Method(
        "sc",
        "SC",
        "Subgraph centrality: how many closed walks start at it, short ones counting most.",
        "Estrada and Rodríguez-Velázquez 2005, Phys Rev E 71:056103",
        "seedless",
        "centrality.subgraph:subgraph",
        "#5B8FF9",
        cost="centrality.costs:subgraph",
        sampler="centrality.subgraph:sampled_subgraph",
    ),
    Method(
        "ec",
        "EC",
        "Eigenvector centrality: high when its neighbours are themselves central.",
        "Bonacich 1987, Am J Sociol 92:1170",
        "seedless",
        "centrality.eigenvector:eigenvector",
        "#B07AEB",
    ),
    Method(
        "ic",
        "IC",
        "Information centrality: how well all paths, long ones too, connect it to other proteins.",
        "Stephenson and Zelen 1989, Soc Networks 11:1",
        "seedless",
        "centrality.information:information",
        "#5FA83A",
        cost="centrality.costs:information",
        sampler="centrality.information:sampled_information",
    ),
    Method(
        "bn",
        "BN",
        "Bottleneck: in how many shortest-path trees it carries over a quarter of the proteins.",
        "Pržulj et al. 2004, Bioinformatics 20:340",
        "seedless",
        "centrality.bottleneck:bottleneck",
        "#6B8299",
        cost="centrality.costs:bottleneck",
        sampler="centrality.bottleneck:sampled_bottleneck",
    ),
    Method(
        "mnc",
        "MNC",
        "Maximum neighbourhood component: the size of the largest connected group among its "
        "neighbours.",
        _LIN_2008,
        "seedless",
        "centrality.local:neighbourhood_component",
        "#B58A6E",
    ),
    Method(
        "dmnc",
        "DMNC",
        "Density of the maximum neighbourhood component: how tightly knit the largest group of "
        "its neighbours is.",
        _LIN_2008,
        "seedless",
        "centrality.local:neighbourhood_density",
        "#EE6677",
    ),
    Method(
        "lac",
        "LAC",
        "Local average connectivity: how many of its neighbours each neighbour interacts with, "
        "on average.",
        "Li et al. 2011, Comput Biol Chem 35:143",
        "seedless",
        "centrality.local:local_average_connectivity",
        "#A6611A",
    ),
    Method(
        "nc",
        "NC",
        "Network centrality: the sum of the edge clustering coefficients of its interactions.",
        "Wang et al. 2012, IEEE/ACM Trans Comput Biol Bioinform 9:1070",
        "seedless",
        "centrality.local:network_centrality",
        "#CC79A7",
    ),
    Method(
        "epc",
        "EPC",
        "Edge percolated component: how many proteins stay joined to it when half the "
        "interactions fail at random.",
        "Chin and Samanta 2003, Bioinformatics 19:2413",
        "seedless",
        "centrality.percolation:percolated_component",
        "#2B8C9E",
    ),
    Method(
        "mcc",
        "MCC",
        "Maximal clique centrality: how many groups of all-interacting proteins hold it, large "
        "ones counting most.",
        "Chin et al. 2014, BMC Syst Biol 8(Suppl 4):S11",
        "seedless",
        "centrality.cliques:maximal_cliques",
        "#D63C3C",
    ),
    Method(
        "pec",
        "PeC",
        "The sum over its interactions of edge clustering times co-expression.",
        "Li et al. 2012, BMC Syst Biol 6:15",
        "seedless",
        "annotated:pec",
        "#228833",
        needs=("expression",),
    ),
    Method(
        "wdc",
        "WDC",
        "Weighted degree centrality: the sum over its interactions of the mean of edge "
        "clustering and co-expression.",
        "Tang et al. 2014, IEEE/ACM Trans Comput Biol Bioinform 11:407",
        "seedless",
        "annotated:weighted_degree",
        "#00AECB",
        needs=("expression",),
    ),
    Method(
        "coewc",
        "CoEWC",
        "Co-expression with each neighbour, weighted by how clustered that neighbour is.",
        "Zhang et al. 2013, PLoS ONE 8:e58763",
        "seedless",
        "annotated:coexpression_weighted_clustering",
        "#D957D0",
        needs=("expression",),
    ),
    Method(
        "ion",
        "ION",
        "The number of species with an ortholog, blended with the scores of closely clustered "
        "neighbours.",
        "Peng et al. 2012, BMC Syst Biol 6:87",
        "seedless",
        "walks:ion",
        "#E69F00",
        needs=("orthology",),
    ),
    Method(
        "orfl",
        "ORFL",
        "Open reading frame length: longer genes rank higher.",
        "Gustafson et al. 2006, BMC Genomics 7:265",
        "seedless",
        "annotated:reading_frame_length",
        "#7F7A55",
        needs=("length",),
    ),
)

METHODS = {entry.key: entry for entry in _ENTRIES}
# The ten rankings that the CPPK paper compares with.
BASELINES = ("dc", "bc", "cc", "sc", "ec", "ic", "bn", "dmnc", "lac", "nc")
_SAMPLED = {quick.key: quick for entry in _ENTRIES if (quick := entry.sampled)}
_OWN_COLOURS = ("#8C8C8C", "#C2875A", "#6F9FA6", "#9A7FA8", "#8AA06B")


def own_methods(evidence: Evidence) -> dict[str, Method]:
    """The user's score columns, each under its name in lower case, made distinct if need be."""

    def make() -> dict[str, Method]:
        found: dict[str, Method] = {}
        for (name, scores), colour in zip(evidence.features.items(), cycle(_OWN_COLOURS)):
            key = " ".join(name.replace(",", " ").lower().split())
            # The last two are columns of a table of scores, as the keys are.
            while key in {*METHODS, *_SAMPLED, *found, "", "protein", "name"}:
                key, name = f"own-{key}", f"Own {name}"
            found[key] = Method.of_scores(key, name, scores, colour=colour)
        return found

    return evidence.remember("own methods", make)


def available_methods(evidence: Evidence) -> list[Method]:
    """Every method that has its inputs here, the user's own score columns last."""
    usable = [entry for entry in _ENTRIES if not entry.unavailable(evidence)]
    return [*usable, *own_methods(evidence).values()]


def find_method(key: str, evidence: Evidence | None = None) -> Method:
    """An entry, a sampled version such as "bc-sampled", or a score column of `evidence`."""
    known = METHODS | _SAMPLED | (own_methods(evidence) if evidence else {})
    try:
        return known[key.strip().lower()]
    except KeyError:
        raise EssguiError(
            f"There is no method called {key!r}. Choose from: {', '.join(known)}."
        ) from None


def default_method(evidence: Evidence) -> Method:
    """CEPPK, or CPPK when there is no expression data."""
    return METHODS["cppk" if METHODS["ceppk"].unavailable(evidence) else "ceppk"]
