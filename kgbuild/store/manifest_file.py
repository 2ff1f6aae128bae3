"""manifest.json, field by field, so that a change to a class cannot change what is on disk.

To change the format: raise FORMAT, add a migration from the one before, and pin a store of the release.
"""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from kgbuild.core.errors import StoreError
from kgbuild.core.model import Name
from kgbuild.store.manifest import (
    Anchor,
    Assignment,
    File,
    Manifest,
    Overlay,
    Proposal,
    Rejection,
    Review,
    TraitAnchor,
    TraitReview,
    Vocabulary,
)

FORMAT = 2
Json = dict[str, Any]
_NAME = ("canonical", "scientific", "rank", "authorship", "kingdom", "family")
_ANCHOR = ("digest", "start", "heading", "body", "before")
_ASSIGNMENT = ("by", "at", "file", "document", "treatment", "read_as", "rivals", "beside")
_REJECTION = ("identifier", "by", "at")
_TRAIT_REVIEW = ("decision", "by", "at", "values", "read", "terms")
_TRAIT_PLACE = ("document", "digest", "node", "start", "end", "before", "after")
_TRAIT_ANCHOR = (*_TRAIT_PLACE, "taxon", "structure", "character", "words", "clause", "rivals")
_OVERLAY = ("taken", "put", "shared", "records", "rejected")


def _from_format_1(content: Json) -> Json:
    """Format 1 recorded neither the store's own place nor its database's files, nor a review's excerpt and note."""
    reviews = {identifier: each | {"excerpt": {}, "note": ""} for identifier, each in content["reviews"].items()}
    return content | {"home": None, "refused": {}, "inventory": {}, "reviews": reviews}


_MIGRATIONS: dict[int, Callable[[Json], Json]] = {1: _from_format_1}
"""From each earlier format to the next. They run in memory, and the next write keeps the result."""


def check_format(version: object, folder: Path) -> None:
    if version not in (*_MIGRATIONS, FORMAT):
        raise StoreError(
            f"the store in {folder} has format {version}, and this kgbuild reads up to {FORMAT}; upgrade kgbuild"
        )


def read_manifest(path: Path) -> Manifest:
    try:
        content = json.loads(path.read_text("utf-8"))
        check_format(version := content.get("format", 1), path.parent.parent)
        for step in range(version, FORMAT):
            content = _MIGRATIONS[step](content)
        return _manifest(content, version)
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is empty, cut short or altered"
        raise StoreError(
            f"the store's manifest {path} is damaged ({cause}); restore the store from a backup, "
            "or load into a new --store"
        ) from error


def _manifest(content: Json, version: int) -> Manifest:
    return Manifest(
        format=version,
        home=content["home"],
        base=content["base"],
        files={
            path: File(each["key"], each["stamp"], each["origin"], each["options"])
            for path, each in content["files"].items()
        },
        refused=dict(content["refused"]),
        options=dict(content["options"]),
        documents=dict(content["documents"]),
        counts=dict(content["counts"]),
        written=content["written"],
        deleted=content["deleted"],
        copied=content["copied"],
        inventory={name: (size, checksum) for name, (size, checksum) in content["inventory"].items()},
        reviews={
            identifier: Review(
                each["decision"],
                each["by"],
                each["at"],
                each["values"],
                each["patches"],
                each["excerpt"],
                each["note"],
                each.get("own_name", False),
            )
            for identifier, each in content["reviews"].items()
        },
        trait_reviews={
            identifier: TraitReview(**each | {"anchor": TraitAnchor(**each["anchor"])})
            for identifier, each in content.get("trait_reviews", {}).items()
        },
        rejections={name: Rejection(**each) for name, each in content.get("rejections", {}).items()},
        assignments={name: _read_assignment(each) for name, each in content.get("assignments", {}).items()},
        overlays={key: Overlay(**each) for key, each in content.get("overlays", {}).items()},
        vocabularies={
            name: Vocabulary(each["name"], each["version"], each["terms"], each["organs"], each["states"])
            for name, each in content["vocabularies"].items()
        },
        proposals=list(map(_read_proposal, content["proposals"])),
    )


def _read_assignment(each: Json) -> Assignment:
    name, parent = Name(**each["name"]), each["parent"] and Name(**each["parent"])
    return Assignment(name, parent, anchor=Anchor(**each["anchor"]), **{field: each[field] for field in _ASSIGNMENT})


def as_json(manifest: Manifest) -> Json:
    return {
        "format": FORMAT,
        "home": manifest.home,
        "base": manifest.base,
        "files": {path: _file(each) for path, each in manifest.files.items()},
        "refused": manifest.refused,
        "options": manifest.options,
        "documents": manifest.documents,
        "counts": manifest.counts,
        "written": manifest.written,
        "deleted": manifest.deleted,
        "copied": manifest.copied,
        "inventory": manifest.inventory,
        "reviews": {identifier: _review(each) for identifier, each in manifest.reviews.items()},
        "trait_reviews": {
            identifier: _fields(each, _TRAIT_REVIEW) | {"anchor": _fields(each.anchor, _TRAIT_ANCHOR)}
            for identifier, each in manifest.trait_reviews.items()
        },
        "rejections": {name: _fields(each, _REJECTION) for name, each in manifest.rejections.items()},
        "assignments": {identifier: _assignment(each) for identifier, each in manifest.assignments.items()},
        "overlays": {key: _fields(each, _OVERLAY) for key, each in manifest.overlays.items()},
        "vocabularies": {name: _vocabulary(each) for name, each in manifest.vocabularies.items()},
        "proposals": list(map(_proposal, manifest.proposals)),
    }


def _file(each: File) -> Json:
    return {"key": each.key, "stamp": each.stamp, "origin": each.origin, "options": each.options}


def _review(each: Review) -> Json:
    decided = {"decision": each.decision, "by": each.by, "at": each.at, "values": each.values}
    return decided | {"patches": each.patches, "excerpt": each.excerpt, "note": each.note, "own_name": each.own_name}


def _assignment(each: Assignment) -> Json:
    names = {"name": _fields(each.name, _NAME), "parent": each.parent and _fields(each.parent, _NAME)}
    return names | _fields(each, _ASSIGNMENT) | {"anchor": _fields(each.anchor, _ANCHOR)}


def _fields(each: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(each, name) for name in names}


def _vocabulary(each: Vocabulary) -> Json:
    return {
        "name": each.name,
        "version": each.version,
        "terms": each.terms,
        "organs": each.organs,
        "states": each.states,
    }


def _proposal(each: Proposal) -> Json:
    about = {"word": each.word, "role": each.role, "value": each.value, "score": each.score, "rules": each.rules}
    undoing = {"at": each.at, "displaced": list(map(_proposal, each.displaced))} if each.at else {}
    return {**about, "decision": each.decision, **undoing}


def _read_proposal(each: Json) -> Proposal:
    about = each["word"], each["role"], each["value"], each["score"], each["rules"], each["decision"]
    return Proposal(*about, each.get("at", ""), list(map(_read_proposal, each.get("displaced", ()))))
