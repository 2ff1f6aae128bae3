"""Keys whose leads have no numbers, so that only their indents pair them. Each depth stands in for a number."""

import re
from collections.abc import Iterator, Sequence

from kgbuild.extract.keys.endings import LONGEST_LEAD, is_title
from kgbuild.extract.keys.labels import DOTS, Label
from kgbuild.languages.language import Language

_LEAD = re.compile(r"^ (?P<indent>[ \t]*+) (?P<sign> (?:[-+*•○#§†]++[ ]?)?+ ) (?=[A-ZÀ-Ý][\w ])", re.VERBOSE | re.M)
_DOTS = re.compile(DOTS, re.VERBOSE)
_NUMBERED = re.compile(r"^[ \t]*+\d{1,3}[a-f']?[.)\t]", re.M)


def with_indents(text: str, labels: Sequence[Label], language: Language) -> list[Label]:
    """Such a key is looked for only right under a title. Its labels take the place of any dashes in it."""
    found = {each.start: each for each in labels}
    done = 0
    for word in language.keys.title.finditer(text):
        if word.start() < done:
            continue
        start = max(done, text.rfind("\n", done, word.start()) + 1)
        done = text.find("\n", word.end()) + 1 or len(text)
        if is_title(text[start:done], language) and len(own := list(_labels(text, done))) > 1:
            found |= {each.start: each for each in own}
            done = own[-1].end
    return sorted(found.values())


def _labels(text: str, at: int) -> Iterator[Label]:
    """For as long as each lead has dots, or a deeper lead under it."""
    indents: list[int] = []
    lead = _LEAD.search(text, at, at + LONGEST_LEAD)
    if lead and text[at : lead.start()].strip():
        return
    while lead:
        following = _LEAD.search(text, lead.end() + 1, lead.end() + LONGEST_LEAD)
        words = text[lead.end() : following.start() if following else lead.end() + LONGEST_LEAD].partition("\n\n")[0]
        deeper = following and _indent(following) > _indent(lead)
        if _NUMBERED.search(words) or not (deeper or _DOTS.search(words)):
            return
        indents = [*(each for each in indents if each < _indent(lead)), _indent(lead)]
        yield Label(
            lead.start("sign"),
            lead.end(),
            lead["sign"].strip(),
            number=len(indents),
            letter="",
            later=False,
            back=None,
            plain=True,
            run_in=False,
            clear=True,
            stopped=True,
        )
        lead = following


def _indent(lead: re.Match[str]) -> int:
    return len(lead["indent"].expandtabs())
