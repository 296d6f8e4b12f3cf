"""Descriptions of plots and of the network picture, for any renderer."""
