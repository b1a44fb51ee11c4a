import re
from urllib.parse import urljoin, urlsplit

from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import CharField, TextField
from django.test import Client
from django.urls import resolve
from django.utils import translation

from tests.languages.english import Reading, english_in
from tournaments.demo.club import create_demo, demo_user
from tournaments.demo.member import demo_member
from tournaments.models import Entrant, Event, Night, Stage
from tournaments.online.hosted_game import GAMES

TYPED_FIELDS = {
    *("name", "nickname", "username", "reason", "text", "note"),
    *("room", "place", "time_zone"),
}
# Numbers, the values in a query, and the event of a page that is alike for all.
INCIDENTAL = re.compile(r"\d+|(?<==)[^&]*|^/events/[^/]+(?=/print/|/desk/(settings|scoring)/)")


def _typed_by_users():
    typed = {
        value
        for model in apps.get_app_config("tournaments").get_models()
        for field in model._meta.fields
        if field.name in TYPED_FIELDS and isinstance(field, CharField | TextField)
        for value in model.objects.values_list(field.name, flat=True)
    }
    for lists in Stage.objects.values_list("seat_names", "factions"):
        typed = typed.union(*lists)
    typed |= set(Night.objects.values_list("place", flat=True))
    codes = Event.objects.values_list("room_code", flat=True)
    typed |= {part for code in codes for part in (code, code[:4], code[4:])}
    return typed - {game.title for game in GAMES.values()}


def _crawl(client, *starts):
    """Reads one page of each kind in each event, club and season, and yields its texts."""
    waiting, seen = list(starts), set()
    while waiting:
        url = waiting.pop()
        kind = INCIDENTAL.sub("", url)
        if kind in seen or re.search(r"^/(api|link)/|\.\w+$", urlsplit(url).path):
            continue
        seen.add(kind)
        page = client.get(url, follow=True)
        assert page.status_code == 200, url
        if page["Content-Type"].startswith("text/html"):
            reading = Reading(page.text)
            links = (urljoin(url, link).partition("#")[0] for link in reading.links)
            waiting += [link for link in links if link.startswith("/")]
            yield url, reading.texts


def test_no_page_of_the_demo_shows_english_to_a_reader_of_chinese(db):
    # The log keeps some details in the words of whoever acted.
    with translation.override("zh-hant"):
        create_demo()
    staff, phone = (Client(headers={"Accept-Language": "zh-TW"}) for _ in range(2))
    staff.force_login(demo_user())
    pages = dict(_crawl(staff, "/", "/connection/", "/check/"))
    log = "日期,遊戲,小明,雅婷\n2026-03-17,卡坦島,10,7\n2026-03-24,卡坦島,9,錯\n"
    upload = {"file": SimpleUploadedFile("對局", log.encode())}
    preview = staff.post("/clubs/demo/import-plays/", upload, follow=True)
    pages[preview.redirect_chain[-1][0]] = Reading(preview.text).texts
    for event in Event.objects.filter(public=True, entrants__isnull=False).distinct():
        entrant = Entrant.objects.filter(event=event).first()
        for url in (f"/r/{event.room_code}/", f"/link/player/{entrant.link}/"):
            pages[f"{event.slug} {url}"] = Reading(phone.get(url, follow=True).text).texts
    pages["member"] = Reading(
        phone.get(f"/link/member/{demo_member().link}/", follow=True).text
    ).texts
    for url in ("/", "/sign-in/", "/no-such-page/"):
        pages[f"visitor {url}"] = Reading(phone.get(url).text).texts

    reached = {resolve(urlsplit(url).path).url_name for url in pages if url.startswith("/")}
    assert reached > {"desk-log", "desk-cut", "sheet", "screen", "print", "match", "profile"}
    typed = _typed_by_users()
    found = {text: url for url, texts in pages.items() for text in english_in(texts, typed)}
    assert not found, "\n".join(f"{url}: {text}" for text, url in found.items())


def test_the_reading_finds_english_wherever_a_page_has_it():
    page = """<p>第 1 桌：Ana Sample，CSV</p><p>輪空 bye</p><input aria-label="Score">
        <code>roundhouse serve</code><p>Sample</p>
        <script id="words">{"a": "{name} 獲勝", "b": "{name} wins"}</script>"""
    found = english_in(Reading(page).texts, ["Ana Sample"])
    assert found == {"輪空 bye", "Score", "Sample", "{name} wins"}
