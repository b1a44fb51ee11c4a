"""Forms for what is already stored, which someone else may change while the page is open."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from tournaments.common.text import excerpt


class EditForm(forms.Form):
    """Each field is sent with the value that its user saw, so that only their changes are saved.

    `initial` is what is stored now, when the form is posted as well as when it is shown.
    """

    # Fields that mean something only together, such as an amount and its unit, change as one.
    together: tuple[set[str], ...] = ()

    def __init__(self, *args: Any, initial: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = dict(initial)
        self.touched: set[str] = set()

    def __getitem__(self, name: str) -> forms.BoundField:
        # Here rather than in __init__, so that it reaches the fields that a subclass adds.
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = True
        return bound

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.fields if name in self.touched}

    def catch_up(self) -> Iterator[str]:
        """Give untouched fields their stored values. Yields each that both people have changed."""
        sent, self.data = self.data, dict(self.data.items())
        typed, seen = {}, {}
        for bound in self:
            name, widget = bound.name, bound.field.widget
            typed[name] = widget.value_from_datadict(sent, self.files, bound.html_name)
            if bound.html_initial_name in sent:
                seen[name] = sent[bound.html_initial_name]
                if not _same(bound.field, typed[name], seen[name]):
                    self.touched.add(name)
            elif bound.html_name in sent:
                self.touched.add(name)
        for group in self.together:
            if group & self.touched:
                self.touched |= group & seen.keys()
        for bound in self:
            name, field = bound.name, bound.field
            now = field.hidden_widget().format_value(field.prepare_value(bound.initial)) or ""
            if name not in self.touched:
                self.data[bound.html_name] = now
            elif name in seen and not any(_same(field, now, each[name]) for each in (seen, typed)):
                yield f"{bound.label}: {_in_words(field, now)}"


def _same(field: forms.Field, one: Any, other: Any) -> bool:
    try:
        return bool(_value(field, one) == _value(field, other))
    except forms.ValidationError:
        return False


def _value(field: forms.Field, sent: Any) -> Any:
    return field.to_python(sent.replace("\r\n", "\n") if isinstance(sent, str) else sent)


def _in_words(field: forms.Field, text: str) -> str:
    if isinstance(field, forms.BooleanField):
        return _("Yes") if field.to_python(text) else _("No")
    labels = {str(value): label for value, label in getattr(field, "choices", ())}
    return str(labels.get(text) or excerpt(text) or _("empty"))
