"""The manual's links, pictures and paths lead somewhere."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

PROJECT = Path(__file__).resolve().parents[1]
MANUAL = sorted((PROJECT / "docs").rglob("*.md"))
PAGES = [PROJECT / "README.md", *MANUAL]
FOLDERS = "benchmarks|config|deploy|docs|examples|frontend|games|scripts|tests|tournaments"
PATH = re.compile(rf"(?<![\w/.-])(?:{FOLDERS})/[\w./*-]*")
# With no build step, a minified script is always a library's.
FILE = re.compile(r"[\w./-]*\w(?<!\.min)\.(?:py|js|css|html|jsonl)")
FOR_THE_READER_TO_WRITE = {"king_of_the_hill.py"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))


@cache
def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page):
    return [span for block in blocks(page) for span in block.children or ()]


def anchors(page):
    """As GitHub makes them."""
    tokens = blocks(page)
    titles = [tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each link and picture that stays in the repository."""
    addresses = (span.attrGet("href") or span.attrGet("src") for span in spans(page))
    for url in map(urlsplit, filter(None, addresses)):
        if not url.scheme:
            yield (page.parent / url.path).resolve() if url.path else page, url.fragment


@cache
def source_files():
    return [path for folder in FOLDERS.split("|") for path in (PROJECT / folder).rglob("*.*")]


@each_page
def test_links_anchors_and_pictures_resolve(page):
    broken = [
        (str(file), anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@each_page
def test_cited_paths_exist(page):
    code = [span.content for span in spans(page) if span.type == "code_inline"]
    # Capitals mark a part for the reader to fill in, as in the route `games/ID/`.
    paths = [
        path
        for text in code
        for path in PATH.findall(text)
        if not re.search("/[A-Z]+\\b(?!\\.md)", path)
    ]
    assert [path for path in paths if not any(PROJECT.glob(path.rstrip("/.")))] == []


@each_page
def test_files_cited_by_the_end_of_their_path_exist(page):
    code = [span.content for span in spans(page) if span.type == "code_inline"]
    files = [*source_files(), *PROJECT.iterdir()]
    names = set(filter(FILE.fullmatch, code)) - FOR_THE_READER_TO_WRITE
    assert [n for n in names if not any(f.as_posix().endswith(f"/{n}") for f in files)] == []


def test_the_index_lists_every_page():
    index = PROJECT / "docs/README.md"
    assert set(MANUAL) - {index} - {file for file, _ in links(index)} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set((PROJECT / "docs/images").iterdir()) - shown == set()
