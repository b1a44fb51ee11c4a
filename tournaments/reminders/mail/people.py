"""What becomes of a member's address when they are merged, anonymised or given another link."""

from tournaments.accounts.actor import Actor
from tournaments.leagues.players import hooks
from tournaments.models import Player, Recipient


@hooks.merging.listen
def _keep_one_address(keep: Player, duplicate: Player, _actor: Actor) -> None:
    """A confirmed one first. It is not sent what the other has been."""
    both = Recipient.objects.filter(player__in=(keep, duplicate))
    if ranked := sorted(both, key=lambda each: (not each.confirmed, each.player_id != keep.pk)):
        staying, *going = ranked
        for other in going:
            other.notices.exclude(key__in=staying.notices.values("key")).update(recipient=staying)
            other.delete()
        both.update(player=keep)


@hooks.leaving.listen
@hooks.link_ending.listen
def _forget_the_address(player: Player, _actor: Actor) -> None:
    """Whoever had a link that is revoked may have given their own address."""
    Recipient.objects.filter(player=player).delete()
