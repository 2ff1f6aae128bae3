"""The common names in a paragraph that lists them, or at the end of a heading. Prose gives only what it quotes."""

import re
from collections.abc import Iterator

from kgbuild.languages.language import Language

_BRACKETED = re.compile(r"\(+[^()]*\)|\[[^\[\]]*\]")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b(?:St|Mt|Dr))(?<!\bSte)\.(?:\s+|$)")
_GROUP_END = re.compile(r";|\s[-–—]+\s|\n\s*\n")
_QUOTED = re.compile(r"""(?<!\w)(?:["“«]\s?([^"“”«»]+?)\s?["”»]|['‘](.+?)['’](?!\w))""")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[-'’ʻ. \u0300-\u036f\u0900-\u0eff])*")
_MOST_WORDS = 6


def common_names(text: str, language: Language) -> list[str]:
    """The names in a list such as "black sedge (English); Norway: starr, svartstarr.".

    After its first sentence, the list goes on only under a label such as "Norway:".
    """
    while (bare := _BRACKETED.sub(",", text)) != text:
        text = bare
    first, *others = _SENTENCE_END.split(text.strip(" \n.:-–—"))
    lists = [first, *(each for each in others if _is_labelled(each, language))]
    return list(dict.fromkeys(name for each in lists for name in _of_sentence(each, language)))


def _is_labelled(sentence: str, language: Language) -> bool:
    label, colon, _ = sentence.partition(":")
    return (
        bool(colon) and _is_name(label.strip(" ,\n-–—"), language) and not language.labels.run_in.match(label.lower())
    )


def _of_sentence(sentence: str, language: Language) -> Iterator[str]:
    """Once it turns to prose, the rest of a sentence is prose."""
    is_prose = False
    for group in _GROUP_END.split(sentence):
        words = language.names.common_name_gloss.split(" ".join(group.rpartition(":")[2].split()))[0]
        is_prose = is_prose or bool(language.names.common_name_prose.search(_QUOTED.sub("", words)))
        quoted = [a or b for a, b in _QUOTED.findall(words)]
        names = (each.strip(" .,\"'“”‘’«»") for each in (quoted if is_prose else _items(words, language)))
        yield from (name for name in names if _is_name(name, language))


def _items(words: str, language: Language) -> Iterator[str]:
    """ "Black and white warbler" is one name, so one word before a conjunction is not parted from several after it."""
    items = re.split(r"[,/]", words)
    for item in items:
        parts = language.names.separator.split(item)
        joined = len(items) == 1 and len(parts) == 2 and len(parts[0].split()) == 1 < len(parts[1].split())
        yield from [item] if joined else parts


def _is_name(name: str, language: Language) -> bool:
    short = len(name.split()) <= _MOST_WORDS and (len(name) > 1 or not name.isascii())
    return short and bool(_NAME.fullmatch(name)) and not language.names.no_common_name.match(name)
