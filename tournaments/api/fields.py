"""Serializer parts that refuse what they do not understand, rather than guess."""

from decimal import Decimal
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments import limits
from tournaments.errors import Refused
from tournaments.text import excerpt, parse_number, plain_number

_FLOAT_NOISE = Decimal("1e-10")


class Input(serializers.Serializer[Any]):
    """A mistyped key is an error: ignoring “scroe” would record a seat with no score."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := data.keys() - self.fields.keys()):
            message = _("Unknown field “%(name)s”.") % {"name": excerpt(min(unknown))}
            raise serializers.ValidationError({"non_field_errors": [message]})
        return super().to_internal_value(data)


class ConfirmableInput(Input):
    confirm = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="Codes of earlier 422 replies."
    )


@extend_schema_field({"oneOf": [{"type": "number"}, {"type": "string"}]})
class NumberField(serializers.Field[Decimal, Any, str, Any]):
    def to_internal_value(self, data: Any) -> Decimal:
        # A script's 0.1 + 0.2 arrives as 0.30000000000000004.
        if isinstance(data, Decimal) and data.is_finite() and abs(data.adjusted()) < 20:
            rounded = round(data, limits.NUMBER_DECIMALS) if data.adjusted() < 12 else data
            data = rounded if abs(rounded - data) < _FLOAT_NOISE else data
        try:
            return parse_number(str(data), ".")
        except Refused as refusal:
            raise serializers.ValidationError(refusal.message) from None

    def to_representation(self, value: Decimal) -> str:
        return plain_number(value)


class OptionsField(serializers.DictField):
    """A game's options, whose fractions are ordinary floats."""

    def to_internal_value(self, data: Any) -> dict[str, Any]:
        given = super().to_internal_value(data)
        return {key: float(v) if isinstance(v, Decimal) else v for key, v in given.items()}


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class IntegerOrTextField(serializers.Field[int | str, Any, int | str, Any]):
    def to_internal_value(self, data: Any) -> int | str:
        if isinstance(data, int | str) and not isinstance(data, bool):
            return data
        raise serializers.ValidationError(_("Give a whole number or text."))
