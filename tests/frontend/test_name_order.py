"""Every list of names has one order, whatever the database."""

import re

import pytest

from tests.support.evening import Evening

pytestmark = pytest.mark.django_db

NAMES = ["Dara", "Élodie", "Łukasz", "Maximiliana"]


def test_pages_paper_and_exports_list_accented_names_among_the_others():
    evening = Evening(public=True)
    evening.enter(NAMES[::-1])
    evening.seat_in_order()
    browser = evening.browser()
    pages = ("desk/players/", "print/by-name/", "print/cards/", "print/standings/")
    for url in (
        *(evening.url + page for page in pages),
        f"{evening.api_url}standings/",
        f"{evening.url}export/standings.csv",
        f"/clubs/{evening.club.slug}/players/",
    ):
        listed = re.findall("|".join(NAMES), browser.get(url).text)
        assert [*dict.fromkeys(listed)] == NAMES, url
