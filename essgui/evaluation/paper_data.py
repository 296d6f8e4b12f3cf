"""Recognising the dataset that both papers used."""

from essgui.data.dataset import Dataset, Status


def is_papers_data(dataset: Dataset) -> bool:
    """Whether this is yeast DIP with the papers' labels, so their numbers belong beside ours."""
    counts = dataset.network.size, dataset.network.edge_count, dataset.key.count(Status.ESSENTIAL)
    return counts == (5093, 24743, 1167)
