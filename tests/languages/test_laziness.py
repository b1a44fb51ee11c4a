import ast

from tests.support.shared import PROJECT

EAGER = {"gettext", "ngettext", "pgettext", "npgettext"}


def calls_on_import(node):
    if isinstance(node, ast.Call):
        yield node
    is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
    for child in [node.args] if is_function else ast.iter_child_nodes(node):
        yield from calls_on_import(child)


def translated_on_import(source):
    tree = ast.parse(source)
    imported = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    eager = {each.asname or each.name for each in imported if each.name in EAGER}
    return [call.lineno for call in calls_on_import(tree) if ast.unparse(call.func) in eager]


def test_nothing_is_translated_as_its_module_loads():
    """It would stay in the language of that moment for every reader. Use `gettext_lazy` there."""
    assert [
        f"{path.relative_to(PROJECT)}:{line}"
        for package in ("config", "examples", "frontend", "tournaments")
        for path in (PROJECT / package).rglob("*.py")
        for line in translated_on_import(path.read_text(encoding="utf-8"))
    ] == []


def test_the_search_tells_a_class_from_a_method():
    source = """from django.utils.translation import gettext as _, gettext_lazy
class Form:
    early, late = _("Round"), gettext_lazy("Round")
    def clean(self): return _("Round")
"""
    assert translated_on_import(source) == [3]
