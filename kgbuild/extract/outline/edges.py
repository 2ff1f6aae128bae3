"""Where a description starts and ends inside a paragraph. The model tends to carry a kind a sentence too far."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from kgbuild.extract.outline.run_in_keys import with_whole_keys
from kgbuild.extract.outline.tagger import Tagged
from kgbuild.extract.outline.wording import count_sizes, is_range, is_remark, is_telegraphic
from kgbuild.languages.language import Language

_DESCRIBING = ("description", "diagnosis")
_BEFORE = frozenset({"synonymy", "type", "front", "caption"})
_BETWEEN = _BEFORE | {"discussion", "range", "ecology"}
_FEWEST_MISSED = 2
_MOST_NOTES = 3


def with_mended_edges(text: str, tagged: Sequence[Tagged], language: Language) -> Iterator[Tagged]:
    firsts = [i for i, each in enumerate(tagged) if each.piece.first or not i]
    for start, end in pairwise([*firsts, len(tagged)]):
        paragraph = with_whole_keys(text, tagged[start:end])
        if len(paragraph) > 1 and (paragraph[0].kind == "heading" or any(map(_describes, paragraph))):
            paragraph = [_placed(text, each, language) for each in _grown(text, paragraph, language)]
            paragraph = list(_trimmed(text, paragraph, language))
        yield from paragraph


def _describes(tagged: Tagged) -> bool:
    return tagged.kind in _DESCRIBING


def _grown(text: str, paragraph: Sequence[Tagged], language: Language) -> Iterator[Tagged]:
    """Telegraphic sentences join a description that they lead up to or interrupt, or are one that the model missed."""

    def strayed(each: Tagged) -> bool:
        words = text[each.piece.start : each.piece.end]
        if each.kind == "caption" and (not count_sizes(words) or language.printing.scale.search(words)):
            return False
        return each.kind in _BETWEEN and not each.piece.label and is_telegraphic(words, language)

    runs = [(stray, list(run)) for stray, run in groupby(paragraph, strayed)]
    run_in = paragraph[0].kind == "heading"
    lacking = not any(map(_describes, paragraph))
    for i, (stray, run) in enumerate(runs):
        after = i > 0 and _describes(runs[i - 1][1][-1])
        before = i + 1 < len(runs) and _describes(runs[i + 1][1][0])
        cited = all(each.kind in _BEFORE for each in run)
        missed = run_in and (lacking or len(run) >= _FEWEST_MISSED)
        joins = stray and ((after and before) or (cited and (before or after or missed)))
        yield from (each._replace(kind="description") for each in run) if joins else run


def _placed(text: str, tagged: Tagged, language: Language) -> Tagged:
    piece = tagged.piece
    word, colon, _ = text[piece.start : piece.end].partition(":")
    if colon and not piece.first and _describes(tagged) and language.specimens.type_word.fullmatch(word):
        return tagged._replace(kind="type")
    if _describes(tagged) and not piece.first and is_range(text[piece.start : piece.end], language):
        return tagged._replace(kind="range")
    return tagged


def _trimmed(text: str, paragraph: Sequence[Tagged], language: Language) -> Iterator[Tagged]:
    """After a telegraphic description's last size, a sentence on another taxon or a place starts the notes."""
    for describes, group in groupby(paragraph, _describes):
        run = list(group)
        end = _start_of_notes([text[slice(*each.piece[:2])] for each in run], language) if describes else len(run)
        yield from run[:end]
        yield from (each._replace(kind="discussion") for each in run[end:])


def _start_of_notes(sentences: Sequence[str], language: Language) -> int:
    start = len(sentences)
    for i in reversed(range(1, len(sentences))):
        if is_remark(sentences[i], language):
            start = i
        elif count_sizes(sentences[i]) or len(sentences) - i > _MOST_NOTES:
            break
    return start if start < len(sentences) and is_telegraphic(sentences[start - 1], language) else len(sentences)
