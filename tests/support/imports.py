"""A file taken through the import's pages, with the test standing in for the worker."""

import re
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile

from tournaments.exchange.plays import adding
from tournaments.exchange.worker import run_import
from tournaments.leagues.names import Audience, labels
from tournaments.leagues.plays.queries import plays_data
from tournaments.leagues.plays.recording import EnteredPlay, EnteredSeat
from tournaments.models import FileImport


class Upload:
    def __init__(self, evening, content, name="plays.csv", page="import-plays", actor=None):
        self.client = evening.browser(actor)
        data = content if isinstance(content, bytes) else content.replace("|", "\n").encode()
        file = SimpleUploadedFile(name, data)
        self.url = self.client.post(f"/clubs/{evening.club.slug}/{page}/", {"file": file}).url

    @property
    def pk(self):
        return int(self.url.split("/")[-2])

    @property
    def job(self):
        return FileImport.objects.get(pk=self.pk)

    @property
    def page(self):
        return self.client.get(self.url)

    @property
    def text(self):
        return self.page.content.decode()

    @property
    def counts(self):
        """New plays, those imported before, skipped, and new players: as the page shows them."""
        found = dict(re.findall(r'id="count-(\w+)">(?:<a [^>]+>)?(\d+)', self.text))
        return tuple(int(found.get(name, 0)) for name in ("new", "known", "skipped", "players"))

    @property
    def sorted(self):
        """How many of its plays the preview has as new, known and changed."""
        plan = self.page.context["plan"]
        return len(plan.plays), plan.known, len(plan.changes)

    def answer(self, *answers):
        """For each changed play in turn."""
        fields = [change["field"] for change in self.page.context["changes"]]
        return self.choose(**dict(zip(fields, answers, strict=True)))

    def correct(self):
        return self.choose(other_changes="correct").run()

    def choose(self, **fields):
        reply = self.client.post(self.url, fields)
        assert reply.status_code == 302, reply.context["refusal"]
        return self

    def follow(self, **fields):
        self.url = self.client.post(self.url, fields).url
        return self

    def match(self, name, label):
        """Picks the option with this label beside a person's name."""
        context = self.page.context
        for row in (*context["unclear_people"], *context["clear_people"]):
            if row["match"].person.name == name:
                value = next(value for value, text, _on in row["options"] if text == label)
                return self.choose(**{f"person-{row['match'].key}": value})
        raise AssertionError(f"{name} is not listed")

    def run(self, **fields):
        self.choose(**fields, start="1")
        run_import(self.pk)
        assert (self.job.state, self.job.problem) == ("done", "")
        return self


def plays_of(club):
    """Those that count, each as "17 Go Ana:10 Bo:7": its day of the month, game and ranking."""
    ids = club.plays.filter(table__results__status="accepted").order_by("pk")
    plays = plays_data(
        ids.values_list("pk", flat=True), labels(club.pk, Audience.STAFF), private=True
    )
    return [
        " ".join(
            [
                str(play.played_on.day if play.played_on else "-"),
                play.game,
                *(s.label if s.score is None else f"{s.label}:{s.score}" for s in play.seats),
                *filter(None, [play.outcome]),
            ]
        )
        for play in plays
    ]


def by_hand(day=17, game="Go", places=False, **figures):
    """A play of March 2026, with a score or else a place for each name."""
    seats = [
        EnteredSeat(name, place=figure) if places else EnteredSeat(name, Decimal(figure))
        for name, figure in figures.items()
    ]
    return EnteredPlay(game, day and date(2026, 3, day), seats)


@contextmanager
def failing_after_one_play(monkeypatch, error):
    add_plays = adding.add_plays

    def add_or_fail(club, *arguments, **options):
        if club.plays.exists():
            raise error
        return add_plays(club, *arguments, **options)

    with monkeypatch.context() as failing:
        failing.setattr(adding, "PLAYS_AT_ONCE", 1)
        failing.setattr(adding, "add_plays", add_or_fail)
        yield
