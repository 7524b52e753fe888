"""The name of whoever published an article."""

import re

from persum_tools.core.patterns import lazy

# A web address, with its host less any "www.".
_HOST = lazy(r"\s*https?://(?:[^/@\s]*@)?(?:www\d?\.)?([^/:?#\s]+)", re.IGNORECASE)

# Data sets also call the article itself `source`, so a value with more characters than this is no name.
_LONGEST_OUTLET = 60

# What parts a site's name from the name of one of its pages.
_TITLE_SEPARATOR = lazy(r"\||»(?= .*\w)(?<= »)| [-–—:>]+ |::")

# The opening of a page's name, such as "Latest news", which is not the site's.
_PAGE_NAME = lazy(
    r"(?i)(?:آخر[یي]ن|همه|[کك]ل|جد[یي]دتر[یي]ن|پربازد[یي]د\w*|اخبار|خبرها\w*|عناو[یي]ن|صفحه|rss|latest)\b"
)


def outlet_name(named: object, url: object = None) -> str | None:
    """Give the outlet that a field names, by a name or by an address. Failing that, give the host of `url`."""
    name = named.strip() if isinstance(named, str) else ""
    if host := _host(name):
        return host
    return name if 0 < len(name) <= _LONGEST_OUTLET else _host(url)


def site_name(title: str) -> str:
    """Give the site's name within a page's or a feed's title: «ایسنا» for «آخرین اخبار | ایسنا»."""
    parts = (part.strip() for part in _TITLE_SEPARATOR.split(title))
    return next((part for part in parts if part and not _PAGE_NAME.match(part)), title.strip())


def _host(url: object) -> str | None:
    found = _HOST.match(url) if isinstance(url, str) else None
    return found[1].lower() if found else None
