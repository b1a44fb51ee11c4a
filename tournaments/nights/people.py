"""What becomes of chairs and choices when a player is merged, anonymised or deleted."""

from tournaments.accounts.actor import Actor
from tournaments.accounts.club_time import club_zone
from tournaments.leagues.players import hooks
from tournaments.models import ChairKind, Player
from tournaments.nights import chairs
from tournaments.nights.change import NightChange, inside_change
from tournaments.nights.times import evening_of


@hooks.merging.listen
def _merge(keep: Player, duplicate: Player, actor: Actor) -> None:
    """Where the two clash, a chair beats a waiting place, and otherwise the kept one's stays."""
    current = inside_change(keep.club, actor)
    for chair in duplicate.chairs.select_related("table__night").order_by("pk"):
        table, clashes = chair.table, list(chair.table.chairs.filter(player=keep))
        if not table.started_at:
            others = chairs.rivals(table, keep.pk)
            clashes += [o for o in others if ChairKind.WAITING not in (o.kind, chair.kind)]
        if clashes and clashes[0].kind == ChairKind.WAITING:
            clashes.pop(0).delete()
        if not clashes:
            duplicate.chairs.filter(pk=chair.pk).update(player=keep)
        if table.chairs.filter(player=keep).exclude(kind=ChairKind.WAITING).exists():
            duplicate.hosted_tables.filter(pk=table.pk).update(host=keep)
    duplicate.wishes.exclude(night__in=keep.wishes.values("night")).update(player=keep)
    duplicate.standing_tables.update(host=keep)
    duplicate.offered_tables.update(offered_by=keep)
    duplicate.guest_chairs.update(brought_by=keep)
    _give_up_chairs(current, duplicate)
    duplicate.night_changes.update(by=keep)
    duplicate.night_entries.update(player=keep)


@hooks.leaving.listen
def _leave(player: Player, actor: Actor) -> None:
    player.wishes.all().delete()
    player.standing_tables.update(host=None)
    _give_up_chairs(inside_change(player.club, actor), player)


def _give_up_chairs(current: NightChange, player: Player) -> None:
    today = evening_of(club_zone(player.club))
    to_come = player.chairs.filter(table__started_at=None, table__night__day__gte=today)
    to_come.filter(kind=ChairKind.WAITING).delete()
    for chair in to_come.select_related("table__night").order_by("pk"):
        chairs.vacate(current, chair)
