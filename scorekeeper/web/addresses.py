"""The names and addresses by which this server is reached."""

import socket
from functools import cache, lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from scorekeeper.config import Settings

EVERYWHERE = "0.0.0.0"
# What home routers and mDNS add to a machine's name. Nobody outside can register these.
_HOME_SUFFIXES = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain", ".fritz.box")
# Parts of the names of the adapters that containers, virtual machines and VPNs add.
_VIRTUAL = (
    *("docker", "podman", "lxc", "lxd", "incus", "cni", "br-", "veth", "virbr", "bridge1"),
    *("vmnet", "vmenet", "vnic", "vbox", "virtual", "tun", "wg", "tailscale"),
)


def host_name(host: str) -> str:
    """A Host header without its port or brackets."""
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return name.lower().rstrip(".")


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    """A socket that listens on both kinds gives an IPv4 peer in IPv6 form, which this undoes."""
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


@lru_cache(maxsize=16)
def is_loopback(name: str) -> bool:
    address = parse_address(name)
    return address.is_loopback if address else name == "localhost"


def is_own_host(name: str, settings: Settings) -> bool:
    """False for any name that a web page could point at this machine (DNS rebinding)."""
    return name in _own_names(settings) or parse_address(name) is not None


@cache
def _own_names(settings: Settings) -> frozenset[str]:
    machine = socket.gethostname().lower()
    names = {"localhost", "127.0.0.1", machine, *map(host_name, settings.allowed_hosts)}
    names.update(machine.partition(".")[0] + suffix for suffix in _HOME_SUFFIXES)
    if settings.public_url:
        names.add(host_name(urlsplit(settings.public_url).netloc))
    return frozenset(names)


def own_origin(host: str, port: int) -> str:
    """How the server's own computer reaches it."""
    name = {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def phone_origins(host: str, port: int) -> list[str]:
    """How a phone might reach it, likeliest first. Never empty."""
    found = _lan_addresses() if host in (EVERYWHERE, "::") else []
    return [f"http://{address}:{port}" for address in found] or [own_origin(host, port)]


def _lan_addresses() -> list[IPv4Address]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(mark in adapter.nice_name.lower() for mark in _VIRTUAL)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback and not address.is_link_local:
                homely = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not homely, address))
    return [rank[-1] for rank in sorted(ranked)]
