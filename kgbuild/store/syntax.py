"""Where a SPARQL query that does not parse goes wrong, and why.

Oxigraph's parser reports the furthest character that it looked at, which may be a keyword's length past the fault. So
the query is parsed again with each token on a long line of its own, and the line of the error names the token.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple

from kgbuild.graph.nodes import PREFIXES
from kgbuild.store.keywords import complaint_without_services

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n\r]*)
    | (?P<string>(?:\"\"\"(?:\\.|[^\\])*?\"\"\" | '''(?:\\.|[^\\])*?''' | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*')
                 (?:@[\w-]+)? )
    | (?P<iri><[^<>"{}|^`\s]*>) | (?P<variable>[?$]\w+)
    | (?P<name>(?:[^\W\d][\w-]{0,99}(?:\.[\w-]+){0,9})? : (?:\.*(?:[\w:%-]|\\\S))* )
    | (?P<number>[+-]?\d*\.?\d+(?:[eE][+-]?\d+)?) | (?P<word>(?:\w|\\[uU])+)
    | (?P<sign><< | >> | \^\^ | && | \|\| | [!<>=]= | \S)""",
    re.X | re.S,
)
_KEYWORDS = """
    A ABS AS ASC ASK AVG BASE BIND BNODE BOUND BY CEIL COALESCE CONCAT CONSTRUCT CONTAINS COUNT DATATYPE DAY DESC
    DESCRIBE DISTINCT ENCODE_FOR_URI EXISTS FALSE FILTER FLOOR FROM GRAPH GROUP GROUP_CONCAT HAVING HOURS IF IN IRI
    ISBLANK ISIRI ISLITERAL ISNUMERIC ISURI LANG LANGMATCHES LATERAL LCASE LIMIT MAX MD5 MIN MINUS MINUTES MONTH NAMED
    NOT NOW OFFSET OPTIONAL ORDER PREFIX RAND REDUCED REGEX REPLACE ROUND SAMETERM SAMPLE SECONDS SELECT SEPARATOR
    SERVICE SHA1 SHA256 SHA384 SHA512 SILENT STR STRAFTER STRBEFORE STRDT STRENDS STRLANG STRLEN STRSTARTS STRUUID
    SUBSTR SUM TIMEZONE TRUE TZ UCASE UNDEF UNION URI UUID VALUES WHERE YEAR
""".split()
_UPDATES = frozenset("INSERT DELETE LOAD CLEAR DROP CREATE COPY MOVE ADD WITH".split())
_MEANT = {"==": "=", "AND": "&&", "OR": "||", "&": "&&", "<>": "!=", "“": '"', "”": '"', "‘": "'", "’": "'"}
_CLOSING = {"{": "}", "(": ")", "[": "]"}
_TERMS = ("variable", "name", "iri", "string", "number")
_SAME_FORM = {"SERVICE": "GRAPH", "SILENT": ""}
_PADDING = " " * 24 + "\n"
_SHOWN = 50
"""How much of a long line is shown on each side of the fault."""


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def tokens_of(sparql: str) -> list[Token]:
    found = (Token(each.lastgroup or "", each[0], each.start()) for each in _TOKEN.finditer(sparql))
    return [token for token in found if token.kind != "comment"]


def service_in(sparql: str) -> Token | None:
    words = (token for token in tokens_of(sparql) if token.kind == "word")
    return next((word for word in words if word.text.upper() in ("SERVICE", "SERVICESILENT")), None)


def explain(sparql: str, base: str | None = None) -> str | None:
    """The message for a query's first fault, or None if none is found. The query is not run on any data."""
    tokens = tokens_of(sparql)
    complaint = complaint_without_services("".join(_lines(tokens)), base) or ""
    if not (place := re.match(r"error at (\d+):", complaint)):
        return None
    at, cause = _fault(tokens, min(int(place[1]) - 1, len(tokens)), complaint)
    start = tokens[at].start if at < len(tokens) else tokens[-1].start + len(tokens[-1].text) if tokens else 0
    return message(sparql, start, cause)


def message(sparql: str, start: int, cause: str) -> str:
    *above, before = sparql[:start].split("\n")
    after = sparql[start:].partition("\n")[0].rstrip()
    left, right = "…" * (len(before) > _SHOWN) + before[-_SHOWN:], after[:_SHOWN] + "…" * (len(after) > _SHOWN)
    shown = (left + right).replace("\t", " ")
    return f"SPARQL error at line {len(above) + 1}, column {len(before) + 1}: {cause}\n  {shown}\n  {' ' * len(left)}^"


def _lines(tokens: Sequence[Token]) -> Iterator[str]:
    """A line for each token. A bracket that touches a word moves up to it, as some functions allow no space there."""
    for index, token in enumerate(tokens):
        text = _SAME_FORM.get(token.text.upper(), re.sub(r"[\n\r]", " ", token.text))
        yield ("" if _is_call(tokens, index - 1) else text) + "(" * _is_call(tokens, index) + _PADDING


def _is_call(tokens: Sequence[Token], at: int) -> bool:
    if not 0 <= at < len(tokens) - 1 or tokens[at].kind != "word":
        return False
    return tokens[at + 1].text == "(" and tokens[at + 1].start == tokens[at].start + len(tokens[at].text)


