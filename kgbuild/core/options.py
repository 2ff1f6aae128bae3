"""How to annotate, and the defaults of training."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

BASE_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
EPOCHS = 12


@dataclass(frozen=True, kw_only=True)
class Options:
    all_description: bool = False
    """Take all the text for description, as `--section description` does."""
    given_entities: bool = False
    """Use the brat `.ann` file beside each text in place of the recogniser."""
    lexicon: bool = True
    """Start from the glossary. Without it, every role is learned from the corpus alone."""
    recognizer: str | Path = "transformer"
    """A shipped recogniser, or the path of a model from `train`."""
    checklist: str | Path | None = None
    """The path of a Darwin Core Archive or a CSV file that gives accepted names and mends misspelt ones."""
    sources: str | Path | None = None
    """The path of a table that gives the title, authors, year, DOI and page of each file."""
    pages: bool = False
    """Take the texts, or else the images, of each folder for the pages of one work, in the order of their names."""
    disable: Collection[str] = ()
    """Modules of the clause annotator to switch off."""
    enable: Collection[str] = ()
    """Optional modules to keep on, though the corpus seems not to need them."""
    language: str | None = None
    """The ISO 639-1 code of the language of all the text. Without it, each paragraph's is detected."""

    def __post_init__(self) -> None:
        """Paths are kept as strings, so that options are equal, and are stored alike, however they were given."""
        for name in ("recognizer", "checklist", "sources"):
            if isinstance(path := getattr(self, name), os.PathLike):
                object.__setattr__(self, name, os.fspath(path))
