"""Pages and the API ask a feature's package for their data, and hold no queries themselves."""

import ast
from pathlib import Path

import pytest
from django.apps import apps
from django.db.models import QuerySet

ROOT = Path(__file__).parents[2]
# Dicts, lists and sets have these too, so they count only on a relation or in the ORM's own form.
AMBIGUOUS = {"get", "values", "update", "count", "reverse", "union", "difference", "intersection"}
ON_A_RELATION = {"update", "add", "remove", "set", "clear"}
METHODS = {name for name in vars(QuerySet) if not name.startswith("_")} - AMBIGUOUS
METHODS = {name for name in METHODS if callable(getattr(QuerySet, name))} | {"refresh_from_db"}
NAMES = {"objects", "_default_manager", "get_object_or_404", "get_list_or_404"}
RELATIONS = {
    field.accessor_name if field.auto_created else field.name
    for model in apps.get_app_config("tournaments").get_models()
    for field in model._meta.get_fields()
    if field.one_to_many or field.many_to_many
}


def is_query(node):
    match node:
        case ast.Attribute(attr=name) | ast.Name(id=name) if name in NAMES:
            return True
        case ast.ImportFrom(module="django.db.models", names=names):
            return [each.name for each in names] != ["QuerySet"]
        case ast.Call(func=ast.Attribute(value=ast.Name(id="register"), attr="filter")):
            return False
        case ast.Call(func=ast.Attribute(value=ast.Attribute(attr=on), attr=name)) if (
            on in RELATIONS and name in ON_A_RELATION
        ):
            return True
        case ast.Call(func=ast.Attribute(attr="count"), args=[]):
            return True
        case ast.Call(func=ast.Attribute(attr="get"), args=[], keywords=[_, *_]):
            return True
        case ast.Call(func=ast.Attribute(attr="values"), args=[ast.Constant(), *_]):
            return True
        case ast.Attribute(value=ast.Call(func=function), attr="count"):
            return ast.unparse(function) != "Paginator"
        case ast.Call(func=ast.Attribute(attr=name)):
            return name in METHODS
    return False


def queries_in(source):
    return sorted({node.lineno for node in ast.walk(ast.parse(source)) if is_query(node)})


@pytest.mark.parametrize("folder", ["frontend", "tournaments/api"])
def test_no_view_form_or_api_class_holds_a_query(folder):
    files = sorted((ROOT / folder).rglob("*.py"))
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for path in files
        for line in queries_in(path.read_text("utf-8"))
    ]
    assert files
    assert found == []


@pytest.mark.parametrize(
    "line",
    [
        "Event.objects",
        "get_object_or_404(Event, slug=slug)",
        "event.rounds.filter(number=1)",
        "event.entrants.count()",
        "event.entrants.update(ranked=True)",
        "slot.signed_up.add(entrant)",
        "visible_rounds(event).last()",
        "rounds.get(number=1)",
        "rounds.values('number')",
        "cache(plays_of(club).count)",
        "event.refresh_from_db()",
        "entrant.delete()",
        "from django.db.models import Q",
    ],
)
def test_a_query_is_caught(line):
    assert queries_in(f"def view():\n    pass\n    {line}") == [3]


def test_the_like_on_a_dict_or_a_list_is_not():
    assert queries_in("request.GET.get('q'), names.count('Ana'), data.values()") == []
