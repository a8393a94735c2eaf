"""Resolve MyST's references into Markdown links."""

import posixpath
import re
from urllib.parse import quote

from book._ext.edition.blocks import Target

# In an f-string, a role's braces are doubled.
ROLE = r"\{\{?(?P<role>[a-z:]+)\}\}?`(?:(?P<words>[^`<]+?) *<)?(?P<label>[^`<>]+)>?`"
# In code too, where a link is told from f[i](x) by its # or its file's ending.
LINK = r"\[(?P<text>[^\[\]]*)\]\((?P<path>#[\w-]+|[\w./-]+\.(?:ipynb|md|html)(?:[?#][^)\s]*)?)\)"
HTML_LINK = r'<a href="(?P<href>(?!https?:)[^"]+)"[^>]*>(?P<inner>.*?)</a>'
REFERENCE = re.compile(f"{ROLE}|{LINK}|{HTML_LINK}", re.DOTALL)


class Links:
    """Links lead to the site if it has an address, and otherwise to the notebooks next door."""

    def __init__(self, targets: dict[str, Target], address: str | None) -> None:
        self.targets, self.address = targets, address

    def resolve(self, source: str, page: str) -> str:
        return REFERENCE.sub(lambda reference: self._reference(reference, page), source)

    def _reference(self, reference: re.Match[str], page: str) -> str:
        text = reference["words"] or reference["text"] or reference["inner"]
        if reference["role"] in {"eq", "ref", "prf:ref"}:
            return self._to_target(text, reference["label"], page)
        if reference["role"] not in {None, "download"}:
            raise ValueError(f"{page}: give the role {reference[0]} a plain form in {__file__}.")
        path = reference["label"] or reference["path"] or reference["href"]
        if path.startswith("#"):
            here = f"{page}{path}"
            return self._to_target(text, here if here in self.targets else path[1:], page)
        if source := re.fullmatch(r"([\w-]+)\.(?:ipynb|md)(#.+)?", path):
            return self._to_target(text, source[1] + (source[2] or ""), page)
        if self.address:
            path = f"{page}.html" if reference["role"] else path  # the page offers the file
            return f"[{text}]({self.address}/{posixpath.normpath(f'book/{path}')})"
        # Of the site's other files, only the labs come with the notebooks.
        return f"[{text}]({path})" if path.startswith("../labs/") else text

    def _to_target(self, text: str | None, label: str, page: str) -> str:
        # A label is unique in the book, so it does not matter which page is named before it.
        target = self.targets.get(label) or self.targets.get(label.rpartition("#")[2])
        if target is None:
            raise ValueError(f"{page} refers to {label!r}, which is nowhere in the book.")
        if self.address:
            file, fragment = f"{self.address}/book/{target.page}.html", target.anchor
        else:  # JupyterLab finds a heading that is out of view only if the link names the file
            file, fragment = f"{target.page}.ipynb", quote(target.heading.replace(" ", "-"))
        return f"[{text or target.text}]({file}{'#' if fragment else ''}{fragment})"
