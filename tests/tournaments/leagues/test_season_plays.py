"""From one season to the next: the closing day's plays, and who goes up and down."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat, log_play
from tournaments.leagues.season_plays import is_out_of_season
from tournaments.leagues.seasons import closing, parts
from tournaments.leagues.settings import update_league

DAY = timedelta(days=1)


@pytest.mark.parametrize("has_last_day", [False, True])
@pytest.mark.parametrize("starts_today", [False, True])
def test_each_play_of_the_closing_day_is_in_one_season(sample, has_last_day, starts_today):
    today = timezone.now().date()
    spring = sample.season(ends_on=today if has_last_day else None)
    assert not is_out_of_season(sample.add("Hive", today, Ana=2, Bo=1))
    closing.close_season(spring, sample.owner)
    between = sample.add("Hive", today, Chidi=2, Dara=1)
    assert is_out_of_season(between)
    settings = {"name": "Summer", "starts_on": today if starts_today else None}
    summer = closing.start_next_season(spring, sample.owner, settings)
    assert (list(sample.totals(summer)), is_out_of_season(between)) == (["Chidi", "Dara"], False)
    # West of Greenwich, the same evening has yesterday's date.
    sample.add("Hive", today - DAY, Emil=2, Farah=1)
    assert list(sample.totals(spring)) == ["Ana", "Bo"]
    assert sample.totals(summer, "games") == dict.fromkeys(["Chidi", "Dara", "Emil", "Farah"], 1)

    closing.reopen_season(spring, sample.owner)
    assert (len(sample.totals(spring)), sample.totals(summer)) == (6, {})
    closing.close_season(spring, sample.owner)
    assert (len(sample.totals(spring)), sample.totals(summer)) == (6, {})


def test_east_of_greenwich_a_play_of_the_closing_morning_counts_once(sample):
    tomorrow = timezone.now().date() + DAY
    spring = sample.season()
    sample.add("Hive", tomorrow, Ana=2, Bo=1)
    closing.close_season(spring, sample.owner)
    summer = closing.start_next_season(spring, sample.owner, {"name": "Summer"})
    sample.add("Hive", tomorrow, Chidi=2, Dara=1)
    assert list(sample.totals(spring)) == ["Ana", "Bo"]
    assert list(sample.totals(summer)) == ["Chidi", "Dara"]


def test_whoever_logs_a_play_that_no_season_counts_is_told(sample):
    def remark(day):
        seats = {"player": ["name:Ana", "name:Bo"], "score": [2, 1]}
        fields = {"game": "Hive", "played_on": day, **seats}
        return sample.member_browser().post(f"{sample.home}do/log-play/", fields).json().get("note")

    today = timezone.now().date()
    assert remark(today - 9 * DAY) is None
    sample.season(starts_on=today)
    assert (remark(today), remark(today - DAY)) == (
        None,
        "No open season counts a play on this day.",
    )


@pytest.mark.parametrize(
    ("sizes", "moves"),
    [
        ((2, 6), ".v|^....."),
        ((3, 5), ".vv|^^..."),
        ((1, 3), "v|^.."),
        ((7, 1), "......v|^"),
        ((2, 2, 4), ".v|^v|^..."),
        ((4, 2, 2), "..vv|^^|.."),
    ],
)
def test_as_many_go_down_as_come_up(sample, sizes, moves):
    season = sample.season(movers=2)
    parts.set_divisions(season, sample.owner, list("ABC")[: len(sizes)])
    divisions = season.divisions.order_by("order")
    seats = [each.pk for each, size in zip(divisions, sizes, strict=True) for _ in range(size)]
    members = {
        pk: {"division": division, "opening_points": 100 - pk % 100}
        for pk, division in zip(sample.ids.values(), seats, strict=False)
    }
    parts.set_members(season, sample.owner, members)
    marks = {"up": "^", "down": "v", "": "."}
    sections = sample.table(season).sections
    assert "|".join("".join(marks[row.move] for row in each.rows) for each in sections) == moves
    closing.close_season(season, sample.owner)
    following = sample.table(closing.start_next_season(season, sample.owner, {"name": "Next"}))
    assert tuple(len(each.rows) for each in following.sections) == sizes


@pytest.mark.parametrize("days_ago", [0, 9])
def test_a_play_approved_after_the_close_is_handed_on_or_reported(sample, days_ago):
    update_league(*sample.as_owner, {"needs_approval": True})
    spring, day = sample.season(), timezone.now().date() - days_ago * DAY
    seats = [EnteredSeat("Ana", winner=True), EnteredSeat("Bo")]
    first, second = (
        log_play(sample.club, sample.member, EnteredPlay(game, day, seats)) for game in "AB"
    )
    closing.close_season(spring, sample.owner, ["loose_ends"])
    summer = closing.start_next_season(spring, sample.owner, {"name": "Summer"})
    desk, is_missed = sample.browser(), days_ago > 0
    page = desk.post(f"{sample.home}do/approve-play/", {"play": first.pk}, follow=True)
    reply = desk.post(f"/api/v1{sample.home}plays/{second.pk}/approve/").json()
    assert ("too late for Spring" in page.text) == is_missed
    assert reply.get("too_late_for") == ([spring.slug] if is_missed else None)
    assert spring.log.filter(action="play_too_late").count() == 2 * is_missed
    both = {"Ana": 2, "Bo": 2}
    assert (sample.totals(spring), sample.totals(summer, "games")) == (
        {},
        {} if is_missed else both,
    )
    closing.reopen_season(spring, sample.owner)
    assert (sample.totals(spring, "games"), sample.totals(summer)) == (both, {})
