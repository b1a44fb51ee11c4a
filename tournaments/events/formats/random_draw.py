"""A blind draw each round, which is what a format does unless it says otherwise."""

from django.utils.translation import gettext_lazy as _

from tournaments.events.format import Format, ReadyMade
from tournaments.events.formats.ready_made import alone


class RandomDraw(Format):
    name, title = "random", _("Random: a blind draw each round")
    ready_made = {"random": ReadyMade(_("Random"), _("A blind draw each round."), alone(name))}
