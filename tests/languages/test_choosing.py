import re

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


def _language(response):
    return re.search(r'<html lang="([^"]+)"', response.text)[1]


@pytest.mark.parametrize(
    ("accepted", "language", "heading"),
    [
        ("zh-TW,zh;q=0.9,en;q=0.8", "zh-hant", "忘記密碼"),
        ("zh-HK", "zh-hant", "忘記密碼"),
        ("zh-Hant-TW", "zh-hant", "忘記密碼"),
        ("zh-CN", "zh-hant", "忘記密碼"),
        ("en-GB,zh-TW;q=0.5", "en", "Forgotten your password"),
        ("de", "en", "Forgotten your password"),
        ("", "en", "Forgotten your password"),
    ],
)
def test_pages_follow_the_browser(client, accepted, language, heading):
    page = client.get("/sign-in/", headers={"Accept-Language": accepted})
    assert _language(page) == language
    assert heading in page.text


def _switch(client, page):
    form = re.search(r'<form[^>]*action="(/language/)"(.*?)</form>', page.text, re.DOTALL)
    fields = dict(re.findall(r'name="(\w+)"\s+value="([^"]*)"', form[2]))
    return client.post(form[1], fields, follow=True)


def test_the_switch_outranks_the_browser_lasts_and_returns_to_the_page():
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    chinese = _switch(client, client.get("/planner/?rounds=3"))
    assert chinese.redirect_chain == [("/planner/?rounds=3", 302)]
    assert _language(chinese) == _language(client.get("/sign-in/")) == "zh-hant"
    assert ">English</button>" in chinese.text
    assert client.cookies["roundhouse_language"]["max-age"] > 300 * 24 * 3600
    assert _language(_switch(client, chinese)) == "en"


def test_the_switch_on_the_answer_to_a_form_goes_to_the_front_page(client):
    refused = client.post("/sign-in/", {"username": "nobody", "password": "wrong"})
    assert _switch(client, refused).redirect_chain[0] == ("/", 302)
