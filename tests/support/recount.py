"""Holding what is kept up with changes to what a full count gives."""

from tournaments.events.format import format_of
from tournaments.events.pictures.current import draw
from tournaments.events.pictures.played import Played, Sight
from tournaments.events.stages.queries import stages_of
from tournaments.events.standings import current
from tournaments.events.standings.visibility import last_rank_shown
from tournaments.live.frames import read_frames
from tournaments.models import Event


def listed(standings):
    return [*standings.rows], [*standings.team_rows]


def recounted(event):
    """The event's placing, from nothing that is kept."""
    stages = stages_of(event)
    return current.across_stages([current.compute(each) for each in stages if each.started], stages)


class Follower:
    """It follows an event's frames from version to version, as a web process does."""

    def __init__(self, event):
        self.pk, self.frames = event.pk, None

    def check(self):
        event = Event.objects.get(pk=self.pk)
        self.frames = read_frames(self.pk, self.frames)
        kept, whole = current.current_standings(event), recounted(event)
        for ours, theirs in zip((kept, *kept.parts), (whole, *whole.parts), strict=True):
            assert listed(ours) == listed(theirs)
        for position, row in enumerate(whole.rows):
            pk = row["player_id"]
            assert (kept.rows.position(pk), kept.rows.rank_of(pk)) == (position, row["rank"])
        assert self.frames.bodies == read_frames(self.pk).bodies
        if format_of(stage := whole.stage).picture():
            afresh = draw(stage, Played.read(stage), Sight(last_rank_shown(event), drafts=False))
            assert self.frames.bodies["picture"] == (afresh or {"kind": None})
