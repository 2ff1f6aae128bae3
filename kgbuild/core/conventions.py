"""What cleaning a text needs to know of its language. A `Language` is one of these."""

import re
from typing import Protocol


class PrintedForms(Protocol):
    @property
    def page_number(self) -> re.Pattern[str]: ...
    @property
    def caption(self) -> re.Pattern[str]: ...
    @property
    def suspending(self) -> str: ...


class CaptionLabels(Protocol):
    @property
    def figure(self) -> re.Pattern[str]: ...
    @property
    def table(self) -> re.Pattern[str]: ...
    @property
    def pointing(self) -> re.Pattern[str]: ...


class Conventions(Protocol):
    @property
    def articles(self) -> CaptionLabels: ...
    @property
    def printing(self) -> PrintedForms: ...
    def is_one_word(self, head: str, tail: str) -> bool: ...
