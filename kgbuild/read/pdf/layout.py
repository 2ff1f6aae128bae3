"""Pages of positioned words to a document."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count, takewhile

from kgbuild.core.model import Document, Emphasis, Markup, Section, Span
from kgbuild.languages.language import Language, language_for
from kgbuild.read.builder import Builder
from kgbuild.read.pdf import hyphens
from kgbuild.read.pdf.asides import Aside, asides, starts_caption
from kgbuild.read.pdf.blocks import Block, blocks_of, style_of
from kgbuild.read.pdf.columns import columns
from kgbuild.read.pdf.front import source_from
from kgbuild.read.pdf.furniture import stripped
from kgbuild.read.pdf.page import Page
from kgbuild.read.pdf.paragraphs import Paragraph, paragraphs


def document_of(name: str, pages: Sequence[Page], opens: Callable[[str], bool], about: Mapping[str, str]) -> Document:
    """`about` is the file's own metadata, by PDF's keys. It may be empty."""
    language = language_for()
    bare = stripped(pages, language)
    laid_out = [list(columns(page.words)) for page in bare]
    scanned = 2 * sum(page.scanned for page in pages) > len(pages)
    style = style_of([column for page in laid_out for column in page], scanned=scanned)
    labelled, numbers = partial(starts_caption, words=language.articles), count()
    blocks = [
        [
            block
            for column, number in zip(page, numbers, strict=False)
            for block in blocks_of(column, at, number, style, labelled)
        ]
        for at, page in enumerate(laid_out)
    ]
    upright = 2 * sum(page.sideways for page in pages) < len(pages)
    aside: dict[Block, Aside] = {}
    for page, own in zip(pages, blocks, strict=True):
        aside |= dict.fromkeys(own, "table") if page.sideways and upright else asides(own, style, language.articles)
    found = list(paragraphs([block for page in blocks for block in page], aside, style, language, opens))
    out, markup = _written(found, [page.label for page in bare], language)
    source = source_from(
        blocks[0] if blocks else [], [line for page in bare[:3] for line in page.furniture], style, about, language
    )
    return Document(name, out.text, source=source, pages=out.pages, markup=markup, plain=False)


def _written(found: Sequence[Paragraph], labels: Sequence[str], language: Language) -> tuple[Builder, Markup]:
    out, sections, emphasis = Builder(), [], list[Emphasis]()
    written = hyphens.written_words(line.text for paragraph in found for line, _ in paragraph.lines)
    for paragraph in found:
        out.gap("\n\n")
        spans = []
        for (line, page), after in zip(
            paragraph.lines, [*(line.text for line, _ in paragraph.lines[1:]), ""], strict=True
        ):
            text, gap = (
                (line.text, "\n") if paragraph.aside == "table" else hyphens.joint(line.text, after, written, language)
            )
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
