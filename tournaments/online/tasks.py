"""The task of the bots' queue. It may run twice, late or out of order."""

from celery import shared_task

from tournaments.online import bots


@shared_task(name=bots.THINK_FOR_BOT)
def think_for_bot(match_id: int, action_count: int) -> None:
    bots.think_and_move(match_id, action_count)
