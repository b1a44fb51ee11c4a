import shutil

import pytest
from django.conf import settings
from django.utils.translation import to_locale

from scripts import catalogues

pytestmark = pytest.mark.skipif(not shutil.which("xgettext"), reason="gettext is not installed")
HEADER = r"""msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=1; plural=0;\n"

"""
TABLE = 'msgid "Table %(table)s"\nmsgstr "{}"\n'
TAKEN = 'msgid "<b>{{name}}</b> won"\nmsgstr "{}"\n'
PLAYS = 'msgid "A play"\nmsgid_plural "%(count)s plays"\nmsgstr[0] "{}"\n'


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    return catalogues.extract(tmp_path_factory.mktemp("strings"))


def test_strings_of_templates_services_and_pure_packages_are_collected(template):
    found = {entry.english for entry in catalogues.read(template)}
    assert found > {
        "Start the clock",
        "Nobody has a seat yet.",
        "Countback",
        "The market is closed.",
    }


@pytest.mark.parametrize("catalogue", catalogues.catalogues(), ids=lambda path: path.parts[-3])
def test_every_string_is_translated_and_compiled(template, catalogue):
    problems = catalogues.problems(catalogue, template)
    advice = "Run scripts/translate; see docs/development/translating.md."
    assert not problems, "\n".join([advice, *problems])


def test_each_language_but_english_has_a_catalogue():
    offered = {to_locale(code) for code, _name in settings.LANGUAGES} - {"en"}
    assert {path.parts[-3] for path in catalogues.catalogues()} == offered == {"zh_Hant"}


def _problems(folder, wanted, entries, compiled=None):
    template, catalogue = folder / "django.pot", folder / "django.po"
    template.write_text(HEADER + wanted.format(""), encoding="utf-8")
    catalogue.write_text(HEADER + (compiled or entries), encoding="utf-8")
    (folder / "django.mo").write_bytes(catalogues.compiled(catalogue))
    catalogue.write_text(HEADER + entries, encoding="utf-8")
    return [line.split(":")[0] for line in catalogues.problems(catalogue, template)]


@pytest.mark.parametrize(
    ("wanted", "entries", "expected"),
    [
        (TABLE, TABLE.format("第 %(table)s 桌"), []),
        (TABLE, "", ["missing"]),
        (TABLE, TABLE.format(""), ["untranslated"]),
        (TABLE, "#, fuzzy\n" + TABLE.format("第 %(table)s 桌"), ["fuzzy"]),
        (TABLE, TABLE.format("第 %(number)s 桌"), ["placeholders differ"]),
        (TABLE, 'msgctxt "x"\n' + TABLE.format("%(table)s"), ["missing", "no longer used"]),
        (TAKEN, TAKEN.format("<b>{name}</b> 獲勝"), []),
        (TAKEN, TAKEN.format("<b>他</b>獲勝"), ["placeholders differ"]),
        (TAKEN, TAKEN.format("<b>{name} 獲勝"), ["placeholders differ"]),
        (PLAYS, PLAYS.format("%(count)s 場"), []),
        (PLAYS, PLAYS.format("一場"), ["placeholders differ"]),
    ],
)
def test_the_check_notices_each_fault(tmp_path, wanted, entries, expected):
    assert _problems(tmp_path, wanted, entries) == expected


def test_the_check_notices_an_edit_that_was_not_compiled(tmp_path):
    old, new = TABLE.format("%(table)s 號桌"), TABLE.format("第 %(table)s 桌")
    assert _problems(tmp_path, TABLE, new, compiled=old) == ["stale"]
