"""The link that an export carries."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from tabletop_odds.files.design import Design
from tabletop_odds.files.links import LONGEST_LINK, link_to

TOO_LONG = (
    f"This design is too large for a link, whose limit is {LONGEST_LINK:,} characters. "
    "To share it, save it as a file."
)


def working_link(design: Design, site: str) -> str:
    """Empty if it would be too long to open."""
    link = link_to(design, site)
    return link if len(urlsplit(link).query) <= LONGEST_LINK else ""


def public_host(site: str) -> str:
    """Empty if only this machine can open the site."""
    try:
        host = urlsplit(site if "//" in site else f"//{site}").hostname or ""
    except ValueError:
        return ""
    try:
        address = ip_address(host)
    except ValueError:
        return "" if f".{host}".rstrip(".").endswith(".localhost") else host
    return "" if address.is_loopback or address.is_unspecified else host
