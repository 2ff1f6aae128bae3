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
    for name in _THREADS.glob("*/comm"):
        with suppress(OSError):  # the thread has just ended, or a sandbox forbids it
            if name.read_bytes().startswith(b"rocksdb:low"):
                os.setpriority(os.PRIO_PROCESS, int(name.parent.name), os.nice(0) + _NICENESS)


def compact_apart(database: Path) -> bool:
    """Compact a closed database in a new process, which a busy machine does not starve. False if that failed."""
    try:
        return not subprocess.run([sys.executable, "-P", "-c", _COMPACT, database], capture_output=True).returncode
    except OSError:
        return False
