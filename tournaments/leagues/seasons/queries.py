"""A club's seasons, and the parts of one."""

from tournaments.common.text import name_order
from tournaments.models import Club, Division, Season, SeasonGame, SeasonMember


def seasons_of(club: Club) -> list[Season]:
    return list(club.seasons.order_by("-pk"))


def next_season(season: Season) -> Season | None:
    return Season.objects.filter(previous=season).first()


def divisions_of(season: Season) -> list[Division]:
    return list(season.divisions.order_by("order"))


def members_of(season: Season) -> dict[int, SeasonMember]:
    """By player id, for those who have a division, a team or opening totals."""
    return {member.player_id: member for member in season.members.all()}


def game_weights(season: Season) -> list[SeasonGame]:
    return sorted(season.game_weights.select_related("game"), key=lambda w: name_order(w.game.name))
