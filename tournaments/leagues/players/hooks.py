"""How the packages above hear of what is about to happen to a player, under the league's lock."""

from tournaments.accounts.actor import Actor
from tournaments.events.hooks import Hook
from tournaments.models import Player

# The second is a duplicate of the first, and is about to be deleted.
merging: Hook[[Player, Player, Actor], None] = Hook()
# They are about to be deleted or anonymised.
leaving: Hook[[Player, Actor], None] = Hook()
# Their own link is about to be revoked or replaced.
link_ending: Hook[[Player, Actor], None] = Hook()
