"""GET /curate: the records, traits and words that wait for a decision, and the decisions made."""

import re
import shlex
import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from starlette.datastructures import QueryParams

from kgbuild.curation.decisions import KINDS, Decision, Decisions
from kgbuild.curation.queue import ANY_FLAG, NO_FLAG, Filter, Item, Queue, taxa_within, uses_of
from kgbuild.server.pages.curation import trait_form
from kgbuild.server.paging import whole_number
from kgbuild.server.rendering import PageContent, highlighted, link
from kgbuild.server.site import Site
from kgbuild.store.facts import Fact
from kgbuild.store.manifest import ACCEPTED, OPEN, Proposal

_LISTS = ("records", "traits", "lexicon", "decisions")
_FILTERS = ("document", "taxon", "flag", "word", "kind")
_PER_PAGE = 25
_SENTENCES, _USES_TO_CHOOSE_FROM = 3, 5
_AROUND, _LONGEST_MARK = 160, 600


class Lists:
    """Keeps the queue from one generation of the store to the next."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue: Queue | None = None

    def queue(self, site: Site) -> Queue:
        self._queue = self._queue.follow(site.snapshot) if self._queue else Queue(site.snapshot)
        return self._queue

    def page(self, site: Site, fields: QueryParams) -> PageContent:
        with self._lock:
            return PageContent("curate.html", _Page(site, self.queue(site), fields).values())


class _Page:
    def __init__(self, site: Site, queue: Queue, fields: QueryParams) -> None:
        self._site, self._queue, self._fields = site, queue, fields
        self._show = fields["show"] if fields.get("show") in _LISTS else _LISTS[0]
        self._typed = typed = {name: fields.get(name, "").strip()[:200] for name in _FILTERS}
        self._taxa = taxa_within(site.vocabulary, site.manifest, typed["taxon"]) if typed["taxon"] else None
        taxa = frozenset(self._taxa.found) if self._taxa else None
        self._filter = Filter(typed["document"], taxa, typed["flag"])
        self._place = replace(self._filter, flag="")
        self._decisions = Decisions(site.facts, site.manifest)

    def values(self) -> dict[str, object]:
        queue, typed, show = self._queue, self._typed, self._show
        words: dict[tuple[str, str], list[Proposal]] = {}
        for each in self._site.manifest.proposals:
            if each.decision == OPEN:
                words.setdefault((each.word, each.role), []).append(each)
        whole: dict[str, Any] = dict(
            zip(_LISTS, (queue.records, queue.traits, list(words.values()), self._decisions.all), strict=True)
        )
        chosen, card = self._chosen(whole[show])
        first = min(whole_number(self._fields, "from"), max(len(chosen) - 1, 0)) // _PER_PAGE * _PER_PAGE
        cards = [card(each) for each in chosen[first : first + _PER_PAGE]]
        return {
            "show": show,
            "typed": typed,
            "counts": {name: len(found) for name, found in whole.items()},
            "cards": cards,
            "first": first,
            "size": _PER_PAGE,
            "total": len(chosen),
            "back": link("/curate", show=show, **typed, **{"from": first}),
            "done": self._done(),
            "done_at": min(whole_number(self._fields, "at"), len(cards)),
            "taxa": self._taxa,
            "kinds": KINDS,
            "store": shlex.quote(str(self._site.snapshot.generation.parent)),
            **self._choices(whole[show] if show in ("records", "traits") else None),
        }

    def _chosen(self, whole: Sequence[Any]) -> tuple[Sequence[Any], Any]:
        """Those that pass the filter, and the function that makes a card of one."""
        queue, typed, place = self._queue, self._typed, self._place
        if self._show == "lexicon":
            found = [own for own in whole if typed["word"].lower() in own[0].word]
            facts = self._site.facts
            return [
                own for own in found if not place or place.of(queue.uses(facts, own[0].word, own[0].role))
            ], self._word
        if self._show == "decisions":
            found = [each for each in whole if typed["kind"] not in KINDS or each.kind == typed["kind"]]
            return [each for each in found if not place or place.of(self._decisions.items(each, queue))], self._decision
        return self._filter.of(whole), self._waiting

    def _choices(self, items: list[Item] | None) -> dict[str, object]:
        """The documents and flags to choose from, each with what the rest of the filter leaves of it."""
        titles, chosen = self._queue.titles, self._filter
        documents: dict[str, int | None] = dict.fromkeys(titles)
        flags: dict[str, int] = {}
        if items is not None:
            documents = dict(Counter(each.document for each in replace(chosen, document="").of(items)))
            placed = self._place.of(items)
            unflagged = sum(each.unflagged for each in placed)
            flags = {ANY_FLAG: len(placed) - unflagged, NO_FLAG: unflagged}
            flags |= Counter(flag for each in placed for flag in each.flags).most_common()
        for found, value in ((documents, chosen.document), (flags, chosen.flag)):
            if value:
                found.setdefault(value, 0)
        named = [(titles.get(each, "A document that is not in the store"), each, n) for each, n in documents.items()]
        return {"documents": sorted(named), "flags": flags}

    def _done(self) -> dict[str, object] | None:
        """The decision just made. If the store has none such, it was just taken back."""
        kind, _, identifier = self._fields.get("done", "").partition(":")
        if kind not in KINDS:
            return None
        made = next((each for each in self._decisions.all if (each.kind, each.id) == (kind, identifier)), None)
        return self._decision(made) if made else {"decision": None, "kind": kind}

    def _fact(self, item: Item) -> Fact:
        return self._site.facts.around(self._site.node(item.node))

    def _waiting(self, item: Item) -> dict[str, object]:
        fact = self._fact(item)
        return trait_form(self._decisions.traits, fact) | {"quoted": _quoted(fact)}

    def _word(self, proposals: list[Proposal]) -> dict[str, object]:
        facts, word, role = self._site.facts, proposals[0].word, proposals[0].role
        uses = self._place.of(self._queue.uses(facts, word, role))
        varied = dict.fromkeys([*{each.taxon: each for each in uses}.values(), *uses])
        passages: dict[str, Fact] = {}
        for fact in map(self._fact, islice(varied, _USES_TO_CHOOSE_FROM)):
            if fact.text and passages.setdefault(fact.text, fact) and len(passages) == _SENTENCES:
                break
        sentences = [(fact, _quoted(fact, word if role == "organ" else "")) for fact in passages.values()]
        return {"word": word, "role": role, "proposals": proposals, "sentences": sentences}

    def _decision(self, decision: Decision) -> dict[str, object]:
        fact = self._decisions.fact(decision)
        card = {"decision": decision, "fact": fact, "quoted": fact and _quoted(fact)}
        return card | {"applied": decision.proposal and self._applied(decision.proposal)}

    def _applied(self, proposal: Proposal) -> tuple[int, int] | None:
        """Of the traits with an accepted state, how many have its character, and how many there are."""
        if proposal.role != "state" or proposal.decision != ACCEPTED:
            return None
        uses = (fact.node for fact in uses_of(self._site.facts, proposal.word, proposal.role))
        characters = [node.get("dwc:measurementType") for node in uses if not node.get("kg:review")]
        return characters.count(proposal.value), len(characters)


def _quoted(fact: Fact, organ: str = "") -> list[tuple[str, list[str]]]:
    """The passage around a fact's own words, or around an organ's name. They are marked unless they are all of it."""
    text, offset = fact.passage.get("prov:value") or "", int(fact.passage.get("kg:start") or 0)
    start, end = (int(fact.node.get(edge) or 0) - offset for edge in ("kg:start", "kg:end"))
    if organ:  # by its stem, as the text may have the plural
        named = re.search(rf"\b{re.escape(organ[: max(len(organ) - 2, 3)])}\w*", text, re.I)
        start, end = named.span() if named else (0, 0)
    if not 0 <= start < end <= len(text) or end - start >= len(text) - 1:
        start = end = 0
    first = text.rfind(" ", 0, max(start - _AROUND, 0)) + 1
    last = text.find(" ", min(end or _LONGEST_MARK, start + _LONGEST_MARK) + _AROUND)
    pieces = list(highlighted(text[first : last if last > 0 else None], first, [(start, end, "value")]))
    cut: list[tuple[str, list[str]]] = [(" … ", [])]
    return cut * (first > 0) + pieces + cut * (last > 0)
