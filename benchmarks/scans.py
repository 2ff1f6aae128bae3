"""How many of the facts in the text layer of publishers' PDFs are kept when their pages go through OCR as images."""

import os
import re
import tempfile
from collections import Counter
from pathlib import Path

import pypdfium2
from common import DATA, show
from papers import HELD_OUT

import kgbuild
from kgbuild.export.annotations import as_json

DPI = 300
SAMPLED_PAGES = 3
SIZES_IN_A_DESCRIPTION = 8
FIELDS = {
    "traits": ("taxon", "organ", "modifier", "character", "value", "min", "max", "unit", "negated"),
    "occurrences": ("scientificName", "countryCode", "eventDate", "decimalLatitude", "decimalLongitude", "typeStatus"),
    "distributions": ("scientificName", "countryCode", "stateProvince", "occurrenceStatus"),
}


def main(*, sampled: bool = True) -> None:
    papers = sorted((DATA / "pdfs/files").glob("*.pdf"))
    for name, held_out in (("development", False), ("held out", True)):
        with tempfile.TemporaryDirectory() as folder:
            own = [paper for paper in papers if paper.name.startswith(HELD_OUT) == held_out]
            layers, images = zip(*(copies(paper, Path(folder), sampled=sampled) for paper in own), strict=True)
            compare(name, facts(layers), facts(images))


def sample(pdf: pypdfium2.PdfDocument) -> range:
    """From the page before the first one with many sizes, so that a description comes with its heading."""
    sizes = [len(re.findall(r"\d\s?[cmµμ]m\b", page.get_textpage().get_text_range())) for page in pdf]
    first = next((at for at, count in enumerate(sizes) if count >= SIZES_IN_A_DESCRIPTION), 0)
    start = max(0, min(first - 1, len(pdf) - SAMPLED_PAGES))
    return range(start, start + SAMPLED_PAGES)


def copies(paper: Path, folder: Path, *, sampled: bool) -> tuple[Path, Path]:
    """The same pages as a PDF and as a TIFF."""
    layer, image = folder / paper.name, folder / f"{paper.stem}.tif"
    pdf, cut = pypdfium2.PdfDocument(paper), pypdfium2.PdfDocument.new()
    numbers = sample(pdf) if sampled else range(len(pdf))
    print(f"  {paper.stem}: pages {numbers[0] + 1}-{numbers[-1] + 1}")
    cut.import_pages(pdf, list(numbers))
    cut.save(layer)
    first, *rest = (pdf[number].render(DPI / 72, grayscale=True).to_pil() for number in numbers)
    first.save(image, save_all=True, append_images=rest)
    return layer, image


def facts(paths: tuple[Path, ...]) -> Counter:
    """Each as its paper, its kind and its values."""
    results = kgbuild.annotate(paths, jobs=os.cpu_count())
    documents = [as_json(each) for each in results if not isinstance(each, kgbuild.Problem)]
    return Counter(
        (Path(document["file"]).stem, kind, *map(fact.get, fields))
        for document in documents
        for kind, fields in FIELDS.items()
        for fact in document.get(kind, ())
    )


def compare(name: str, layer: Counter, scanned: Counter) -> None:
    def share(part: Counter, whole: Counter, kind: str | None = None) -> str:
        found, of = (sum(count for fact, count in each.items() if kind in (None, fact[1])) for each in (part, whole))
        return f"{100 * found / max(of, 1):.1f}% of {of}"

    both = layer & scanned
    show(name, {"kept": share(both, layer), **{kind: share(both, layer, kind) for kind in FIELDS}})
    show("  from the images", {"also in the text layer's": share(both, scanned)})
    show("  whatever their taxon", {"kept": share(nameless(layer) & nameless(scanned), layer)})
    kept = named(both)
    show("  with a taxon", {"kept": share(kept, named(layer)), "of the images'": share(kept, named(scanned))})


def named(found: Counter) -> Counter:
    """Only these reach the store."""
    return Counter({fact: count for fact, count in found.items() if fact[2]})


def nameless(found: Counter) -> Counter:
    return Counter((paper, kind, *values) for paper, kind, _, *values in found.elements())
