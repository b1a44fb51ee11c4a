import re

from tests.support.server import PROJECT

FRONTEND = PROJECT / "frontend"


def _source(suffix):
    return "\n".join(path.read_text(encoding="utf-8") for path in FRONTEND.rglob(f"*{suffix}"))


def test_what_is_hidden_while_empty_begins_with_no_space():
    """djLint may put a closing tag on a line of its own, and `:empty` counts that as content."""
    selectors = " ".join(re.findall(r"(?:\([^()]*\)|\S+):empty", _source(".css")))
    marks = [f'id="{name}"' for name in re.findall(r"#([\w-]+)", selectors)]
    marks += re.findall(r"\[([\w-]+)\]", selectors)
    assert {'id="events"', "data-reply"} < set(marks)
    markup = re.sub(r"(?s){% spaceless %}.*?{% endspaceless %}", "", _source(".html"))
    # An element that opens with another element is never empty.
    assert re.findall(rf"(?:{'|'.join(marks)})[^>]*>\s+(?:</|{{%)", markup) == []
