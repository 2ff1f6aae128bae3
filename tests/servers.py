"""`kgbuild serve` as a process, on a free loopback port."""

import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx


@contextmanager
def serving(store, *flags):
    """A client of the server, with its `process`. The server must stop cleanly on Ctrl-C."""
    command = [sys.executable, "-m", "kgbuild", "serve", "--store", str(store), "--port", "0", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                client.process, client.address = process, address
                yield client
        finally:
            process.send_signal(signal.SIGINT)
            said = process.communicate(timeout=30)[1]
    assert "Traceback" not in said, said


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
