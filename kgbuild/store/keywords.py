"""Whether a SPARQL query uses a keyword, as the parser that will run it sees the matter.

Inside a string, an IRI, a name or a comment, one letter is as good as another. So a word is misspelt wherever it
stands, and the query is parsed again: it still parses only if the word was nowhere a keyword.
"""

import re

from pyoxigraph import Store

from kgbuild.graph.nodes import PREFIXES

_ESCAPED_LETTER = re.compile(r"\\(?:u|U0000)00([4-7][0-9A-Fa-f])")
_FROM = re.compile(r"(?<![?$:])from", re.I)
"""After one of these signs it starts a name, as in kg:fromKey."""
_SERVICE = re.compile(r"service(?:\s*silent)?", re.I)


def may_call_a_service(sparql: str) -> str | None:
    """The parser's complaint, if the query has SERVICE or else has that word and does not parse."""
    return _complaint(_plain(sparql), "service")


def complaint_without_services(sparql: str, base: str | None) -> str | None:
    """The parser's complaint, for which SERVICE is no keyword, so that nobody is called."""
    return _parsed(_misspelt(_plain(sparql), "service"), base)


def names_its_dataset(sparql: str) -> bool:
    """For a query that parses: whether it has FROM."""
    plain = _plain(sparql)
    return bool(_FROM.search(plain)) and _complaint(_SERVICE.sub("graph", plain), "from") is not None


def _plain(sparql: str) -> str:
    return _ESCAPED_LETTER.sub(lambda code: c if (c := chr(int(code[1], 16))).isalpha() else code[0], sparql)


def _complaint(sparql: str, keyword: str) -> str | None:
    misspelt = _misspelt(sparql, keyword)
    return _parsed(misspelt, PREFIXES["kg"]) if misspelt != sparql else None


def _misspelt(sparql: str, keyword: str) -> str:
    return re.sub(keyword, lambda word: f"{word[0][:-1]}{'Q' if word[0][-1].isupper() else 'q'}", sparql, flags=re.I)


def _parsed(sparql: str, base: str | None) -> str | None:
    try:
        Store().query(sparql, prefixes=PREFIXES, base_iri=base)
    except SyntaxError as error:
        return str(error)
    return None
