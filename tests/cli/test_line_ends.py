import io
import sys

from kgbuild.cli import querying


def test_csv_has_single_line_ends_where_the_stream_translates_them(loaded, monkeypatch):
    windows = io.TextIOWrapper(written := io.BytesIO(), "utf-8", newline="\r\n")
    monkeypatch.setattr(sys, "stdout", windows)
    querying.query(r'SELECT ("å\nb" AS ?text) (1 AS ?n) {}', output_format=querying.Format.csv, store=loaded)
    windows.flush()
    assert written.getvalue() == 'text,n\r\n"å\nb",1\r\n'.encode()
