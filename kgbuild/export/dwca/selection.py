"""Which records and values an archive holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.core import flags
from kgbuild.store.facts import Fact


@dataclass(frozen=True)
class Selection:
    """A record that a curator has accepted or corrected passes whole, whatever its confidence and flags."""

    min_confidence: float = 0
    reviewed_only: bool = False
    keep_flagged: bool = False

    def objection(self, fact: Fact) -> str | None:
        """Why a record is left out, if it is."""
        if fact.node.get("kg:review"):
            return None
        if self.reviewed_only:
            return "not reviewed"
        if float(fact.node.get("kg:confidence") or 0) < self.min_confidence:
            return f"with a confidence below {self.min_confidence:g}"
        doubts = [] if self.keep_flagged else flags.doubts_record(fact.flags)
        return f"flagged '{doubts[0]}'" if doubts else None

    def doubted(self, fact: Fact) -> dict[str, frozenset[str]]:
        """The terms to leave out of a record, by flag."""
        return {} if self.keep_flagged or fact.node.get("kg:review") else flags.doubted_terms(fact.flags)

    def best(self, repeats: Sequence[Fact]) -> Fact:
        """Of the records of one specimen or statement, the one that gives the row. A curator's word comes first."""
        return max(
            repeats,
            key=lambda fact: (
                not self.objection(fact),
                fact.hides_place,
                fact.node.get("kg:review") == "corrected",
                bool(fact.node.get("kg:review")),
                not fact.flags,
                len(fact.terms),
                len(fact.citation),
                fact.identifier,
            ),
        )
