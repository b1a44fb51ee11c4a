"""How forms render, and how their errors become refusals."""

from decimal import Decimal
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext as _

from frontend.templatetags.roundhouse import as_typed
from tournaments.errors import Refused
from tournaments.text import parse_number


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(form_class: type[forms.Form], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """The form's cleaned data. On a refusal the page stays as it is, with all that was typed."""
    form = form_class(request.POST, request.FILES, **options)
    if form.is_valid():
        # Such a field is left out if untouched, so that it cannot undo someone else's change.
        untouched = {each.name for each in form if each.field.show_hidden_initial}
        untouched -= set(form.changed_data)
        return {name: value for name, value in form.cleaned_data.items() if name not in untouched}
    problems = [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for name, errors in form.errors.items()
        for error in errors
    ]
    raise Refused(_("Something needs mending first."), details=problems)


class NumberField(forms.CharField):
    """An exact number, typed with a decimal point or a decimal comma."""

    def prepare_value(self, value: Any) -> str:
        return as_typed(value)

    def clean(self, value: Any) -> Decimal | None:
        text = super().clean(value)
        return typed_number(text) if text else None


def typed_number(text: str) -> Decimal:
    try:
        return parse_number(text)
    except Refused as refusal:
        raise forms.ValidationError(refusal.message) from None


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class SeveralFilesField(forms.FileField):
    widget = SeveralFiles

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, each, initial) for each in data or ()]
