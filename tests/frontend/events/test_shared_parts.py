"""The public page's heavy parts are drawn once for each version, and never for the wrong reader."""

from django.test import Client


def test_a_shared_part_follows_the_version_the_language_and_the_role(in_play):
    in_play.set(public=True)
    path = f"/events/{in_play.event.slug}/"
    assert "77.25" not in Client().get(path).text
    in_play.record(1, [77.25, 3, 2, 1])
    english = Client().get(path).text
    assert "77.25" in english
    assert ">Rank<" in english
    assert ">Rank<" not in Client().get(path, headers={"Accept-Language": "zh-TW"}).text
    in_play.set(standings_hidden=True)
    assert "77.25" in in_play.browser().get(path).text
    assert "77.25" not in Client().get(path).text


def test_the_second_reader_is_spared_the_tables(in_play, django_assert_max_num_queries):
    in_play.set(public=True)
    readings = []
    for _ in range(2):
        with django_assert_max_num_queries(100) as queries:
            assert "table-2" in Client().get(f"/events/{in_play.event.slug}/").text
        readings.append(sum('FROM "tournaments_seat"' in query["sql"] for query in queries))
    assert readings == [1, 0]
