"""Figures and the report, written to files."""
