"""Reading a Darwin Core Archive in tests."""

import csv
import io
import zipfile


def table(path, name):
    text = zipfile.ZipFile(path).read(f"{name}.txt").decode()
    return list(csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE))
