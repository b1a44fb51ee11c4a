"""A team championship: teams of four, whose players each go to a different table and seat."""

from collections import Counter
from dataclasses import replace
from functools import cached_property, partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.common.checks import check_range
from tournaments.common.translation import list_of
from tournaments.errors import Refused
from tournaments.events.format import Format, ReadyMade
from tournaments.events.hidden_names import team_names
from tournaments.events.names import labels_for, names
from tournaments.events.seating.inputs import history, planned_from
from tournaments.events.stages.queries import players_to_seat
from tournaments.events.stages.seat_names import seat_name
from tournaments.models import Round
from tournaments.seating import Review, Seating, TableSizes
from tournaments.seating.draws import Draw, Search
from tournaments.seating.teams.differences import TEAM_SIZE
from tournaments.seating.teams.planner import plan_teams
from tournaments.seating.teams.review import doubled_seats, mates_together, meetings_range

_MOST_ROUNDS = 12
_PROBLEMS_SHOWN = 12


class TeamChampionship(Format):
    name, title = "team_championship", gettext_lazy("Team championship: teams of four")
    ready_made = {
        "team-championship": ReadyMade(
            gettext_lazy("Team championship"),
            gettext_lazy(
                "Teams of four play four rounds, for 5, 3, 2 and 1 points. Team-mates never meet, "
                "and everyone has each seat once."
            ),
            lambda _size: [{"format": "team_championship", "planned_rounds": TEAM_SIZE}],
            preset="five-three-two-one",
            rank_by=("points", "mean_place", "countback"),
        )
    }
    usual = {
        "planned_rounds": TEAM_SIZE,
        # A table of three is for a team that has lost a player.
        "smallest_table": TEAM_SIZE - 1,
        "largest_table": TEAM_SIZE,
        "preferred_table": None,
        "max_tables": None,
    }
    reports_seats = teams_lead = True

    def check_settings(self) -> None:
        if not self.stage.planned_rounds:
            message = _("Say how many rounds are planned. Four give everyone each seat once.")
            raise Refused(message, code="no_rounds")
        check_range(_("The number of rounds"), self.stage.planned_rounds, 1, _MOST_ROUNDS)
        stage = self.stage
        if stage.largest_table != TEAM_SIZE or stage.smallest_table < 3 or stage.max_tables:
            message = _(
                "A team championship has a table of four for each team. Make the largest table 4 "
                "and the smallest 3, and set no limit on tables."
            )
            raise Refused(message, code="bad_table_sizes")

    @classmethod
    def takes_sides(cls, sides: str) -> bool:
        return not sides

    @classmethod
    def allows_groups(cls) -> bool:
        return False

    @cached_property
    def _team_of(self) -> dict[int, int]:
        """In order of entry, with those who have left."""
        members = self.stage.event.entrants.filter(team__isnull=False).order_by("number")
        return dict(members.values_list("pk", "team_id"))

    def sizes_for(self, sizes: TableSizes, position: int, players: int) -> TableSizes:
        """As many tables as teams, even if that makes several of three."""
        teams = {self._team_of.get(each) for each in players_to_seat(self.stage, position)}
        if not 0 < players < TEAM_SIZE * len(teams):
            return sizes
        return replace(sizes, preferred=sizes.smallest, max_tables=len(teams))

    def check_draw(self, round_: Round, draw: Draw) -> set[int]:
        if draw.sizes.largest != TEAM_SIZE:
            message = _("A team championship is played at tables of four.")
            raise Refused(message, code="bad_table_sizes")
        if problems := self._team_problems(draw):
            message = _("The teams are not ready. Mend these under Players, and draw again.")
            raise Refused(message, code="bad_teams", details=problems[:_PROBLEMS_SHOWN])
        return super().check_draw(round_, draw)

    def _team_problems(self, draw: Draw) -> list[str]:
        """Once play has begun, a team that loses a player goes on without them."""
        event, problems = self.stage.event_id, []
        if alone := [player for player in draw.players if player not in self._team_of]:
            message = _("These players have no team: %(players)s. Give each one, or sit them out.")
            listed = list_of(labels_for(event, alone[:_PROBLEMS_SHOWN]))
            problems.append(message % {"players": listed})
        sizes = Counter(self._team_of[p] for p in draw.players if p in self._team_of)
        if len(sizes) == 1:
            problems.append(_("Only one team is checked in. Check in another."))
        too_many = _("%(team)s has %(count)s checked in. Sit out all but four, or split the team.")
        too_few = _("%(team)s has %(count)s checked in. Make it up to four, or sit the team out.")
        called = team_names(event)
        for team, count in sizes.items():
            if count > TEAM_SIZE or (count < TEAM_SIZE and not draw.history):
                message = too_many if count > TEAM_SIZE else too_few
                problems.append(message % {"team": called[team], "count": count})
        return problems

    def plan(self, round_: Round, draw: Draw) -> Search:
        opening = self.stage.rounds.order_by("number").values_list("seed", flat=True).first()
        return partial(plan_teams, draw, self._team_of, opening or 0)

    def fixes_seats(self) -> bool:
        return True

    def review(self, review: Review) -> Review:
        """Team-mates who meet are among its own compromises."""
        team_of = self._team_of
        others = [x for x in review.together if team_of.get(x[0], 0) != team_of.get(x[1])]
        return replace(review, together=others)

    def own_compromises(self, round_: Round, seating: Seating) -> list[str]:
        team_of, known = self._team_of, names(round_.event_id)
        called = team_names(round_.event_id)
        together = _("%(first)s and %(second)s are team-mates, but share table %(table)s.")
        doubled = _("%(team)s has more than one player in seat %(seat)s.")
        lines = [
            together % {"first": known[a].label, "second": known[b].label, "table": table}
            for a, b, table in mates_together(seating, team_of)
        ]
        lines += [
            doubled % {"team": called[team], "seat": seat_name(self.stage, seat) or seat}
            for team, seat in doubled_seats(seating, team_of)
        ]
        later = planned_from(round_)[0][1:]
        fewest, most = meetings_range([*history(round_), seating, *later], team_of)
        if most > fewest + 1 and round_.position + len(later) >= (self.stage.planned_rounds or 0):
            message = _("Over the whole stage, teams meet unevenly: %(fewest)s to %(most)s times.")
            lines.append(message % {"fewest": fewest, "most": most})
        return lines
