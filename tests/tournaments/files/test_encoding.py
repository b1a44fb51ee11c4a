import pytest

from tournaments.errors import Refused
from tournaments.files import Ambiguous, ReadOptions, decode_text, read_roster


def saved(names, encoding):
    return "".join(f"{name},x\r\n" for name in ["name", *names]).encode(encoding)


def names_in(data, encoding=None):
    return [person.name for person in read_roster(data, ReadOptions(encoding=encoding)).people]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode(encoding):
    names = ["Zoë", "陳一文", "Pig 🐷"]
    assert names_in(saved(names, encoding)) == names


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Müller"]),
        ("cp1252", ["José", "Zoë", "O’Neil", "Søren", "Conceição"]),
        ("big5", ["王小明"]),
        ("big5", ["陳大文", "許功蓋", "Amy"]),
        ("gbk", ["陈大文", "张伟", "赵敏", "杨鑫"]),
        ("cp932", ["山田太郎", "たかはし", "佐藤花子"]),
        ("cp1250", ["Łukasz", "Jiří", "Dvořák"]),
        ("cp1251", ["Иван", "Мария", "Пётр", "Ольга", "Сергей"]),
        ("mac-roman", ["José", "Müller", "Zoë"]),
    ],
)
def test_a_code_page_is_recognised_from_a_few_names_and_noted(encoding, names):
    data = saved(names, encoding)
    assert names_in(data) == names
    assert read_roster(data).notes[0].startswith("The text was read as ")


def test_one_accent_far_down_a_file_is_enough():
    names = [f"Player {n}" for n in range(3000)] + ["Zoë"]
    assert names_in(saved(names, "cp1252")) == names


@pytest.mark.parametrize(("encoding", "name"), [("cp949", "김민수"), ("windows-1254", "Yılmaz")])
def test_two_plausible_spellings_are_offered(encoding, name):
    data = saved([name], encoding)
    with pytest.raises(Ambiguous, match=r"^Row 2: ") as caught:
        read_roster(data)
    assert caught.value.option == "encoding"
    assert dict(caught.value.choices)[encoding].startswith(name)
    assert names_in(data, encoding) == [name]


def test_a_bad_byte_in_utf_8_is_found_rather_than_garbling_the_rest():
    with pytest.raises(Refused, match=r"^Row 3: this is not UTF-8 text"):
        read_roster(saved(["陳大文"], "utf-8") + "Zoë,x".encode("cp1252"))


def test_a_byte_order_mark_outranks_the_option():
    assert names_in(saved(["Zoë"], "utf-8-sig"), "big5") == ["Zoë"]


@pytest.mark.parametrize("encoding", ["klingon", "base64", "rot13", "punycode", "a\0"])
def test_an_unknown_encoding(encoding):
    with pytest.raises(Refused, match="is not a known encoding"):
        names_in(b"name\nAna", encoding)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_files(encoding):
    assert decode_text("# Café\r\nbest_of = 3\r\n".encode(encoding)) == "# Café\nbest_of = 3\n"


def test_a_settings_file_raises_no_question():
    assert decode_text("best_of = 3 # 김민수".encode("cp949")).startswith("best_of = 3 # ")
