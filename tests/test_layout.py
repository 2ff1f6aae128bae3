from collections import Counter

from conftest import ROOT


def test_no_two_test_files_share_a_name():
    """pytest imports each by its bare name, and would collect only one."""
    names = Counter(file.name for file in (ROOT / "tests").rglob("*.py"))
    assert [name for name, count in names.items() if count > 1] == []
