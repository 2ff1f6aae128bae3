from dataclasses import replace

import pytest

from kgbuild.core.copies import changed
from kgbuild.core.model import Section


def test_a_changed_copy_is_what_replace_gives():
    section = Section(3, 9, "description")
    assert changed(section, end=12, label="male") == replace(section, end=12, label="male")
    assert section == Section(3, 9, "description")
    with pytest.raises(TypeError, match="no field ending"):
        changed(section, ending=12)
