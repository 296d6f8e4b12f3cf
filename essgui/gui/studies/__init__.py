"""The Studies tab: the CPPK paper's four studies, and both papers reproduced."""
