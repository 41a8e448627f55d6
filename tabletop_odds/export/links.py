"""The link that an export carries."""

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
