"""Where a request comes from. With no accounts, only a browser on this machine may reach the dashboard."""

from ipaddress import ip_address

from flask import Request

# A proxy connects from this machine on behalf of someone who may be anywhere.
_PROXY_HEADERS = (
    "forwarded",
    "x-forwarded-",
    "x-real-ip",
    "via",
    "x-client-ip",
    "true-client-ip",
    "cf-connecting-ip",
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def why_not_local(request: Request) -> str | None:
    if not is_loopback(request.remote_addr or ""):
        return "ClientLens answers only on the machine that runs it."
    # Another site can point its own name at 127.0.0.1, and its pages then count as the same origin.
    name, _, port = request.host.rpartition(":")
    if not is_loopback(name if port.isdigit() else request.host):
        return "ClientLens answers only to localhost."
    if any(header.lower().startswith(_PROXY_HEADERS) for header, _ in request.headers):
        return "ClientLens does not answer through a proxy."
    return None


def is_cross_site(request: Request) -> bool:
    """Whether another site's page made the request. Following a link to a page does not count."""
    if request.origin is not None and request.origin.partition("://")[2] != request.host:
        return True
    follows_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not follows_link
