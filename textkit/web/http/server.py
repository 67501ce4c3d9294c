"""Listening: the socket, this machine's addresses, and uvicorn."""

import errno
import ipaddress
import os
import socket

import ifaddr
import uvicorn
from starlette.applications import Starlette

from textkit.errors import TextkitError

LOOPBACK = "127.0.0.1"


def listen(port: int, *, lan: bool) -> socket.socket:
    """Port 0 takes any free one. Requests queue from here on, so a browser may be opened at once."""
    # Without the protocol named, asyncio leaves Nagle's algorithm on and each answer waits 40 ms.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    # Windows' SO_REUSEADDR would let two servers share a port.
    option = "SO_EXCLUSIVEADDRUSE" if os.name == "nt" else "SO_REUSEADDR"
    listener.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
    try:
        listener.bind(("0.0.0.0" if lan else LOOPBACK, port))
        listener.listen()
    except OSError as error:
        listener.close()
        hint = "请用 --port 换一个端口；写 --port 0 则随便挑一个空着的。"
        if error.errno == errno.EADDRINUSE:
            hint = f"也许网页版已经开着，试试 http://{LOOPBACK}:{port}/ 。否则{hint}"
            raise TextkitError("port_busy", f"端口 {port} 已被占用。", hint) from error
        raise TextkitError("port_refused", f"系统不让使用端口 {port}。", hint) from error
    return listener


def lan_addresses() -> list[str]:
    """Where a phone may find this machine, the likeliest first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    addresses = map(ipaddress.ip_address, dict.fromkeys(found))
    usable = [str(a) for a in addresses if not (a.is_loopback or a.is_link_local or a.is_unspecified)]
    # Home routers hand out 192.168.*, and a virtual machine's or a proxy's adapter tends to end in .1.
    return sorted(usable, key=lambda address: (address.endswith(".1"), not address.startswith("192.168.")))


def link(address: str, port: int, token: str | None = None) -> str:
    """The token rides in the fragment, which a browser sends to no server."""
    return f"http://{address}:{port}/" + (f"#token={token}" if token else "")


def server_for(app: Starlette) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_config=None,
        log_level="critical",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        ws="none",
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
