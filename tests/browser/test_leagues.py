from playwright.sync_api import expect

from tests.support.pages import follow, live, press, set_up_club

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def table(page):
    return page.locator("[data-slides] :is(th, .points)")


def log(phone, **scores):
    for name, score in scores.items():
        phone.get_by_label(f"Score of {name}").fill(str(score))
    press(phone, "Save the play")


def test_a_play_logged_on_a_phone_changes_the_table_in_a_second_browser(installation, device):
    server = installation.serve()
    laptop = set_up_club(device, server)
    follow(laptop, "Share and set up")
    phone = device(laptop.get_by_label("Members' link").input_value(), **PHONE)
    follow(laptop, "Overview")
    follow(laptop, "New season")
    laptop.get_by_label("Name", exact=True).fill("Spring")
    laptop.get_by_label("First day").fill("2020-01-01")
    press(laptop, "Create the season")
    expect(laptop.get_by_text("Nothing counts yet")).to_be_visible()
    live(laptop)

    phone.get_by_label("Game", exact=True).fill("Hive")
    for name in ("Ana", "Bo"):
        phone.get_by_label("Who played").fill(name)
        press(phone, f"Add “{name}” as a new player")
    press(phone, "Save the play")
    expect(phone.get_by_role("alert")).to_contain_text("Give the scores")
    phone.reload()
    log(phone, Ana=3, Bo=7)
    expect(phone.get_by_text("Saved.", exact=False).first).to_be_visible()
    expect(table(laptop)).to_have_text(["Bo", "9", "Ana", "3"])

    # Two plays pile up while the Wi-Fi is down, and each arrives once.
    phone.context.set_offline(True)
    for count, score in enumerate((8, 9), 1):
        log(phone, Ana=score, Bo=1)
        expect(phone.locator("[data-when=unsent]:visible")).to_have_count(count)
    phone.context.set_offline(False)
    expect(table(laptop)).to_have_text(["Ana", "21", "Bo", "15"])
    expect(phone.locator("[data-when=unsent]:visible")).to_have_count(0)
    phone.reload()
    expect(phone.locator("#earlier-receipts [data-undo]")).to_have_count(2)
    press(phone, "Undo")
    expect(phone.get_by_text("Taken back.").first).to_be_visible()
    expect(phone.get_by_label("Score of Ana")).to_have_value("9")
    expect(table(laptop)).to_have_text(["Ana", "12", "Bo", "12"])

    # With no scores, the order of picking is the finishing order.
    phone.reload()
    for name in ("Ana", "Bo"):
        press(phone, f"Remove {name}")
    phone.get_by_label("Places").check()
    for name in ("Bo", "Ana"):
        press(phone, name)
    press(phone, "Save the play")
    expect(table(laptop)).to_have_text(["Bo", "21", "Ana", "15"])
    assert laptop.evaluate("window.neverReloaded")

    desk = laptop.context.new_page()
    desk.goto(f"{server.url}/clubs/sample-club/plays/")
    desk.get_by_role("link", name="Correct or remove").first.click()
    desk.get_by_label("Place of Ana").fill("1")
    press(desk, "Save the correction")
    expect(table(laptop)).to_have_text(["Ana", "18", "Bo", "18"])

    expect(phone.get_by_role("button", name="Undo")).to_be_visible()
    phone.clock.install()
    phone.clock.fast_forward("01:00:05")
    phone.reload()
    expect(phone.get_by_label("Game", exact=True)).to_have_value("Hive")
    expect(phone.locator("[data-undo]")).to_have_count(0)
    assert "Traceback" not in server.output()


def test_a_new_season_starts_on_the_organisers_own_today(installation, device):
    laptop = set_up_club(device, installation.serve(), timezone_id="Asia/Taipei")
    follow(laptop, "Share and set up")
    expect(laptop.get_by_label("Time zone")).to_have_value("Asia/Taipei")

    # A club with no time zone, as older ones are, goes by the browser's clock.
    follow(laptop, "sample")
    laptop.locator("#new-club [name=time_zone]").evaluate("field => field.remove()")
    laptop.get_by_label("Club name").fill("Second club")
    press(laptop, "Create club")
    expect(laptop.get_by_role("heading", name="Second club")).to_be_visible()
    laptop.clock.set_fixed_time("2031-05-06T12:00:00")
    follow(laptop, "New season")
    expect(laptop.get_by_label("First day")).to_have_value("2031-05-06")


def test_a_cooperative_play_waits_offline_and_its_game_remembers(installation, device):
    laptop = set_up_club(device, installation.serve())
    follow(laptop, "Share and set up")
    phone = device(laptop.get_by_label("Members' link").input_value(), **PHONE)
    game, together = phone.get_by_label("Game", exact=True), phone.get_by_label("Co-op or solo")
    game.fill("Hanabi")
    for name in ("Ana", "Bo"):
        phone.get_by_label("Who played").fill(name)
        press(phone, f"Add “{name}” as a new player")
    together.check()
    phone.get_by_role("radio", name="Lost").check()
    phone.get_by_label("Score, if there is one").fill("17")
    phone.context.set_offline(True)
    press(phone, "Save the play")
    expect(phone.locator("[data-when=unsent]:visible")).to_have_count(1)
    phone.context.set_offline(False)
    expect(phone.locator("#receipts")).to_contain_text("Hanabi: Ana & Bo 17 (Lost)")
    phone.reload()
    game.fill("Hive")
    expect(together).not_to_be_checked()
    game.fill("hanabi")
    expect(together).to_be_checked()

    follow(laptop, "Plays")
    follow(laptop, "Correct or remove")
    expect(laptop.get_by_role("radio", name="Lost")).to_be_checked()
    laptop.get_by_label("Places").check()
    press(laptop, "Save the correction")
    expect(laptop.locator(".play [data-place='1']")).to_contain_text("Ana")
