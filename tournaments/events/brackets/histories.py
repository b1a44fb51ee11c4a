"""A table that a correction takes away keeps its results' history, for when it is drawn again.

Meanwhile the history is held by a table that has the same key and no seats.
"""

from collections.abc import Iterable

from django.db.models import Max

from tournaments.models import Round, Table


def delete_emptied_round(round_: Round) -> None:
    """The stage's first round holds its histories, since that is the last to be discarded."""
    if holder := round_.stage.rounds.exclude(pk=round_.pk).order_by("number").first():
        last = holder.tables.aggregate(last=Max("number"))["last"] or 0
        for number, table in enumerate(round_.tables.exclude(key=""), last + 1):
            kept = holder.tables.create(number=number, key=table.key, revision=table.revision)
            table.results.update(table=kept)
    round_.delete()


def take_over_histories(round_: Round, seated: Iterable[Table]) -> None:
    """Only a table that has never had a result can, since versions are numbered by table."""
    fresh = {table.key: table for table in seated if table.key and not table.revision}
    held = Table.objects.filter(round__stage=round_.stage_id, seats=None, revision__gt=0)
    for old in held.exclude(key="").order_by("-pk"):
        if table := fresh.pop(old.key, None):
            old.results.update(table=table)
            Table.objects.filter(pk=table.pk).update(revision=old.revision)
            old.delete()
