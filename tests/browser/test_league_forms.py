from playwright.sync_api import expect

from tests.support.axe import faults_of, load_axe
from tests.support.pages import follow, press, set_up_club


def test_a_hidden_field_blocks_nothing_and_a_stale_grid_erases_nothing(installation, device):
    laptop = set_up_club(device, installation.serve())
    follow(laptop, "New season")
    laptop.get_by_label("Name", exact=True).fill("Spring")
    laptop.get_by_label("Results that count").fill("-1")
    laptop.get_by_label("Total points").check()
    press(laptop, "Create the season")
    expect(laptop.get_by_text("Nothing counts yet")).to_be_visible()

    def enter_totals(text):
        laptop.get_by_role("textbox", name="Opening totals").fill(text)
        press(laptop, "Enter these totals")

    follow(laptop, "Players")
    enter_totals("Ana, 1\nBo, 2")
    laptop.locator("#question [name=confirm]").click()
    laptop.get_by_label("Team: Ana").fill("Reds")
    enter_totals("Ana, 42, 7")
    expect(laptop.get_by_role("textbox", name="Opening totals")).to_be_empty()
    press(laptop, "Save these players")
    expect(laptop.get_by_label("Opening points: Ana")).to_have_value("42")
    expect(laptop.get_by_label("Team: Ana")).to_have_value("Reds")


def test_a_play_with_partners_is_logged_with_one_score_a_side_and_corrected(installation, device):
    page = set_up_club(device, installation.serve())
    page.set_viewport_size({"width": 360, "height": 740})
    load_axe(page)
    follow(page, "Log a play")
    page.get_by_label("Game", exact=True).fill("Tichu")
    for name in ("Ana", "Bo", "Cy", "Dee"):
        page.get_by_label("Who played").fill(name)
        press(page, f"Add “{name}” as a new player")
    page.get_by_label("Played with partners").check()
    expect(page.locator("[name=score]:visible")).to_have_count(2)
    page.get_by_role("spinbutton", name="Score of Ana & Bo").fill("480")
    page.keyboard.press("Enter")
    page.keyboard.type("1020")
    page.reload()
    assert faults_of(page) == []
    press(page, "Save the play")
    expect(page.locator("#receipts")).to_contain_text("Tichu: Ana & Bo 480, Cy & Dee 1020")
    expect(page.get_by_role("spinbutton", name="Score of Cy & Dee")).to_be_empty()

    page.goto(page.url.replace("/log/", "/plays/"))
    expect(page.locator(".play tbody th")).to_have_text(["Cy & Dee", "Ana & Bo"])
    follow(page, "Correct or remove")
    page.get_by_label("Side of Bo").select_option("1")
    page.get_by_label("Side of Dee").select_option("2")
    press(page, "Save the correction")
    expect(page.locator(".play tbody tr")).to_have_text(["1 Cy & Bo 1020", "2 Dee & Ana 480"])
