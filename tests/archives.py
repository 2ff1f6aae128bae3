"""Reading a Darwin Core Archive or a ColDP in tests."""

import csv
import io
import zipfile


def table(path, name):
    text = zipfile.ZipFile(path).read(f"{name}.txt").decode()
    return list(csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE))


def tables(path):
    """The rows of each file of a ColDP."""
    package = zipfile.ZipFile(path)
    texts = {name[:-4]: package.read(name).decode() for name in package.namelist() if name.endswith(".tsv")}
    return {
        name: list(csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE))
        for name, text in texts.items()
    }
