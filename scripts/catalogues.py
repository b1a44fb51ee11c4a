"""Keeps `frontend/locale` in step with the source. Run it as `scripts/translate`."""

import argparse
import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
PACKAGES = ("config", "frontend", "games", "tournaments")
# What Python or a script fills in, and the markup that a template leaves inside a sentence.
_PLACEHOLDER = re.compile(r"%%|%(?:\(\w+\))?[-#0-9.]*[sdrf]|\{[^{}\s]*\}|</?[a-z][^<>]*>")


@dataclass(frozen=True)
class Entry:
    context: str
    english: str
    plural: str
    translations: tuple[str, ...]
    fuzzy: bool

    @property
    def key(self) -> tuple[str, str, str]:
        return self.context, self.english, self.plural

    def __str__(self) -> str:
        return f"{self.english!r} ({self.context})" if self.context else repr(self.english)


def catalogues() -> list[Path]:
    return sorted(PROJECT.glob("frontend/locale/*/LC_MESSAGES/django.po"))


def extract(folder: Path, source: Path = PROJECT) -> Path:
    """Writes the template of every marked string under `folder`, and leaves `source` alone."""
    left_out = shutil.ignore_patterns("__pycache__", "locale", "migrations", "static")
    for package in PACKAGES:
        shutil.copytree(source / package, folder / package, ignore=left_out)
    (folder / "locale").mkdir()
    # With settings, Django would write to LOCALE_PATHS.
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "--all", "--keep-pot", "-v0"]
    subprocess.run(command, cwd=folder, env=env, check=True)
    return folder / "locale" / "django.pot"


def read(path: Path) -> list[Entry]:
    entries = []
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        fields = {
            name: "".join(map(ast.literal_eval, quoted.splitlines()))
            for name, quoted in re.findall(r'^(msg\S+) ((?:".*"\n?)+)', block, re.MULTILINE)
        }
        if english := fields.get("msgid"):
            translations = tuple(text for name, text in fields.items() if name.startswith("msgstr"))
            fuzzy = bool(re.search(r"^#,.*\bfuzzy\b", block, re.MULTILINE))
            context, plural = fields.get("msgctxt", ""), fields.get("msgid_plural", "")
            entries.append(Entry(context, english, plural, translations, fuzzy))
    return entries


def tidied(catalogue: Path, template: Path) -> bytes:
    """Sorted and without places or dates, so that it changes only when a string does."""
    merged = _run("msgmerge", "--quiet", "--no-fuzzy-matching", "-o-", catalogue, template)
    options = ("--no-obsolete", "--no-location", "--no-wrap", "--sort-output")
    tidy = _run("msgattrib", *options, "-", given=merged)
    return re.sub(rb'"(POT-Creation-Date|Report-Msgid-Bugs-To):.*\n', b"", tidy)


def compiled(catalogue: Path) -> bytes:
    return _run("msgfmt", "--no-hash", "--endianness=little", "-o-", catalogue)


def problems(catalogue: Path, template: Path) -> list[str]:
    have = {entry.key: entry for entry in read(catalogue)}
    found = []
    for wanted in read(template):
        entry = have.pop(wanted.key, None)
        if entry is None:
            found.append(f"missing: {wanted}")
        elif not all(entry.translations):
            found.append(f"untranslated: {entry}")
        elif entry.fuzzy:
            found.append(f"fuzzy: {entry}")
        elif not _keeps_placeholders(entry):
            found.append(f"placeholders differ: {entry}")
    found += [f"no longer used: {entry}" for entry in have.values()]
    binary = catalogue.with_suffix(".mo")
    if not binary.exists() or binary.read_bytes() != compiled(catalogue):
        found.append(f"stale: {binary.name}")
    return found


def _keeps_placeholders(entry: Entry) -> bool:
    """A language's last form serves for many, so it must match the English plural."""
    one, many, *others, last = (
        set(_PLACEHOLDER.findall(text))
        for text in (entry.english, entry.plural or entry.english, *entry.translations)
    )
    return last == many and all(form in (one, many) for form in others)


def _run(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def main() -> int:
    argparse.ArgumentParser(prog="scripts/translate", description=__doc__).parse_args()
    if not shutil.which("xgettext"):
        sys.exit("This needs GNU gettext, which is not installed.")
    left = 0
    with tempfile.TemporaryDirectory() as folder:
        template = extract(Path(folder))
        for catalogue in catalogues():
            catalogue.write_bytes(tidied(catalogue, template))
            catalogue.with_suffix(".mo").write_bytes(compiled(catalogue))
            found = problems(catalogue, template)
            left += len(found)
            name, count = catalogue.relative_to(PROJECT), len(read(catalogue))
            print(*found, f"{name}: {count} strings, {len(found)} to mend", sep="\n")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
