"""How forms render, and how their errors become refusals."""

from decimal import Decimal
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.translation import gettext as _

from frontend.common.edit_form import EditForm
from frontend.templatetags.roundhouse import as_typed
from tournaments.common.checks import confirm
from tournaments.common.text import excerpt, parse_number
from tournaments.errors import Refused


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(form_class: type[forms.Form], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """The form's cleaned data. On a refusal the page stays as it is, with all that was typed.

    The fields of an `EditForm` that were left alone have the values that are stored now.
    """
    form = form_class(request.POST, request.FILES, **options)
    check(request, form)
    return form.cleaned_data


def changes(form_class: type[EditForm], request: HttpRequest, **options: Any) -> dict[str, Any]:
    """As `posted`, but only the fields that were changed."""
    form = form_class(request.POST, request.FILES, **options)
    check(request, form)
    return form.changes


def check(request: HttpRequest, *sent: forms.Form) -> None:
    """Refuse what is wrong with these forms, and ask before replacing someone else's change."""
    clashes = [clash for form in sent if isinstance(form, EditForm) for clash in form.catch_up()]
    if problems := [
        f"{form[name].label}: {error}" if name in form.fields else str(error)
        for form in sent
        for name, errors in form.errors.items()
        for error in errors
    ]:
        raise Refused(_("Something needs mending first."), details=problems)
    if clashes:
        message = _("While this page was open, these were changed. Replace them with yours?")
        confirm(request.POST.getlist("confirm"), "changed_meanwhile", message, clashes)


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


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise Refused(_("“%(text)s” is not a whole number.") % {"text": excerpt(text)}) from None
