"""Users' text on its way into formats that cannot hold every character."""

import re

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_safe(text: str) -> str:
    """XML has no way to write most control characters, and one of them spoils a whole file."""
    return _NOT_IN_XML.sub("\ufffd", text)
