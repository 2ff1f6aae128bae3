"""When RocksDB compacts. It would after every second bulk load, and Oxigraph cannot turn that off."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_THREADS = Path("/proc/self/task")
_NICENESS = 10
_COMPACT = "import sys, pyoxigraph; pyoxigraph.Store(sys.argv[1]).optimize()"


def can_defer() -> bool:
    return _THREADS.is_dir()


def defer() -> None:
    """Make this process's compactions wait for an idle core, as RocksDB's `LowerThreadPoolCPUPriority` would.

    Only a privileged process could take that back.
    """
    for thread in _compacting_threads():
        with suppress(OSError):  # a sandbox may forbid it, which costs only time
            os.setpriority(os.PRIO_PROCESS, thread, os.nice(0) + _NICENESS)


def is_deferred() -> bool:
    return any(os.getpriority(os.PRIO_PROCESS, thread) > os.nice(0) for thread in _compacting_threads())


def compact_apart(database: Path) -> bool:
    """Compact a closed database in a new process, which a busy machine does not starve. False if that failed."""
    try:
        return not subprocess.run([sys.executable, "-P", "-c", _COMPACT, database], capture_output=True).returncode
    except OSError:
        return False


def _compacting_threads() -> list[int]:
    found = []
    for name in _THREADS.glob("*/comm"):
        with suppress(OSError):  # the thread has just ended
            found += [int(name.parent.name)] if name.read_bytes().startswith(b"rocksdb:low") else []
    return found
