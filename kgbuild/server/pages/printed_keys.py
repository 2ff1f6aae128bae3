"""A printed key, one couplet at a time. The page of a lead shows where one stands after choosing it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyoxigraph import NamedNode

from kgbuild.extract.keys.trees import UNREACHED
from kgbuild.graph.nodes import TYPE, Node, iri
from kgbuild.server.rendering import PageContent
from kgbuild.server.site import Site, Taxon
from kgbuild.store.database import node_at, subjects
from kgbuild.store.facts import Fact


class Choice(NamedTuple):
    """A lead, the taxon in which it ends, and all the taxa under it."""

    lead: Node
    taxon: Taxon | None
    remaining: list[Taxon]
    goes_on: bool


class Tree:
    def __init__(self, site: Site, key: Node) -> None:
        self._site = site
        leads = sorted(_having(site, "kg:inKey", key.iri), key=_start)
        self._leads = {lead.iri.value: lead for lead in leads}
        self._couplets: dict[str | None, list[Node]] = defaultdict(list)
        for lead in leads:
            self._couplets[lead.get("kg:parentLead")].append(lead)

    def couplet(self, parent: Node | None) -> list[Choice]:
        return list(map(self.choice, self._couplets[parent.iri.value if parent else None]))

    def choice(self, lead: Node) -> Choice:
        taxon = self._site.taxa.get(lead.get("kg:leadsTo") or "")
        found = (self._site.taxa.get(each.get("kg:leadsTo") or "") for each in self._from(lead))
        return Choice(lead, taxon, _in_order(filter(None, found)), bool(self._couplets[lead.iri.value]))

    def path(self, lead: Node | None) -> list[Node]:
        """From the first couplet down to this lead."""
        found: list[Node] = []
        while lead and len(found) < len(self._leads):
            found.append(lead)
            lead = self._leads.get(lead.get("kg:parentLead") or "")
        return found[::-1]

    def _from(self, lead: Node) -> Iterator[Node]:
        due, seen = [lead], set()
        while due:
            if (each := due.pop()).iri not in seen:
                seen.add(each.iri)
                due += self._couplets[each.iri.value]
                yield each


def page(site: Site, node: Node) -> PageContent:
    """`node` is a key, or one of its leads."""
    lead = node if node.get("kg:inKey") else None
    key = site.facts.follow(node, "kg:inKey") if lead else node
    tree = Tree(site, key)
    choices, reached = tree.couplet(lead), tree.choice(lead) if lead else None
    unreached = [] if lead else [each for each in choices if _is_unreached(each.lead)]
    choices = [each for each in choices if each not in unreached]
    further = keys_to(site, NamedNode(reached.taxon.iri)) if reached and reached.taxon else []
    values = {
        "key": site.facts.around(key),
        "group": site.taxa.get(key.get("kg:keyTo") or ""),
        "steps": tree.path(lead),
        "reached": reached,
        "choices": choices,
        "unreached": unreached,
        "remaining": _in_order(taxon for each in choices for taxon in each.remaining),
        "further": [each for each in further if each.node.iri != key.iri],
    }
    return PageContent("printed_key.html", values)


def keys_to(site: Site, taxon: NamedNode) -> list[Fact]:
    return _keys(site, _having(site, "kg:keyTo", taxon))


def keys_in(site: Site, document: NamedNode) -> list[Fact]:
    found = site.database.quads_for_pattern(None, TYPE, iri("kg:Key"), document)
    return _keys(site, (site.node(quad.subject.value) for quad in found if isinstance(quad.subject, NamedNode)))


def leads_to(site: Site, taxon: NamedNode) -> list[tuple[Node, Fact]]:
    """The leads that end in a taxon, each with its key."""
    leads = sorted(_having(site, "kg:leadsTo", taxon), key=lambda lead: (lead.get("dcterms:isPartOf"), _start(lead)))
    return [(lead, _key(site, site.facts.follow(lead, "kg:inKey"))) for lead in leads]


def _keys(site: Site, nodes: Iterable[Node]) -> list[Fact]:
    return sorted((_key(site, node) for node in nodes), key=lambda key: key.place[1:])


def _key(site: Site, node: Node) -> Fact:
    """Its taxon is the group that it divides."""
    return site.facts.around(node)._replace(taxon=site.facts.follow(node, "kg:keyTo"))


def _having(site: Site, predicate: str, value: NamedNode) -> list[Node]:
    return [node_at(site.database, each) for each in subjects(site.database, iri(predicate), value)]


def _is_unreached(lead: Node) -> bool:
    return any(flag.value == UNREACHED for flag in lead.all("kg:flag"))


def _start(node: Node) -> int:
    return int(node.get("kg:start") or 0)


def _in_order(taxa: Iterable[Taxon]) -> list[Taxon]:
    return sorted(set(taxa), key=lambda each: each.canonical)
