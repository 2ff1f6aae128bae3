"""A dataset's metadata: from the publisher's TOML file to GBIF's profile of EML 2.2."""

import datetime
import re
import tomllib
import uuid
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

from lxml import etree
from lxml.builder import E

import kgbuild
from kgbuild.core.errors import ReadError, UsageError
from kgbuild.export.files import NOT_XML
from kgbuild.graph.nodes import UUID_NAMESPACE
from kgbuild.read.plain import read_text

LICENSES = {
    "CC0-1.0": ("Public Domain (CC0 1.0)", "http://creativecommons.org/publicdomain/zero/1.0/legalcode"),
    "CC-BY-4.0": (
        "Creative Commons Attribution (CC-BY) 4.0 License",
        "http://creativecommons.org/licenses/by/4.0/legalcode",
    ),
    "CC-BY-NC-4.0": (
        "Creative Commons Attribution Non Commercial (CC-BY-NC) 4.0 License",
        "http://creativecommons.org/licenses/by-nc/4.0/legalcode",
    ),
}
TEMPLATE = """\
title = "The dataset's title"
description = "What it holds, and from which works."
creator = "Given Family"
email = "name@example.org"
organization = "Your institution"
license = "CC-BY-4.0"  # or CC0-1.0, or CC-BY-NC-4.0"""
METHOD = f"Extracted from the works cited by kgbuild {kgbuild.__version__}. Each fact quotes its sentence."
_EML = "https://eml.ecoinformatics.org/eml-2.2.0"
_XSI = "http://www.w3.org/2001/XMLSchema-instance"
_PROFILE = "https://rs.gbif.org/schema/eml-gbif-profile/1.3/eml.xsd"


@dataclass(frozen=True)
class Metadata:
    title: str
    description: str
    creator: str
    email: str
    organization: str
    license: str

    @property
    def creator_names(self) -> tuple[str, str]:
        """The given name, which may be empty, and the family name, of "Given Family" or "Family, Given"."""
        family, comma, given = self.creator.partition(",")
        if not comma:
            given, _, family = self.creator.rpartition(" ")
        return given.strip(), family.strip() or given.strip()


def read_metadata(path: Path | None) -> Metadata:
    template = f"Save this as a TOML file, fill it in, and name it with --metadata:\n\n{TEMPLATE}"
    if path is None:
        raise UsageError(f"an archive needs metadata. {template}")
    try:
        given = tomllib.loads(re.sub(r"\r\n?", "\n", read_text(path)))
        values = {key.lower().replace("licence", "license").replace("isation", "ization"): given[key] for key in given}
        keys = [field.name for field in fields(Metadata)]
        words = {
            key: NOT_XML.sub(" ", value).replace("\xa0", " ").strip()
            for key in keys
            if isinstance(value := values.get(key), str)
        }
        if missing := [key for key in keys if not words.get(key)]:
            raise ReadError(f"it has no text for {', '.join(missing)}")
        if not re.fullmatch(r"[^@\s]+@[^@\s]+", words["email"]):
            raise ReadError(f"'{words['email']}' is no email address")
        return Metadata(**words | {"license": license_id(words["license"])})
    except (ReadError, UsageError, tomllib.TOMLDecodeError) as error:
        raise ReadError(f"the metadata {path}: {error}. {template}") from error


def license_id(written: str) -> str:
    """ "cc by 4.0" is "CC-BY-4.0"."""
    bare = re.sub(r"\W|_", "", written).upper()
    if found := next((key for key in LICENSES if bare in (re.sub(r"\W", "", key), key[:-4].replace("-", ""))), None):
        return found
    raise UsageError(f"GBIF takes the licenses {', '.join(LICENSES)}, and not '{written}'")


def license_url(written: str) -> str:
    return written if re.fullmatch(r"https?://[\w./#?=&%~+-]+", written) else LICENSES[license_id(written)][1]


def eml(metadata: Metadata, sources: Iterable[str]) -> bytes:
    name, address = LICENSES[metadata.license]
    dataset = E.dataset(
        E.title(metadata.title),
        _party("creator", metadata),
        _party("metadataProvider", metadata),
        E.pubDate(datetime.date.today().isoformat()),
        E.language("eng"),
        E.abstract(*map(E.para, re.split(r"\n\s*\n", metadata.description))),
        E.additionalInfo(E.para(METHOD)),
        E.intellectualRights(E.para("This work is licensed under a ", E.ulink(E.citetitle(name), url=address), ".")),
        E.licensed(E.licenseName(name), E.url(address), E.identifier(metadata.license)),
        _party("contact", metadata),
    )
    package = str(uuid.uuid5(UUID_NAMESPACE, f"{metadata.organization}\t{metadata.title}"))
    about = {"packageId": package, "system": "http://gbif.org", "scope": "system"}
    root = etree.Element(f"{{{_EML}}}eml", about, nsmap={"eml": _EML, "xsi": _XSI})
    root.set(f"{{{_XSI}}}schemaLocation", f"{_EML} {_PROFILE}")
    root.append(dataset)
    cited = [E.citation(NOT_XML.sub(" ", source)) for source in sorted(sources)]
    stamp = E.dateStamp(datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"))
    root.append(E.additionalMetadata(E.metadata(E.gbif(stamp, *([E.bibliography(*cited)] if cited else [])))))
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _party(role: str, metadata: Metadata) -> etree._Element:
    given, family = metadata.creator_names
    name = E.individualName(*([E.givenName(given)] if given else []), E.surName(family))
    party: etree._Element = E(
        role, name, E.organizationName(metadata.organization), E.electronicMailAddress(metadata.email)
    )
    return party
