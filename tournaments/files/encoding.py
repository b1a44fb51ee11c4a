"""Bytes to text: Unicode where it fits, otherwise the code page that spells plausible words."""

import codecs
import re

from tournaments.common.text import excerpt
from tournaments.common.translation import gettext as _
from tournaments.errors import Refused
from tournaments.files.code_pages import CODE_PAGES, likely_code_pages
from tournaments.files.grid import check_bytes
from tournaments.files.options import Ambiguous

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Python lists these among its text codecs, but no file is saved in them.
_NOT_FILE_ENCODINGS = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
_SAMPLE_BYTES = 4096
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19]")
_FOREIGN_LINE = re.compile(rb"[\x80-\xff][^\r\n]*")
_FOREIGN_CELL = re.compile(r"[^,;\t\r\n]{0,20}[^\x00-\x7f][^,;\t\r\n]{0,20}")


def decode_text(data: bytes) -> str:
    """The text of a settings file. Its keys are ASCII, so the likeliest code page will do."""
    try:
        text = decode(data, None, [])
    except Ambiguous as question:
        text = decode(data, question.choices[0][0], [])
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    check_bytes(len(data))
    # A mark outranks the option, which may have been meant for another file of the same import.
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    encoding = marked or (_known(encoding) if encoding else _detect(data, notes))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _undecodable(data, encoding, error.start) from None
    # Old Windows tools end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def _known(encoding: str) -> str:
    try:
        name = codecs.lookup(encoding).name
        if name not in _NOT_FILE_ENCODINGS:
            "a".encode(name)
            return name
    except (LookupError, ValueError):
        pass
    raise Refused(
        _("“%(encoding)s” is not a known encoding. Try utf-8, windows-1252 or big5.")
        % {"encoding": excerpt(encoding)},
        code="bad_option",
    )


def _detect(data: bytes, notes: list[str]) -> str:
    start = data[:_SAMPLE_BYTES].rstrip(b"\x00")
    if unmarked := _utf_16_without_mark(start):
        return unmarked
    # A stray control character is tidied out of its cell; a picture or a program is full of them.
    if len(_BINARY.findall(start)) > 2 + len(start) // 50 or start.startswith(b"%PDF"):
        raise Refused(
            _("This is not a text file or a workbook. Save it as CSV or XLSX."), code="not_a_table"
        )
    if _is_mainly_utf_8(data):
        return "utf-8"
    pages = likely_code_pages(data, sample := _foreign_lines(data))
    if not pages:
        return "utf-8"
    if len(pages) == 1 and pages[0][1]:
        notes.append(
            _("The text was read as %(encoding)s. Check names that have accents or other scripts.")
            % {"encoding": _(CODE_PAGES[pages[0][0]].label)}
        )
        return pages[0][0]
    first = re.search(rb"[\x80-\xff]", data)
    raise Ambiguous(
        _("Row %(row)s: the file doesn't say which encoding it has. Which spelling is right?")
        % {"row": _row_at(data, "latin-1", first.start() if first else 0)},
        option="encoding",
        choices=[(name, _preview(sample, name)) for name, _plausible in pages],
    )


def _utf_16_without_mark(start: bytes) -> str | None:
    """Delimiters, digits and line ends put their zero bytes all on one side."""
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 16, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _is_mainly_utf_8(data: bytes) -> bool:
    """True also for UTF-8 with a few bad bytes, which any code page would garble throughout."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd") - data.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return not bad or good > 2 * bad


def _foreign_lines(data: bytes) -> bytes:
    """Some different lines that have more than ASCII, wherever in the file they are."""
    lines: dict[bytes, None] = {}
    size = 0
    for match in _FOREIGN_LINE.finditer(data):
        before = data[max(match.start() - 20, 0) : match.start()]
        line = (re.split(rb"[\r\n]", before)[-1] + match[0])[:_SAMPLE_BYTES]
        lines[line] = None
        size += len(line)
        if size > _SAMPLE_BYTES * 4:
            break
    return b"\n".join(lines)


def _preview(sample: bytes, encoding: str) -> str:
    cells = dict.fromkeys(_FOREIGN_CELL.findall(sample.decode(encoding, "ignore")))
    return f"{excerpt(', '.join(list(cells)[:3]))} · {_(CODE_PAGES[encoding].label)}"


def _row_at(data: bytes, encoding: str, offset: int) -> int:
    before = data[:offset].decode(encoding, "replace")
    return (before.count("\n") or before.count("\r")) + 1


def _undecodable(data: bytes, encoding: str, offset: int) -> Refused:
    return Refused(
        _("Row %(row)s: this is not %(encoding)s text. Retype it, or save the file as UTF-8.")
        % {"row": _row_at(data, encoding, offset), "encoding": encoding.upper()},
        code="bad_encoding",
    )
