"""Where the shipped data lies."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent


def _folder(name: str) -> Path:
    """A data folder: inside the package in a wheel, beside it in a clone."""
    inside = PACKAGE / name
    return inside if inside.is_dir() else PACKAGE.parent / name


ONTOLOGIES = _folder("ontologies")
QUERIES = _folder("queries")
SHAPES = _folder("shapes")
TABLES = PACKAGE / "knowledge" / "data"
MODELS = PACKAGE / "extract" / "mentions" / "models"
