"""Repeatable seatings, tosses, deals and bots in a test's real processes.

Roundhouse has no setting for this, so that no installation can be made guessable by accident.
Links, codes, tokens and keys come from other functions of `secrets`, and stay random even here.
Run as a module, this is `manage.py` with its draws seeded.
"""

import os
import random
import secrets
import sys
import traceback
from functools import cache
from itertools import islice
from pathlib import Path

from config import cli

SEEDED_MANAGE = (sys.executable, "-m", "tests.support.draws")
_NOTE = "TEST_DRAWS_NOTE"


def name_the_draws(note, test):
    """Processes started from now on, and those that are still running, draw as this test."""
    note.with_suffix(".new").write_text(f"{os.environ.get('FUZZ_SEED', '0')} {test}")
    note.with_suffix(".new").replace(note)
    os.environ[_NOTE] = str(note)


def seed_draws():
    """Before Django is set up, since a model keeps the function that gives a field's default."""
    stream = cache(random.Random)

    def callers_stream():
        """One for each place that draws, or a bot's move or a refresh would change a seating."""
        callers = (
            frame.f_code.co_qualname
            for frame, _line in traceback.walk_stack(sys._getframe(2))
            if not frame.f_globals.get("__name__", "").startswith("django.db.")
        )
        return stream(" ".join([Path(os.environ[_NOTE]).read_text(), *islice(callers, 2)]))

    secrets.randbits = lambda bits: callers_stream().getrandbits(bits)
    secrets.randbelow = lambda limit: callers_stream().randrange(limit)
    random.randint = lambda least, most: callers_stream().randint(least, most)


if __name__ == "__main__":
    seed_draws()
    cli.main()
