"""The address at which other people's phones reach this server."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request

from adjudicator.services.access import token_url

# SIOCGIFADDR, which asks the kernel for an interface's address.
_ASK_ADDRESS = 0x8915 if sys.platform == "linux" else 0xC0206921
_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")


def site_url() -> str:
    """As this visitor reached it, unless that works on this machine alone and we know a better way."""
    shared: str = current_app.config["SHARED_URL"]
    return (shared if shared and is_local(request.host_url) else request.host_url).rstrip("/")


def link_url(token: str) -> str:
    return token_url(site_url(), token)


def is_local(url: str) -> bool:
    with suppress(ValueError):
        host = urlsplit(url).hostname or ""
        return host == "localhost" or ip_address(host).is_loopback or ip_address(host).is_unspecified
    return False


def network_addresses() -> list[str]:
    """This machine's own IPv4 addresses, the likeliest for phones first. Nothing is sent to find them."""
    addresses = map(ip_address, _interface_addresses())
    return [str(each) for each in addresses if not each.is_loopback and not each.is_link_local]


def _interface_addresses() -> list[str]:
    found: list[str] = []
    if sys.platform == "win32":
        # Windows answers for its own name from its interfaces.
        with suppress(OSError):
            found = socket.gethostbyname_ex(socket.gethostname())[2]
    else:
        from fcntl import ioctl

        with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            names = [name for _, name in socket.if_nameindex()]
            for name in sorted(names, key=lambda name: name.startswith(_VIRTUAL_INTERFACES)):
                # An interface that is down has no address.
                with suppress(OSError):
                    answer = ioctl(handle, _ASK_ADDRESS, struct.pack("256s", name.encode()))
                    found.append(socket.inet_ntoa(answer[20:24]))
    return found
