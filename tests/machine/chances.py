"""What the pages claim of who is through or out, held to what then happens."""

from tournaments.events.chances.answers import work_out
from tournaments.events.cuts.qualifiers import cut_from
from tournaments.events.journal import read_mark, touched_between
from tournaments.events.stages.rules import current_stage


class Claims:
    def __init__(self):
        self._before = None

    def check(self, event):
        """While only new results come in, no claim is taken back, and the cut bears them out."""
        before, now = self._before, work_out(event.pk, "pages")
        self._before = now
        since = before and touched_between(event.pk, before.mark, read_mark(event.pk))
        if not (before and now.entries and before.still_holds(since)):
            return
        cut = now.is_decided and now.aim == "cut" and cut_from(current_stage(event))
        for player, entry in before.entries.items():
            if (claim := entry.chance.status) != "open":
                assert now.entries[player].chance.status == claim, entry
                if cut and not cut.ties:
                    assert (player in cut.through) == (claim == "through"), entry
