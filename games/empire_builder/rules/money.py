"""Payouts, debts and tax."""

from typing import Final

from games.empire_builder.refusals import Rule
from games.empire_builder.state import Debt, Player, WorkingState

LOAN_LIMIT: Final = 20
OWED_PER_BORROWED: Final = 2
TAX_BANDS: Final = ((200, 25), (150, 20), (100, 15), (50, 10))
"""The tax on a worth above each figure."""


def credit_left(player: Player) -> int:
    return (LOAN_LIMIT * OWED_PER_BORROWED - player.bank_debt) // OWED_PER_BORROWED


def borrow(work: WorkingState, amount: int) -> None:
    game = work.game
    if not game.options.loans:
        raise Rule.LOANS_OFF.refusal()
    if amount > credit_left(game.player):
        raise Rule.LOAN_LIMIT.refusal(limit=LOAN_LIMIT)
    game.player.cash += amount
    game.player.bank_debt += amount * OWED_PER_BORROWED
    work.report("borrowed", seat=game.turn.seat, amount=amount)


def pay_out(work: WorkingState, payout: int) -> None:
    """Repay rivals, oldest debt first, then the bank. The player keeps the rest."""
    game = work.game
    player, turn = game.player, game.turn
    unpaid = []
    for debt in player.rent_debts:
        paid = min(payout, debt.amount)
        payout -= paid
        game.players[debt.creditor].cash += paid
        if paid:
            work.report("repaid", seat=turn.seat, to=debt.creditor, amount=paid)
        if paid < debt.amount:
            unpaid.append(Debt(debt.creditor, debt.amount - paid))
    player.rent_debts = tuple(unpaid)
    if paid := min(payout, player.bank_debt):
        work.report("repaid", seat=turn.seat, to=None, amount=paid)
    player.bank_debt -= paid
    player.cash += payout - paid
    # Rent that is now settled opens that rival's track like any other rent.
    creditors = {debt.creditor for debt in unpaid}
    turn.rented += tuple(rival for rival in turn.escaping if rival not in creditors)
    turn.escaping = tuple(rival for rival in turn.escaping if rival in creditors)


def levy_tax(work: WorkingState) -> None:
    for seat, player in enumerate(work.game.players):
        if tax := next((tax for above, tax in TAX_BANDS if player.worth > above), 0):
            player.cash -= tax
            work.report("taxed", seat=seat, amount=tax)
