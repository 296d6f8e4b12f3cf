"""Addresses of a protein's pages in public databases. Nothing here goes online."""

import re
from urllib.parse import quote, urlencode

from essgui.data.dataset import Dataset

_YEAST_TAXA = (4932, 559292)
_YEAST_ORF = re.compile(r"Y[A-P][LR]\d{3}[CW](-[A-Z])?|Q0\d{3}|R00\d0[CW]")
_SGD_NUMBER = re.compile(r"S0\d{8}")
_STRING_ID = re.compile(r"(\d{3,7})\.([A-Za-z][\w.-]*)", re.ASCII)
_ACCESSION = re.compile(r"[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d([A-Z][A-Z\d]{2}\d){1,2}", re.ASCII)
_UNIPROT_DECORATION = re.compile(r"^uniprot(kb)?:|-\d+$", re.IGNORECASE)
_ENTREZ = re.compile(r"[1-9]\d{0,9}", re.ASCII)
# Anything else could be read as search syntax, and no database has a gene of such a name.
_GENE_NAME = re.compile(r"[A-Za-z0-9][\w.-]*", re.ASCII)


def link_outs(dataset: Dataset, protein: int) -> list[tuple[str, str]]:
    """(database, address) pairs: the entry itself where an identifier names it, else a search.

    A search is offered only when the organism is known, since gene names recur across species.
    """
    if dataset.simulated:
        return []
    identifier, name = dataset.network.proteins[protein], dataset.names.name[protein]
    string_id = _STRING_ID.fullmatch(identifier)
    gene = string_id[2] if string_id else identifier
    taxon = int(string_id[1]) if string_id else dataset.provenance.taxon
    # In mitochondria and plasmids, yeast's systematic names are too plain to tell the species.
    if taxon is None and gene.startswith("Y") and _YEAST_ORF.fullmatch(gene):
        taxon = _YEAST_TAXA[0]
    yeast = taxon in _YEAST_TAXA
    # Only with a names file behind it is a bare number known to be NCBI's.
    entrez = gene if not string_id and name != gene and _ENTREZ.fullmatch(gene) else None
    accessions = _accessions(gene, name, dataset.names.aliases[protein])
    symbol = next(
        (
            text
            for text in ((gene, name) if yeast else (name, gene))
            if taxon and _GENE_NAME.fullmatch(text) and not text.isdecimal()
        ),
        None,
    )

    links: dict[str, str] = {}
    if _SGD_NUMBER.fullmatch(gene) or (yeast and symbol):
        links["SGD"] = f"https://www.yeastgenome.org/locus/{quote(symbol or gene, safe='')}"

    if len(accessions) == 1:
        links["UniProt"] = f"https://www.uniprot.org/uniprotkb/{accessions[0]}/entry"
    elif accessions:
        links["UniProt"] = _uniprot_search(" OR ".join(f"accession:{a}" for a in accessions))
    elif entrez:
        links["UniProt"] = _uniprot_search(f"xref:geneid-{entrez}")
    elif symbol:
        links["UniProt"] = _uniprot_search(f"gene:{symbol} AND taxonomy_id:{taxon}")

    if entrez:
        links["NCBI"] = f"https://www.ncbi.nlm.nih.gov/gene/{entrez}"
    elif symbol:
        term = urlencode({"term": f"{symbol} AND txid{taxon}[Organism:exp]"})
        links["NCBI"] = f"https://www.ncbi.nlm.nih.gov/gene/?{term}"

    if string_id:
        links["STRING"] = f"https://string-db.org/network/{quote(identifier, safe='')}"
    elif symbol:
        query = urlencode({"identifiers": symbol, "species": _YEAST_TAXA[0] if yeast else taxon})
        links["STRING"] = f"https://string-db.org/cgi/network?{query}"

    if len(accessions) == 1:
        links["AlphaFold"] = f"https://alphafold.ebi.ac.uk/entry/{accessions[0]}"
    elif symbol:
        links["AlphaFold"] = f"https://alphafold.ebi.ac.uk/search/text/{quote(symbol, safe='')}"
    return list(links.items())


def _accessions(gene: str, name: str, aliases: tuple[str, ...]) -> list[str]:
    """UniProt accessions. Among aliases, current and retired ones cannot be told apart."""
    bare = _UNIPROT_DECORATION.sub("", gene)
    if _ACCESSION.fullmatch(bare) and not _looks_like_a_symbol(bare):
        return [bare]
    found = {a for a in aliases if a != name and _ACCESSION.fullmatch(a)}
    return sorted(a for a in found if not _looks_like_a_symbol(a))[:20]


def _looks_like_a_symbol(text: str) -> bool:
    """Human gene families whose symbols happen to have the form of an accession."""
    return text.startswith(("P2RX", "P2RY", "B3GAT", "B3GNT", "B4GAT", "H2AC", "H2BC", "R3HDM"))


def _uniprot_search(query: str) -> str:
    return f"https://www.uniprot.org/uniprotkb?{urlencode({'query': query})}"
