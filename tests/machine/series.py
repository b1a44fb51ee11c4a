"""Every table plays a series. To the model its result is the games won, of which most is best."""

from collections import Counter

from tests.machine import model
from tests.machine.tournament import seated


class WithSeries:
    """Mixed into a tournament of any format."""

    def __init__(self, evening, names, dice, ready_made):
        # For each table that is under way, who won each game, or None for a draw.
        self.under_way = {}
        super().__init__(evening, names, dice, ready_made)
        for order in self.stages:
            self.api.must("PATCH", f"stages/{order}/", games_to_win=2)
        self.api.must("PATCH", "stages/1/", closing_games_to_win=[3])
        self.look()
        self.actions += [self.play_a_game] * 4

    def is_won_low(self, table):
        return False

    def record(self, dice, number, table):
        """The whole of it, as games or as totals."""
        players, winners = seated(table), []
        while max(Counter(winners).values(), default=0) < table["games_to_win"]:
            winners.append(dice.choice(players))
        result = {who: winners.count(who) for who in players}
        seats = self.games(players, winners)
        if dice.random() < 0.5:
            seats = [{"player": who, "score": won} for who, won in result.items()]
        if dice.random() < 0.15:
            result[seats[0]["player"]], seats[0]["forfeit"] = model.FORFEIT, True
        self.put(number, table, seats)
        self.results[number, table["number"]] = result

    def play_a_game(self, dice):
        """One more at a table that is under way, or the first again at any other."""
        if not (tables := [each for each in self.tables() if len(each[1]["seats"]) > 1]):
            return
        number, table = dice.choice(tables[-3:])
        at, players = (number, table["number"]), seated(table)
        earlier = self.under_way[at] if table["status"] == "playing" else []
        winners = self.under_way[at] = [*earlier, dice.choice([*players, None])]
        reply = self.put(number, table, self.games(players, winners))
        self.results.pop(at, None)
        if winners[-1] and winners.count(winners[-1]) == reply["games_to_win"]:
            self.results[at] = {who: winners.count(who) for who in players}

    def games(self, players, winners):
        return [
            {
                "player": who,
                "games": [{"outcome": {who: "won", None: "drawn"}.get(x)} for x in winners],
            }
            for who in players
        ]

    def put(self, number, table, seats):
        path = f"rounds/{number}/tables/{table['number']}/result/"
        return self.api.must("PUT", path, seats=seats, revision=table["revision"])

    def check_unfinished(self, number, table):
        if table["status"] != "playing":
            super().check_unfinished(number, table)
            return
        winners = self.under_way[number, table["number"]]
        for seat in table["seats"]:
            assert (seat["score"], seat["place"]) == (str(winners.count(seat["player_id"])), None)
