"""What scripts and sockets say, which a crawl of the pages cannot see."""

import pytest
from playwright.sync_api import expect

from games.empire_builder import ENGINE
from tests.languages.english import Reading, english_in
from tests.support.pages import follow, live, press, set_up_club
from tests.support.railway import next_step, put_position

PHONE = {"width": 390, "has_touch": True, "is_mobile": True, "locale": "zh-TW"}
SEND = """(action) => new Promise((resolve) => {
    const key = document.querySelector("#page").dataset.match;
    const socket = new WebSocket(`ws://${location.host}/ws/matches/${key}/`);
    socket.onopen = () => socket.send(JSON.stringify({ type: "act", id: "test", action }));
    socket.onmessage = ({ data }) => JSON.parse(data).id === "test" && resolve(JSON.parse(data));
})"""


@pytest.fixture(scope="module")
def site(module_installation):
    module_installation.server = module_installation.serve()
    return module_installation


def english_on(page):
    return english_in(Reading(page.content()).texts, ["Sample club", "sample"])


def refusal_of(page, **action):
    return page.evaluate(SEND, action)["detail"]


def test_a_play_logged_in_chinese_on_a_phone_changes_the_table_in_a_second_browser(site, device):
    laptop = set_up_club(device, site.server)
    press(laptop, "中文")
    follow(laptop, "分享與設定")
    phone = device(laptop.get_by_label("社員連結").input_value(), **PHONE)
    follow(laptop, "總覽")
    follow(laptop, "新增賽季")
    laptop.get_by_label("名稱", exact=True).fill("春季聯賽")
    laptop.get_by_label("開始日").fill("2020-01-01")
    press(laptop, "建立賽季")
    expect(laptop.get_by_text("還沒有可計入的成績")).to_be_visible()
    live(laptop)

    phone.get_by_label("遊戲", exact=True).fill("卡坦島")
    for name in ("小明", "雅婷"):
        phone.get_by_label("有誰玩").fill(name)
        press(phone, f"新增玩家「{name}」")
    press(phone, "儲存對局")
    expect(phone.get_by_role("alert")).to_contain_text("請填寫得分或名次")
    phone.get_by_label("小明 的得分").fill("7")
    phone.get_by_label("雅婷 的得分").fill("10")
    press(phone, "儲存對局")
    expect(phone.get_by_text("已儲存。").first).to_be_visible()
    table = laptop.locator("[data-slides] :is(th, .points)")
    expect(table).to_have_text(["雅婷", "9", "小明", "3"])
    assert laptop.evaluate("window.neverReloaded")
    assert english_on(phone) | english_on(laptop) == set()


def test_pit_is_in_chinese_until_the_switch_is_pressed(site, device):
    page = device(site.server.url, locale="zh-TW")
    press(page, "和電腦對戰")
    press(page, "我準備好了")
    expect(page.locator(".playing-card")).to_have_count(9)
    press(page, "準備交易")
    refusal = refusal_of(page, type="take", offer=10**6)
    assert refusal in {"目前休市中。", "那個喊價已經失效了。"}
    expect(page.locator(".rival", has_text="張")).not_to_have_count(0)
    assert english_on(page) == set()

    table = page.url
    page.goto(site.server.url)
    press(page, "English")
    expect(page.get_by_role("heading", name="Play Pit")).to_be_visible()
    page.goto(table)
    expect(page.get_by_role("heading", name="Seats")).to_be_visible()
    refusal = refusal_of(page, type="take", offer=10**6)
    assert refusal in {"The market is closed.", "That offer is no longer open."}


def test_empire_builder_names_its_cities_and_goods_in_chinese(site, device):
    host = device(site.server.url, reduced_motion="reduce", **PHONE)
    press(host, "來一場短局")
    key = host.locator("[data-match]").get_attribute("data-match")
    seats = host.locator("#seats li").count()
    put_position(site.data, key, ENGINE.setup({"events": False}, seats, seed=10))
    press(host, "我準備好了")
    next_step(host)
    found = english_on(host)
    host.locator("button.demand").first.tap()
    expect(host.locator("#plan h2")).to_contain_text("運到")
    assert next_step(host).endswith("鋪軌")
    found |= english_on(host)
    host.locator("#next-step").tap()
    expect(host.locator("#log")).to_contain_text("鋪軌")
    press(host, "提示")
    expect(host.locator("#plan h2")).to_have_text("提示")
    assert found | english_on(host) == set()
    expect(host.locator("#map .labels")).to_contain_text("芝加哥")
    assert refusal_of(host, type="load", good="Lead") == "開局的幾輪只能鋪軌。"
