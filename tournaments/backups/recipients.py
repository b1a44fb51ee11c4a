"""Who is sent reminders, and what they have been sent, which a restore must not take back."""

from dataclasses import dataclass, field

from tournaments.models import Club, Notice, NoticeState, Recipient


@dataclass
class Recipients:
    """The newest that is known of each club's, by its id and slug."""

    _by_club: dict[tuple[int, str], list[Recipient]] = field(default_factory=dict)

    def learn(self) -> None:
        """From the current database, which must be older than those learnt from so far."""
        for club in Club.objects.all():
            self._by_club.setdefault((club.pk, club.slug), list(club.recipients.all()))

    def impose(self) -> None:
        """On the backup's. A member who has asked since must ask again, as their id may differ."""
        for club in Club.objects.all():
            if (newer := self._by_club.get((club.pk, club.slug))) is None:
                continue
            members = [each.link for each in newer if each.player_id]
            club.recipients.exclude(link__in=members).delete()
            for chat in (each for each in newer if each.player_id is None):
                chat.pk = None
                chat.save()


def send_nothing_again() -> None:
    """On the backup's data. Whatever was waiting then, or was news, may have been sent since."""
    Notice.objects.filter(state=NoticeState.WAITING).update(state=NoticeState.SKIPPED)
    Recipient.objects.update(restored=True)
