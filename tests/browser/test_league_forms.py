from playwright.sync_api import expect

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
