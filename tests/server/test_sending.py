"""Clients that stop reading, against a real server."""

import socket
import threading
from contextlib import contextmanager

import httpx
import uvicorn
from servers import until
from starlette.responses import Response

from kgbuild.server.sending import Sending

BODY = bytes(range(256)) * 100_000


@contextmanager
def sending(patience):
    """Has room for one large body. Yields its address, and the paths that it has done with."""
    done = []

    async def app(scope, receive, send):
        await Response(BODY if scope["path"] != "/page" else BODY[:500_000])(scope, receive, send)
        done.append(scope["path"])

    bounded = Sending(app, patience=patience, most_held=len(BODY))
    server = uvicorn.Server(uvicorn.Config(bounded, http="h11", lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        try:
            yield listener.getsockname(), done
        finally:
            server.should_exit = True
            thread.join()


def stalled(address):
    client = socket.create_connection(address, timeout=60)
    client.sendall(b"GET /stalled HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert client.recv(12) == b"HTTP/1.1 200"
    return client


def get(address, path="/"):
    return httpx.get(f"http://{address[0]}:{address[1]}{path}", trust_env=False, timeout=60)


def test_large_results_are_refused_while_unread_ones_fill_the_room():
    with sending(patience=600) as (address, done):
        with stalled(address):
            refused = get(address)
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "5")
            assert get(address, "/page").content == BODY[:500_000]
        until(lambda: "/stalled" in done)
        assert get(address).content == BODY


def test_a_client_that_stops_reading_is_cut_off():
    with sending(patience=0.2) as (address, done), stalled(address) as client:
        until(lambda: done)
        assert sum(map(len, iter(lambda: client.recv(2**20), b""))) < len(BODY)
