from dataclasses import replace

import numpy as np
import pytest

from essgui.data.dataset import Dataset
from essgui.data.links import link_outs
from essgui.data.names import Names
from essgui.data.network import Network
from essgui.data.provenance import Provenance


def links(identifier, name=None, aliases=(), taxon=None):
    dataset = Dataset.of(Network.from_pairs([], [identifier]))
    names = Names(np.array([name or identifier], object), dataset.names.description, (aliases,))
    return dict(link_outs(replace(dataset, names=names, provenance=Provenance(taxon=taxon)), 0))


def test_a_yeast_orf_is_enough_for_every_database():
    assert links("YBR160W", "CDC28") == {
        "SGD": "https://www.yeastgenome.org/locus/YBR160W",
        "UniProt": "https://www.uniprot.org/uniprotkb?query=gene%3AYBR160W+AND+taxonomy_id%3A4932",
        "NCBI": "https://www.ncbi.nlm.nih.gov/gene/?term=YBR160W+AND+txid4932%5BOrganism%3Aexp%5D",
        "STRING": "https://string-db.org/cgi/network?identifiers=YBR160W&species=4932",
        "AlphaFold": "https://alphafold.ebi.ac.uk/search/text/YBR160W",
    }


def test_a_string_identifier_carries_its_organism():
    found = links("511145.b3295", "rpoA", ("P0A7Z4", "JW3257"))
    assert "SGD" not in found
    assert found["STRING"] == "https://string-db.org/network/511145.b3295"
    assert found["UniProt"] == "https://www.uniprot.org/uniprotkb/P0A7Z4/entry"
    assert found["AlphaFold"] == "https://alphafold.ebi.ac.uk/entry/P0A7Z4"
    assert "txid511145" in found["NCBI"]


def test_several_accessions_are_searched_for_rather_than_guessed_among():
    found = links("511145.b3295", "rpoA", ("P00574", "P0A7Z4"))
    assert found["UniProt"].endswith("query=accession%3AP00574+OR+accession%3AP0A7Z4")
    assert "/entry" not in found["AlphaFold"]


def test_a_number_is_an_entrez_gene_only_when_a_names_file_knows_it():
    assert links("7157", "TP53", taxon=9606)["NCBI"] == "https://www.ncbi.nlm.nih.gov/gene/7157"
    assert links("7157") == {}


def test_an_accession_needs_no_organism():
    assert list(links("uniprotkb:P04637-2")) == ["UniProt", "AlphaFold"]


def test_a_symbol_shaped_like_an_accession_is_searched_as_a_gene():
    assert "gene%3AP2RX7" in links("P2RX7", taxon=9606)["UniProt"]


def test_a_name_of_no_known_organism_and_simulated_data_have_no_links(demo):
    assert links("CDC28") == {}
    assert link_outs(replace(demo, provenance=Provenance(taxon=4932)), 0) == []


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", "a&b/../c", "..", "a OR b"])
def test_an_odd_name_never_reaches_an_address(name):
    assert links(name, taxon=4932) == {}
    assert links("YBR160W", name, (name,)) == links("YBR160W")
