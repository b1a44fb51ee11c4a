"""A new model or field must be archived, or be left out on purpose, in archive/contents.py."""

from django.apps import apps
from django.db.models import JSONField

from tournaments.exchange.archive.contents import LEFT_OUT, TABLES
from tournaments.exchange.archive.json_fields import HOLDING_ENTRANTS, HOLDING_NO_IDS

MODELS = list(apps.get_app_config("tournaments").get_models(include_auto_created=True))
KEPT = {
    f"{kept.model.__name__}.{name}": f
    for kept in TABLES.values()
    for name, f in kept.fields.items()
}


def test_every_field_is_archived_or_left_out_on_purpose():
    fields = {
        f"{model.__name__}.{field.name}"
        for model in MODELS
        if model.__name__ not in LEFT_OUT
        for field in model._meta.concrete_fields
        if field.name not in ("id", "club")
    }
    assert fields - KEPT.keys() == {name for name in LEFT_OUT if "." in name}
    assert {name for name in LEFT_OUT if "." not in name} <= {model.__name__ for model in MODELS}


def test_every_json_field_is_known_to_hold_entrant_ids_or_none():
    fields = {name for name, field in KEPT.items() if isinstance(field, JSONField)}
    assert fields == {*HOLDING_ENTRANTS, *HOLDING_NO_IDS}
