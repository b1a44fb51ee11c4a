"""Formats in which partners change, at tables of four."""

from tests.machine.tournament import seated


def partners_in(round_):
    return {frozenset(seated(table)[side::2]) for table in round_["tables"] for side in (0, 1)}


class WithChangingPartners:
    """Mixed into a tournament."""

    def __init__(self, evening, names, dice, ready_made):
        super().__init__(evening, names, dice, ready_made)
        self.enter([names.new() for _ in range(3)])
        self.api.must("PATCH", "stages/1/", planned_rounds=2)
        self.look()

    def draw(self, dice):
        last = (self.rounds_of(self.stage["order"]) or [None])[-1]
        told = (
            last
            and last["state"] != "draft"
            and self.api.get(f"rounds/{last['number']}/next-tables/")
        )
        if not super().draw(dice):
            return False
        self.look()
        drawn = self.rounds[max(self.rounds)]
        assert all([seat["side"] for seat in at["seats"]] == [1, 2, 1, 2] for at in drawn["tables"])
        if last and self.stage["format"] == "progressive":
            assert not partners_in(last) & partners_in(drawn), "Partners part"
        table_of = {who: at["number"] for at in drawn["tables"] for who in seated(at)}
        for move in told or ():
            assert table_of.get(move["player_id"]) == move["table"], "Phones were told the truth"
            if move["partner_id"]:
                assert {move["player_id"], move["partner_id"]} in partners_in(drawn)
        return True
