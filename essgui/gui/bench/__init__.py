"""The panels that take candidates to the bench: the shortlist and enrichment."""
