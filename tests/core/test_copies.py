import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from kgbuild.core.copies import changed, draft, finished
from kgbuild.core.model import Section


def test_a_changed_copy_is_what_replace_gives():
    section = Section(3, 9, "description")
    assert changed(section, end=12, label="male") == replace(section, end=12, label="male")
    assert section == Section(3, 9, "description")
    with pytest.raises(TypeError, match="no field ending"):
        changed(section, ending=12)


def test_a_finished_draft_is_as_if_made_at_once():
    section = draft(Section)(3, 9, "description")
    section.label = "male"
    section, wanted = finished(section, Section), Section(3, 9, "description", "male")
    assert {section} == {wanted} == {pickle.loads(pickle.dumps(section))}
    with pytest.raises(FrozenInstanceError):
        section.label = "female"
