"""Tags and filters that every template has."""

import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django import template
from django.conf import settings
from django.forms import Form
from django.template import Engine, TemplateDoesNotExist
from django.template.context import Context, RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.dateparse import parse_date
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from frontend.common import network
from frontend.common.qr_codes import qr_svg
from frontend.events.results.series_form import most_games
from tournaments import scoring
from tournaments.common import limits
from tournaments.common.text import plain_number, unmistakable
from tournaments.common.translation import list_of
from tournaments.events import audit
from tournaments.events.format import Format, heat_of, name_round
from tournaments.events.results.queries import game_marks
from tournaments.events.results.tables import SeatData, TableData, seat_marks
from tournaments.events.rounds.data import RoundData
from tournaments.events.stages.queries import stages_of
from tournaments.events.stages.series_lengths import plays_series
from tournaments.events.standings.best_as import has_best_as
from tournaments.events.timetable.queries import Occasion
from tournaments.models import Decision, Event, Round, Slot
from tournaments.online import game_names
from tournaments.online.hosted_game import GAMES, HostedGame

register = template.Library()
register.filter("metric_label", scoring.metric_label)
register.filter("metric_help", scoring.metric_help)
register.filter("game_word", game_names.shown)
register.filter("game_title", game_names.shown_title)
register.filter("heat", heat_of)
register.filter("list_of", list_of)
register.filter("audit_who", audit.who)
register.filter("audit_sentence", audit.sentence)
register.simple_tag(qr_svg, name="qr_code")


@register.filter
def at(mapping: Mapping[Any, Any] | None, key: object) -> Any:
    return mapping.get(key, "") if mapping else ""


@register.filter
def number(value: Decimal | None) -> str:
    return "" if value is None else plain_number(value)


@register.filter
def as_typed(text: str | None) -> str:
    """A number for an input."""
    return unmistakable(text) if text else ""


@register.filter
def seating_mark(tables: TableData | list[TableData]) -> int:
    """Part of a form's id. A refresh spares a form with typing in it, unless its seats changed."""
    listed = tables if isinstance(tables, list) else [tables]
    plan = [
        (each["number"], [(x["player_id"], x["side"]) for x in each["seats"]]) for each in listed
    ]
    return checksum(plan)


register.filter(seat_marks)
register.filter(game_marks)
register.filter(plays_series)


@register.filter
def names_seats_or_factions(event: Event) -> bool:
    return has_best_as(stages_of(event))


@register.filter
def or_its_name(seat: int, names: list[str]) -> int | str:
    return names[seat - 1] if seat <= len(names) else seat


@register.filter
def seat_prefix(seat: SeatData) -> str:
    """What goes before a player's name on paper."""
    return f"{seat['seat_name']}:" if seat["seat_name"] else f"{seat['seat']}."


@register.filter
def game_numbers(table: TableData) -> range:
    """For a slip of paper."""
    return range(1, min(most_games(table), limits.SERIES_GAMES) + 1)


@register.filter
def when_and_where(occasion: Occasion | Slot) -> str:
    """Such as “Sat 6 March, 14:00 · Main hall · Catan”."""
    if isinstance(occasion, Slot):
        day, time = occasion.date, f"{occasion.time:%H:%M}" if occasion.time else None
        places = [occasion.room, game_names.shown_title(occasion.game)]
    else:
        day, time = parse_date(occasion["date"] or ""), occasion["time"]
        places = [occasion["room"], game_names.shown_title(occasion["game"])]
    # Translators: a date in Django's format, such as “Sat 6 March”.
    date = date_format(day, _("D j F")) if day else ""
    when = _("%(date)s, %(time)s") % {"date": date, "time": time} if date and time else date or time
    return " · ".join(filter(None, [when, *places]))


@register.filter
def round_label(round_: Round | RoundData | int, rounds: Sequence[Round] = ()) -> str:
    """“Round 3”, or “Heat 2”. A bare number is looked up in `rounds`."""
    if isinstance(round_, int):
        heat = next((heat_of(each) for each in rounds if each.number == round_), None)
        return name_round(round_, heat)
    if isinstance(round_, Round):
        return name_round(round_.number, heat_of(round_))
    return name_round(round_["number"], round_["heat"])


@register.filter
def step_title(key: str, format_: Format) -> str:
    return format_.step_title(key)


@register.simple_tag(takes_context=True)
def group_title(context: Context, letter: str, format_: Format | None = None) -> str:
    """By the page's `format`, unless another is given. A preview has none."""
    format_ = format_ or context.get("format")
    is_division = isinstance(format_, Format) and format_.has_divisions()
    return (_("Division %(group)s") if is_division else _("Group %(group)s")) % {"group": letter}


