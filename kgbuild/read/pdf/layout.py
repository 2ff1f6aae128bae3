"""Pages of positioned words to a document."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, pairwise, takewhile

from kgbuild.core.model import Document, Emphasis, Markup, Section, Span
from kgbuild.languages.language import Language, language_for
from kgbuild.read.builder import Builder
from kgbuild.read.pdf import hyphens
from kgbuild.read.pdf.asides import Aside, asides, starts_caption
from kgbuild.read.pdf.blocks import Block, Style, blocks_of, style_of
from kgbuild.read.pdf.columns import columns
from kgbuild.read.pdf.front import source_from
from kgbuild.read.pdf.furniture import stripped
from kgbuild.read.pdf.lines import Line
from kgbuild.read.pdf.page import Page
from kgbuild.read.pdf.paragraphs import Paragraph, paragraphs
from kgbuild.read.pdf.titles import title_blocks, title_of
from kgbuild.read.pdf.weights import with_sound_weights


def document_of(name: str, pages: Sequence[Page], opens: Callable[[str], bool], about: Mapping[str, str]) -> Document:
    """`about` is the file's own metadata, by PDF's keys. It may be empty."""
    language, pages = language_for(), with_sound_weights(pages)
    bare = stripped(pages, language)
    laid_out = [list(columns(page.words)) for page in bare]
    scanned = 2 * sum(page.scanned for page in pages) > len(pages)
    style = style_of([column for page in laid_out for column in page], scanned=scanned)
    blocks = list(_blocks(laid_out, style, language))
    front = blocks[0] if blocks else []
    title = title_of(front, style, language)
    aside = _asides(pages, blocks, style, language)
    aside |= dict.fromkeys(title_blocks(front, title) if title else (), "title")
    found = list(paragraphs([block for page in blocks for block in page], aside, style, language, opens))
    out, markup = _written(found, [page.label for page in bare], language)
    source = source_from(front, title, [line for page in bare[:3] for line in page.furniture], about, language)
    return Document(name, out.text, source=source, pages=out.pages, markup=markup, plain=False)


def _blocks(pages: Sequence[Sequence[Sequence[Line]]], style: Style, language: Language) -> Iterator[list[Block]]:
    """Those of each page, from the lines of its columns."""
    labelled, numbers = partial(starts_caption, words=language.articles), count()
    for at, page in enumerate(pages):
        yield [block for column in page for block in blocks_of(column, at, next(numbers), style, labelled)]


def _asides(
    pages: Sequence[Page], blocks: Sequence[Sequence[Block]], style: Style, language: Language
) -> dict[Block, Aside]:
    """Among upright pages, one that lies on its side holds a table or a figure."""
    upright = 2 * sum(page.sideways for page in pages) < len(pages)
    found: dict[Block, Aside] = {}
    for page, own in zip(pages, blocks, strict=True):
        found |= dict.fromkeys(own, "table") if page.sideways and upright else asides(own, style, language.articles)
    return found


def _written(found: Sequence[Paragraph], labels: Sequence[str], language: Language) -> tuple[Builder, Markup]:
    out, sections, emphasis = Builder(), [], list[Emphasis]()
    written = hyphens.written_words(line.text for paragraph in found for line, _ in paragraph.lines)
    for paragraph in found:
        out.gap("\n\n")
        spans, texts = [], [line.text for line, _ in paragraph.lines]
        for (_, page), (line, after) in zip(paragraph.lines, pairwise([*texts, ""]), strict=True):
            text, gap = (line, "\n") if paragraph.aside == "table" else hyphens.joint(line, after, written, language)
            out.turn_page(labels[page])
            spans.append(out.add(text))
            out.gap(gap)
        if paragraph.aside:
            sections.append(Section(spans[0].start, spans[-1].end, "caption", paragraph.aside))
        else:
            emphasis += _emphasis(paragraph, spans[0])
    return out, Markup(sections=tuple(sections), emphasis=tuple(emphasis))


def _emphasis(paragraph: Paragraph, first_line: Span) -> Iterator[Emphasis]:
    """A number or a sign before the first word may be in any type."""
    words = paragraph.lines[0][0].words
    before = len(list(takewhile(lambda word: sum(map(str.isalpha, word.text)) < 1 + word.text[0].isdigit() * 3, words)))
    if before < len(words) and ((first := words[before]).bold or first.italic):
        run = list(takewhile(lambda word: word.bold if first.bold else word.italic, words[before:]))
        length = len(" ".join(word.text for word in (*words[:before], *run)))
        yield Emphasis(first_line.start, min(first_line.start + length, first_line.end), first.bold, first.italic)
