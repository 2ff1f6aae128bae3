"""Keeps the site of the latest generation, and builds its indexes before visitors need them."""

import gc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from kgbuild.server.site import Site
from kgbuild.store.generations import Snapshot

_TRAITS_TO_INDEX_AT_ONCE = 200_000
_TRAITS_TO_INDEX = 600_000
"""The indexes of a larger store would take over 2.5 GB, so each waits until a page needs it."""


class Sites:
    def __init__(self, folder: Path, *, curate: bool) -> None:
        """A small store is indexed at once. A curator's decisions each make a generation, and those are not indexed."""
        self._site, self._curate, self._closed = Site(Snapshot(folder)), curate, False
        self._background = ThreadPoolExecutor(1)
        self.is_small = self._site.manifest.totals()["traits"] < _TRAITS_TO_INDEX_AT_ONCE
        if self.is_small:
            self._index(self._site)

    def start_in_background(self) -> None:
        if not self.is_small:
            self._background.submit(self._index_and_freeze, self._site)

    def latest(self) -> Site:
        site = self._site
        if (snapshot := site.snapshot.latest()) is not site.snapshot:
            site = self._site = Site(snapshot)
            gc.unfreeze()  # so that the old site can go
            if not self._curate:
                self._background.submit(self._index_and_freeze, site)
        return site

    def close(self) -> None:
        self._closed = True
        self._background.shutdown(cancel_futures=True)

    def _index(self, site: Site) -> bool:
        """False if the site is too large, or is no longer wanted."""
        is_fit = site.manifest.totals()["traits"] < _TRAITS_TO_INDEX
        return is_fit and all(site is self._site and not self._closed for _ in site.fill())

    def _index_and_freeze(self, site: Site) -> None:
        if self._index(site):
            gc.collect()
            gc.freeze()  # a sweep over the indexes would stall a page for a third of a second