def _fault(tokens: Sequence[Token], at: int, complaint: str) -> tuple[int, str]:
    """The token to blame, which may stand before the one at which the parser stopped, and the cause."""
    for index in range(max(at - 1, 0), min(at + 1, len(tokens))):
        if cause := _wrong_in_itself(tokens, index, complaint):
            return index, cause
    if found := _unbalanced(tokens, at):
        return found
    return _unexpected(tokens, at) or _misused_variable(tokens, at, complaint) or (at, _stop(tokens, at))


def _stop(tokens: Sequence[Token], at: int) -> str:
    if at < len(tokens):
        return f"{_quoted(tokens[at])} is not expected here"
    return "the query ends too soon" if tokens else "the query is empty"


def _unexpected(tokens: Sequence[Token], at: int) -> tuple[int, str] | None:
    if at == len(tokens):
        return None
    token, last = tokens[at], tokens[max(at - 1, 0)]
    terms = sum(1 for _ in takewhile(lambda each: each.kind in _TERMS or each.text == "a", reversed(tokens[:at])))
    if token.kind in _TERMS and (terms >= 3 or (terms == 2 and tokens[max(at - 3, 0)].text == ";")):
        return at, f"{_quoted(token)} follows a whole pattern; is a '.' or ';' missing before it?"
    if token.text in ".;}" and 0 < terms < 3 and tokens[max(at - terms - 1, 0)].text in "{.;":
        return at, "the pattern is not whole: it needs a subject, a predicate and an object"
    if token.text == ")" and (terms or last.text in "(,"):
        return at, "an argument is missing before this ')'"
    if token.text.upper() in ("CONCAT", "COALESCE") and not _is_call(tokens, at):
        return at, f"{token.text.upper()} needs its '(' with no space before it"
    return None


def _wrong_in_itself(tokens: Sequence[Token], at: int, complaint: str) -> str | None:
    kind, text, _ = token = tokens[at]
    if text.upper() in _MEANT:
        return f"write {_MEANT[text.upper()]} for {text}"
    if text in ('"', "'"):
        return "this string is not closed"
    if kind == "iri" and "IRI parsing failed" in complaint:
        return f"{_quoted(token)} is not a whole, valid IRI"
    if kind == "name" and "Prefix not found" in complaint:
        declared = [each.text[:-1] for each in tokens[:at] if each.text.endswith(":")] + list(PREFIXES)
        if (prefix := text.partition(":")[0]) not in declared:
            close = get_close_matches(prefix.lower(), declared, 1)
            return f"the prefix '{prefix}:' is not declared" + "".join(f"; did you mean '{each}:'?" for each in close)
    if kind == "word" and text.upper() in _UPDATES:
        return f"{text.upper()} is an update, and only queries are run"
    if kind == "word" and text.upper() not in _KEYWORDS:
        if close := get_close_matches(text[:40].upper(), _KEYWORDS, 1, 0.75):
            return f"{_quoted(token)} is no keyword; did you mean {close[0]}?"
        return f"{_quoted(token)} is no keyword; text needs quotes, a variable a '?' and a term a prefix"
    return None


def _unbalanced(tokens: Sequence[Token], at: int) -> tuple[int, str] | None:
    opened: list[int] = []
    for index, token in enumerate(tokens[: at + 1]):
        if token.text in _CLOSING:
            opened.append(index)
        elif token.text in _CLOSING.values():
            if not opened:
                return index, f"this '{token.text}' closes nothing"
            if _CLOSING[tokens[opened[-1]].text] != token.text:
                break
            opened.pop()
    if not opened:
        return None
    bracket, texts = tokens[opened[-1]].text, [token.text for token in tokens]
    stuck = at == len(tokens) or bracket != "{" or texts[at].upper() in ("ORDER", "GROUP", "LIMIT")
    if stuck and texts.count(bracket) > texts.count(_CLOSING[bracket]):
        return opened[-1], f"this '{bracket}' is not closed"
    return None


def _misused_variable(tokens: Sequence[Token], at: int, complaint: str) -> tuple[int, str] | None:
    """The parser finds these faults only at the end of the group or the query."""
    texts = [token.text if token.kind == "variable" else token.text.upper() for token in tokens[: at + 1]]
    if "SELECT * is not authorized" in complaint and "*" in texts:
        return texts.index("*"), "SELECT * cannot go with GROUP BY; name the variables"
    if "variable that is unbound" in complaint and "SELECT" in texts:
        grouped, depth = set(texts[texts.index("GROUP") :] if "GROUP" in texts else ()), 0
        for index in range(texts.index("SELECT"), texts.index("{") if "{" in texts else 0):
            depth += (texts[index] == "(") - (texts[index] == ")")
            if not depth and tokens[index].kind == "variable" and texts[index] not in grouped:
                return index, f"{texts[index]} must be in GROUP BY, or inside an aggregate such as SAMPLE"
        return min(at, len(tokens)), "a selected variable is neither in GROUP BY nor inside an aggregate"
    if "{" in texts and ("overrides an existing variable" in complaint or texts[-1] == "}"):
        body = texts.index("{")
        for index in range(len(texts) - 1, 0, -1):
            if texts[index - 1] == "AS" and texts[index] in (texts[body:index] if index > body else texts[body:]):
                return index, f"{texts[index]} already has a value; AS needs a new variable"
    return None


def _quoted(token: Token) -> str:
    text = " ".join(token.text.split())
    return f"'{text[:30]}{'…' * (len(text) > 30)}'"
