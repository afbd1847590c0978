"""The link that opens a lesson's page, on Binder or on a hub."""

import re
from importlib.metadata import version
from urllib.parse import quote

from bowling_nb.errors import BowlingError

_BINDER = "https://mybinder.org"
_FORGES = {"github.com": "gh", "gitlab.com": "gl"}
_ADDRESS = re.compile(r"(?P<site>https?://(www\.)?(?P<host>[^/\s?#]+))(?P<path>[^\s?#]*)(\S*)")
_WANTED = (
    "Give a repository, such as https://github.com/OWNER/NAME, a Binder link, or the address of a "
    "JupyterHub, such as https://hub.example.org"
)


def link(address: str, notebook: str) -> str:
    """`address` is a public repository, a link to any BinderHub, or any page of a JupyterHub."""
    found = _ADDRESS.fullmatch(address.strip())
    if not found:
        raise BowlingError(f"{_WANTED}, not {address!r}.")
    site, path, page = found["site"], found["path"].rstrip("/"), f"bowling/{notebook}"
    if re.search(r"/v2/\w+/.", path):
        return f"{site}{path}?urlpath={quote(page, safe='')}"
    if found["host"] in _FORGES or path.endswith(".git"):
        return (
            f"{_BINDER}/v2/{_repository(found['host'], site, path)}?urlpath={quote(page, safe='')}"
        )
    base = re.split(r"/(?:hub|user|user-redirect)(?:/|$)", path)[0]
    return f"{site}{base}/hub/user-redirect/{quote(page)}"


def _repository(host: str, site: str, path: str) -> str:
    """With no branch given, this version's tag: Binder builds a branch anew at each commit."""
    name, _, ref = re.sub(r"(/-)?/tree/", "@", path.removesuffix(".git").strip("/")).partition("@")
    if "/" not in name or (host == "github.com" and name.count("/") > 1):
        raise BowlingError(f"{_WANTED}, not {site + path!r}.")
    ref = quote(ref or f"v{version('bowling_nb')}", safe="")
    if host not in _FORGES:
        return f"git/{quote(site + path, safe='')}/{ref}"
    return f"{_FORGES[host]}/{name if host == 'github.com' else quote(name, safe='')}/{ref}"
