"""What to cite, from an article's first page and its running heads. A field in doubt is left out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from kgbuild.core.model import Source
from kgbuild.languages.groups.articles import ArticleWords
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import is_species_or_below, match_name
from kgbuild.read.pdf import hyphens
from kgbuild.read.pdf.blocks import Block, Style
from kgbuild.read.pdf.lines import Line
from kgbuild.read.sources import DOI, source_of

_NO_TITLE = re.compile(r"(?i)\(?(?:untitled|unspecified|anonymous|unknown|microsoft word)|.*\.\w{3,4}$|\S*$")
_MARKS = re.compile(r" ?,?[*†‡§#✉\ufffd⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠᵍʰ\d](?:[,*†‡§⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠᵍʰ\d]*[*†‡§⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠᵍʰ\d])?")
_BRACKETS = re.compile(r" ?\([^()]*\)")
_NAME_PART = re.compile(r"[^\W\d_a-z][^\W\d_]*(?:[-.’']+[^\W\d_]*)*|d[’'][^\W\d_]+")
_YEAR = re.compile(r"(?<![\d./–—‒-])(?:1[789]|20)\d\d(?![\d/–—‒-])")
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
_LONGEST_TITLE = 400


def source_from(
    page: Sequence[Block], furniture: Sequence[Line], style: Style, about: Mapping[str, str], language: Language
) -> Source:
    """`about` is the file's metadata, which often names the typesetter or the file."""
    words = language.articles
    written = hyphens.written_words(block.text for block in page)
    texts = [_unwrapped(block.lines, written, language) for block in page]
    heads = [line.text for line in furniture]
    title, authors, top = next(_titles(page, style, written, language), (None, None, 0.0))
    edge = [line.text for block in page for line in block.lines if line.bottom < top]
    small = [text for block, text in zip(page, texts, strict=True) if words.imprint.search(text) and len(text) < 1200]
    journal, year = _issue([*edge, *heads], words)
    listed, author = about.get("Title", ""), about.get("Author", "")
    if not title and not _NO_TITLE.match(listed):
        title = listed
    if title and not authors and not _NO_TITLE.match(author) and (not top or author.split()[-1].lower() in written):
        authors = author
    dated = {match["year"] for text in (*small, *heads) for match in words.published.finditer(text)}
    year = year or (dated.pop() if len(dated) == 1 else None)
    doi = _doi([" ".join(about.values())], [*edge, *heads], small, texts)
    return source_of(title, authors, year, doi, journal, _licence(" ".join([*texts, *heads]), words))


def _unwrapped(lines: Sequence[Line], written: set[str], language: Language) -> str:
    texts = [line.text for line in lines]
    return "".join(
        "".join(hyphens.joint(line, after, written, language)) for line, after in pairwise([*texts, ""])
    ).strip()


def _titles(
    page: Sequence[Block], style: Style, written: set[str], language: Language
) -> Iterator[tuple[str, str | None, float]]:
    """Each with its authors and its top, the likeliest first: display type with names under it, then the largest."""
    lines = sorted((line for block in page for line in block.lines), key=lambda line: line.top)
    first_prose = min((block.top for block in page if len(block.lines) > 5 and len(block.text) > 500), default=1e9)
    found = []
    for run in _displayed([line for line in lines if line.top < first_prose], style, language.articles):
        title = _unwrapped(run, written, language).rstrip(" *†¹²")
        under = [line for line in lines if run[-1].bottom < line.bottom < run[-1].bottom + 12 * style.size]
        authors = _authors(under, 1 if style.scanned else 4, language.articles)
        large = run[0].size > 1.25 * style.size and len(title.split()) > 5
        if (
            (authors or large)
            and len(title.split()) > 2
            and len(title) < _LONGEST_TITLE
            and not _is_masthead(title, language.articles)
            and not _is_heading(title, language)
        ):
            found.append(
                (
                    (bool(authors) or run[0].size > 1.5 * style.size, round(run[0].size), -run[0].top),
                    (title, authors, run[0].top),
                )
            )
    yield from (each for _, each in sorted(found, key=lambda each: each[0], reverse=True))


def _is_masthead(text: str, words: ArticleWords) -> bool:
    return bool(
        _ISSUE.match(text)
        or DOI.search(text)
        or "www." in text
        or (words.periodical.search(text) and len(text.split()) < 9)
    )


def _is_heading(text: str, language: Language) -> bool:
    """Pages from a flora may start with a species."""
    match = match_name(text.lstrip("0123456789. "), language)
    return bool(
        match
        and is_species_or_below(match.name)
        and match.end > len(text) / 2
        and not language.articles.not_a_name.search(text)
    )


def _displayed(lines: Sequence[Line], style: Style, words: ArticleWords) -> Iterator[list[Line]]:
    """Runs of lines in one type that is larger than the text's, bold, or all capitals."""
    run: list[Line] = []
    for line in lines:
        displayed = line.size > 1.12 * style.size or line.bold or line.text.isupper() or style.scanned
        shown = displayed and not style.is_small(line.size)
        goes_on = run and style.same_size(run[-1].size, line.size) and line.top - run[-1].bottom < 0.9 * line.size
        if run and not (shown and goes_on and not (_names(line.text, words) and "." in line.text)):
            yield run
            run = []
        run += [line] * shown
    yield from [run] if run else []


def _authors(under: Sequence[Line], reach: int, words: ArticleWords) -> str | None:
    """The first lines of names under a title. A link or a translation of the title may come between."""
    for at, line in enumerate(under[:reach]):
        if names := _names(line.text, words):
            if at and abs(under[at - 1].size - line.size) < 0.3 and under[at - 1].text.count(",") > 1:
                return None  # the list may have started on a line that was not understood
            for before, more in pairwise(
                each for each in under[at:] if each.left < line.right and each.right > line.left
            ):
                joined = (
                    words.between_names.fullmatch(_MARKS.sub("", before.text).split(" ")[-1]) or "," in before.text[-4:]
                )
                further = _names(more.text, words)
                if not further or abs(more.size - line.size) > 0.5 or more.top - before.bottom > line.size:
                    break
                if not joined and len(names) > 1 and not words.between_names.search(more.text):
                    break
                names += further
            return ", ".join(names)
    return None


def _names(text: str, words: ArticleWords) -> list[str]:
    """None unless the whole line is people's names."""
    by = words.by.match(text)
    bare = _MARKS.sub(",", _BRACKETS.sub("", text[by.end() if by else 0 :]))
    if words.not_a_name.search(bare) or words.institution.search(bare) or re.search(r"\d{3}", _BRACKETS.sub("", text)):
        return []
    names = [name.strip() for name in words.between_names.split(bare) if name.strip(" .")]
    parts = [re.sub(r"\.(?=\w{2})", ". ", name).split() for name in names]
    sound = all(
        1 < len(own) < 7 and all(_NAME_PART.fullmatch(part) or part in words.particles for part in own) for own in parts
    )
    return names if sound and not re.search(r"(?i)(?:aceae|idae|inae|optera)\b", bare) else []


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