@register.filter
def decision_label(decision: str) -> str:
    return str(Decision(decision).label)


@register.filter
def meeting_cells(cells: Sequence[tuple[int, bool]]) -> SafeString:
    """Thousands of cells, which a template's loop would take too long over."""
    return format_html_join(
        "",
        '<td class="{}{}">{}</td>',
        ((("", "once", "again")[min(n, 2)], " now" * now, n or "") for n, now in cells),
    )


@register.filter
def checksum(data: object) -> int:
    return zlib.crc32(repr(data).encode())


@register.simple_tag(takes_context=True)
def shared_url(context: RequestContext, name: str, *args: object) -> str:
    return network.shared_url(context.request, reverse(name, args=args))


@register.simple_tag(takes_context=True)
def outside_url(context: RequestContext, path: str) -> str:
    """For a site that has fetched this page, and so can reach the address that it asked at."""
    return (
        f"{settings.PUBLIC_URL}{path}"
        if settings.PUBLIC_URL
        else context.request.build_absolute_uri(path)
    )


@register.simple_tag(takes_context=True)
def page_url(context: RequestContext, parameter: str, number: int | str, anchor: str = "") -> str:
    """This address at another page of one of its lists, without what only this request needed."""
    query = context.request.GET.copy()
    for name in ("table", "also", "since", "redraw"):
        query.pop(name, None)
    query[parameter or "page"] = str(number)
    return f"?{query.urlencode()}{'#' if anchor else ''}{anchor}"


@register.filter("fields")
def field_groups(form: Form, names: str) -> SafeString:
    """Those of the named fields that the form has, each with its label, help and errors."""
    shown = (form[name].as_field_group() for name in names.split() if name in form.fields)
    return mark_safe("".join(shown))


@register.simple_tag(takes_context=True)
def hidden_fields(context: RequestContext, **fields: object) -> SafeString:
    """The CSRF token, and a hidden input for each of `fields`."""
    pairs = {"csrfmiddlewaretoken": context["csrf_token"], **fields}.items()
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', pairs)


@register.simple_tag(takes_context=True)
def action_url(context: RequestContext, name: str) -> str:
    """Where to post one of the actions on the page's event."""
    return _action_path(context["event"].slug, name)


# A page of a thousand players has thousands of buttons.
@lru_cache(maxsize=256)
def _action_path(slug: str, name: str) -> str:
    return reverse("do", args=[slug, name])


@register.simple_tag(takes_context=True)
def action(
    context: RequestContext, name: str, text: str, css: str = "", about: str = "", **fields: object
) -> SafeString:
    """A button that posts `fields` to an action. `about` tells a screen reader which one it is."""
    return button(context, action_url(context, name), text, css, about, fields)


def button(
    context: RequestContext, url: str, text: str, css: str, about: str, fields: dict[str, object]
) -> SafeString:
    return format_html(
        '<form method="post" action="{}" class="inline">{}'
        '<button class="button {}">{}{}</button></form>',
        url,
        hidden_fields(context, **fields),
        css,
        text,
        format_html('<span class="hidden-label">: {}</span>', about) if about else "",
    )


@register.simple_tag
def current_time() -> datetime:
    """Django's `now` tag cannot take a translated format."""
    return timezone.now()


@register.simple_tag(takes_context=True)
def player_or_pair(context: Context, for_players: str, for_pairs: str) -> str:
    """The wording that fits whoever enters the page's event."""
    return for_pairs if getattr(context.get("event"), "pairs", False) else for_players


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, name: str, text: str, *args: object, also: str = "") -> SafeString:
    """A navigation link, marked as current on its own page and on the pages named in `also`."""
    url, match = reverse(name, args=args), context.request.resolver_match
    current = context.request.path == url or (match is not None and match.url_name in also.split())
    mark = mark_safe(' aria-current="page"') if current else ""
    return format_html('<a href="{}"{}>{}</a>', url, mark, text)


@register.simple_tag(takes_context=True)
def game_part(context: RequestContext, name: str, game: HostedGame | None = None) -> SafeString:
    """A game's own template of that name, if it has one. With no `game`, every game's."""
    parts = []
    for each in GAMES.values():
        if game in (None, each):
            with suppress(TemplateDoesNotExist):
                parts.append(Engine.get_default().get_template(f"{each.name}/{name}"))
    return mark_safe("".join(part.render(context) for part in parts))
