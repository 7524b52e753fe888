"""The name of whoever published an article."""

import re

_HOST = re.compile(r"\s*https?://(?:[^/@\s]*@)?(?:www\d?\.)?([^/:?#\s]+)", re.IGNORECASE)
_LONGEST_OUTLET = 60


def outlet_name(named: object, url: object = None) -> str | None:
    """A name, else an address's host. Data sets also call the article itself `source`, so a long value is no name."""
    name = named.strip() if isinstance(named, str) else ""
    return _host(name) or (name if 0 < len(name) <= _LONGEST_OUTLET else _host(url))


def site_name(title: str) -> str:
    """The name in a site's or a feed's title, as in «آخرین اخبار | ایسنا»."""
    parts = [part for part in map(str.strip, re.split(r"\||»(?= .*\w)(?<= »)| [-–—:>]+ |::", title)) if part]
    generic = r"(?i)(?:آخر[یي]ن|همه|[کك]ل|جد[یي]دتر[یي]ن|پربازد[یي]د\w*|اخبار|خبرها\w*|عناو[یي]ن|صفحه|rss|latest)\b"
    return next((part for part in parts if not re.match(generic, part)), title.strip())


def _host(url: object) -> str | None:
    found = _HOST.match(url) if isinstance(url, str) else None
    return found[1].lower() if found else None
