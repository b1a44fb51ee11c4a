"""Finds English in what a reader of Chinese is shown."""

import json
import re
from collections.abc import Iterable
from html.parser import HTMLParser

# Names of products, formats and keys, which Chinese writes in Latin letters too.
_LATIN = """Roundhouse English Python Windows macOS Linux Google JavaScript API CSV XLSX JSON XML
    XLS ODS TOML QR MB Wi-Fi VPN BG Stats BoardGameGeek Natural Earth GeoNames CC BY
    Discord Slack Webhook
    Enter Esc Tab"""
_ADDRESS = re.compile(r"(?:https?|webcal)://\S+|--lan")
_WORD = re.compile(r"(?<![{\w])[A-Za-z][A-Za-z'-]*[A-Za-z]", re.ASCII)
_SPOKEN = ("alt", "aria-label", "aria-valuetext", "placeholder", "title", "label")


def english_in(texts: Iterable[str], typed_by_users: Iterable[str]) -> set[str]:
    """The texts that have an English word, once what users typed is taken out."""
    typed = sorted(filter(None, set(typed_by_users)), key=len, reverse=True)
    theirs = re.compile(rf"\b(?:{'|'.join(map(re.escape, typed))})(?![A-Za-z])", re.ASCII)
    allowed = set(_LATIN.split())
    return {
        text.strip()
        for text in set(texts)
        if set(_WORD.findall(theirs.sub(" ", _ADDRESS.sub(" ", text)))) - allowed
    }


class Reading(HTMLParser):
    """A page's links, and its texts: shown, hidden, read aloud or handed to a script."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.texts: list[str] = []
        self.links: list[str] = []
        self._inside, self._words = "", False
        self._in_template = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.texts += [given[name] for name in _SPOKEN if given.get(name)]
        self._in_template |= tag == "template"
        if tag == "a" and "download" not in given and not self._in_template:
            self.links.append(given.get("href") or "")
        if tag in ("script", "code") or given.get("name") == "time_zone":
            self._inside, self._words = tag, given.get("id") == "words"

    def handle_endtag(self, tag):
        self._in_template &= tag != "template"
        if tag == self._inside:
            self._inside, self._words = "", False

    def handle_data(self, data):
        if self._words:
            self.texts += json.loads(data).values()
        elif not self._inside:
            self.texts.append(data)
