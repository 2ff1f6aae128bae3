"""The key of a document, from which the IRI of each of its nodes comes.

What is hashed is spelled out here, field by field, and must never change: published IRIs depend on every character
of it. A field that the model gains later stays out of the key.
"""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from kgbuild.core.model import Document, Entity, Markup, Name, Section, Span, Specimen, Treatment


class Identity(NamedTuple):
    """Files of one text and one markup are one document, and have one `key`."""

    key: str
    sha256: str


def identity_of(document: Document) -> Identity:
    sha256, markup = digest_of(document.text), document.markup
    marked = markup.treatments or markup.sections or markup.names or markup.specimens
    return Identity(digest_of(sha256 + _markup(markup)) if marked else sha256, sha256)


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def _markup(markup: Markup) -> str:
    return (
        f"Markup(treatments={_list(map(_treatment, markup.treatments))}, "
        f"sections={_list(map(_section, markup.sections))}, names={_list(map(_entity, markup.names))}, "
        f"specimens={_list(map(_specimen, markup.specimens))})"
    )


def _treatment(each: Treatment) -> str:
    return (
        f"Treatment(start={each.start}, end={each.end}, heading={_span(each.heading)}, name={_name(each.name)}, "
        f"parent={_name(each.parent)}, synonyms={_list(map(_name, each.synonyms))}, "
        f"common_names={_list(map(repr, each.common_names))})"
    )


def _section(each: Section) -> str:
    return (
        f"Section(start={each.start}, end={each.end}, kind={each.kind!r}, label={each.label!r}, "
        f"taxon={_name(each.taxon)}, sex={each.sex!r}, life_stage={each.life_stage!r})"
    )


def _entity(each: Entity) -> str:
    return (
        f"Entity(type={each.type!r}, start={each.start}, end={each.end}, name={_name(each.name)}, "
        f"parts={_list(map(_span, each.parts))})"
    )


def _specimen(each: Specimen) -> str:
    terms = ", ".join(f"{term!r}: {value!r}" for term, value in each.terms.items())
    return f"Specimen(start={each.start}, end={each.end}, terms={{{terms}}}, exact={each.exact})"


def _name(name: Name | None) -> str:
    if name is None:
        return "None"
    unsigned = name.scientific.replace("×", "")
    return (
        f"Name(canonical={name.canonical!r}, scientific={unsigned!r}, rank={name.rank!r}, "
        f"authorship={name.authorship!r}, qualifier={name.qualifier!r}, kingdom={name.kingdom!r}, "
        f"family={name.family!r}, accepted={name.accepted!r}, misspelt={name.misspelt!r})"
    )


def _span(span: Span) -> str:
    return f"Span(start={span.start}, end={span.end})"


def _list(items: Iterable[str]) -> str:
    written = list(items)
    return f"({', '.join(written)}{',' * (len(written) == 1)})"
