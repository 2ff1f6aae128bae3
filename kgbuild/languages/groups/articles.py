"""The words around the running text of a printed article."""

from dataclasses import dataclass

from kgbuild.languages.loading import Pattern, Words


@dataclass(frozen=True)
class ArticleWords:
    figure: Pattern
    """The label and first number with which a caption starts."""
    table: Pattern
    pointing: Pattern
    """The end of a line after which a figure is cited, and not captioned."""
    continued: Pattern
    stamp: Pattern
    """The start of a line that a library adds to a download."""
    imprint: Pattern
    """Found in notes on rights, dates and whom to write to."""
    institution: Pattern
    not_a_name: Pattern
    """Found in no list of authors."""
    by: Pattern
    between_names: Pattern
    particles: Words
    periodical: Pattern
    """Found in the name of a journal."""
    cited_as: Pattern
    published: Pattern
    """With the group `year`."""
    other_date: Pattern
    """Found in a line whose year may not be that of publication."""
    licence: Pattern
    """A Creative Commons licence, with the groups `terms` and `version`. The next three are its terms."""
    no_trade: Pattern
    no_change: Pattern
    alike: Pattern
