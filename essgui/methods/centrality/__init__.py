"""Scores that come from the shape of the network alone."""
