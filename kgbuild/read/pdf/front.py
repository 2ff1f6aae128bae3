"""What to cite, from an article's first page and its running heads. A field in doubt is left out."""

import re
from collections.abc import Mapping, Sequence

from kgbuild.core.model import Source
from kgbuild.core.years import YEAR
from kgbuild.languages.groups.articles import ArticleWords
from kgbuild.languages.language import Language
from kgbuild.read.pdf.blocks import Block
from kgbuild.read.pdf.hyphens import unwrapped, written_words
from kgbuild.read.pdf.lines import Line
from kgbuild.read.pdf.titles import Title
from kgbuild.read.sources import DOI, source_of

_NO_TITLE = re.compile(r"(?i)\(?(?:untitled|unspecified|anonymous|unknown|microsoft word)|.*\.\w{3,4}$|\S*$")
_YEAR = re.compile(rf"(?<![\d./–—‒-]){YEAR}(?![\d/–—‒-])")
_ISSUE = re.compile(
    r"""(?P<journal> [A-ZÀ-Þ][^\W\d_]*\.? (?: ,?[ ] (?:[^\W\d_]|[&’'-])+\.? ){0,9}? ) [ ,.–—]+
        (?: \( [^()]{0,14} \d{4} \) ,?[ ]? | \d{4} [,;][ ]? )?              # its date may come first
        (?: (?i:vol(?:ume)?\.?) [ ]? )? \d{1,4}
        (?: [ ]? \( [^()]{1,12} \) | ,[ ]\d{4}: | [ ]?:[ ]?\d | ,[ ]\d+[–-]\d | ,?[ ](?i:no\.|issue|part) )""",
    re.VERBOSE,
)
_LICENCE_LINK = re.compile(
    r"creativecommons\.org/ ?(licenses/ ?by(?:- ?(?:nc|nd|sa))*|publicdomain/ ?zero)/ ?"
    r"(\d\.\d(?:/[a-z]{2}\b(?![\w.]\w))?)"
)
_SUPPLEMENT = re.compile(r"\.[gts]\d{3}$")
_LONGEST_IMPRINT = 1200


def source_from(
    page: Sequence[Block], title: Title | None, furniture: Sequence[Line], about: Mapping[str, str], language: Language
) -> Source:
    """`about` is the file's metadata, which often names the typesetter or the file."""
    words, written = language.articles, written_words(block.text for block in page)
    texts = [unwrapped([line.text for line in block.lines], written, language) for block in page]
    lines = [line for block in page for line in block.lines]
    edge = [line.text for line in lines if (title and line.bottom < title.top) or words.cited_as.match(line.text)]
    edge += [line.text for line in furniture]
    imprints = [text for text in texts if words.imprint.search(text) and len(text) < _LONGEST_IMPRINT]
    foot = [
        line.text for line in sorted(lines, key=lambda line: line.top)[-2:] if title and words.imprint.search(line.text)
    ]
    journal, year = _issue([*edge, *foot], words)
    edge = [line for line in edge if not words.stamp.match(line)]
    bare = {
        year
        for line in edge
        if title and not words.other_date.search(line)
        for year in _YEAR.findall(DOI.sub("", line))
    }
    dated = {match["year"] for text in (*imprints, *edge) for match in words.published.finditer(text)}
    return source_of(
        *_title_and_authors(title, about, written),
        year or next((years.pop() for years in (dated, bare) if len(years) == 1), None),
        _doi([" ".join(about.values())], edge, imprints, texts),
        journal,
        _licence(" ".join([*texts, *edge]), words),
    )


def _title_and_authors(
    title: Title | None, about: Mapping[str, str], written: set[str]
) -> tuple[str | None, str | None]:
    """The metadata's author counts only if the page has the name too, or has no title that it could stand under."""
    listed, author = (
        "" if _NO_TITLE.match(value := about.get(key, "").strip()) else value for key in ("Title", "Author")
    )
    if not title:
        return listed, listed and author
    return title.text, title.authors or (author if author.lower().rpartition(" ")[2] in written else None)


def _issue(lines: Sequence[str], words: ArticleWords) -> tuple[str | None, str | None]:
    """The journal and the year, from a line such as "Sedge Notes 12(3): 45-67, 2010"."""
    found = []
    for line in lines:
        cited = words.cited_as.match(line)
        bare = re.sub(r"^\d{1,4} \W*", "", line[cited.end() if cited else 0 :])
        if (
            (match := _ISSUE.match(bare))
            and not words.imprint.match(bare)
            and not re.match(r"(?i)(?:vol|no|doi|page)\w{0,3}\b", bare)
        ):
            years = set(_YEAR.findall(DOI.sub("", bare[match.end("journal") :])))
            found.append((match["journal"].rstrip(","), years.pop() if len(years) == 1 else None))
    return next((each for each in found if each[1]), found[0] if found else (None, None))


def _doi(*places: Sequence[str]) -> str | None:
    """From the first place that has one. A place with several may be citing them."""
    for texts in places:
        found = {_SUPPLEMENT.sub("", _balanced(doi)) for text in texts for doi in DOI.findall(text)}
        whole = {doi for doi in found if not any(other != doi and other.startswith(doi) for other in found)}
        if len(whole) == 1:
            return whole.pop()
    return None


def _balanced(doi: str) -> str:
    return doi.rstrip(").]") if doi.count(")") + doi.count("]") > doi.count("(") + doi.count("[") else doi


def _licence(text: str, words: ArticleWords) -> str | None:
    """A link, or else the licence's short name, with its version if the page gives one."""
    if link := _LICENCE_LINK.search(text):
        return f"https://creativecommons.org/{link[1].replace(' ', '')}/{link[2]}/"
    if not (named := words.licence.search(text)):
        return None
    terms = (("NC", words.no_trade), ("ND", words.no_change), ("SA", words.alike))
    return "-".join(
        filter(None, ["CC-BY", *(code for code, term in terms if term.search(named["terms"])), named["version"]])
    )
