"""Small pieces of text handling that several layers share."""

import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """XML has no way to write most control characters, and one of them spoils a whole file."""
    return _NOT_IN_XML.sub("\ufffd", text)


def counted(number: int, noun: str) -> str:
    """As in "1 seed" and "1,200 seeds"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
