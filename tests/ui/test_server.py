import http.client

import psutil
import pytest


def ask(dashboard, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", dashboard.port)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response


def test_it_listens_on_loopback_only(dashboard):
    sockets = psutil.Process(dashboard.process.pid).net_connections()
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_pages_may_load_nothing_from_elsewhere(dashboard):
    assert ask(dashboard, "/topics").headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_another_host_name_is_refused(dashboard):
    assert ask(dashboard, "/", Host="patents.invalid").status == 400


@pytest.mark.parametrize(("port", "status"), [(None, 101), (1, 403)])
def test_only_its_own_pages_may_open_a_session(dashboard, port, status):
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "AAAAAAAAAAAAAAAAAAAAAA=="
    origin = f"http://127.0.0.1:{port or dashboard.port}"
    assert ask(dashboard, "/_stcore/stream", Origin=origin, **upgrade).status == status
