"""Who won, and how much."""

from bot.game.cards import Card, is_natural, total
from bot.game.rules import Pays, Rules
from bot.game.state import Hand, Result


def against_dealer(hand: Hand, blackjack: bool, dealer: tuple[Card, ...]) -> Result:
    """The result of a standing hand once the dealer has finished."""
    if is_natural(dealer):
        return Result.STAND_OFF if blackjack else Result.LOSE
    if blackjack:
        return Result.BLACKJACK
    ours, theirs = total(hand.cards), total(dealer)
    if theirs > 21 or ours > theirs:
        return Result.WIN
    return Result.STAND_OFF if ours == theirs else Result.LOSE


def decided(rules: Rules, hand: Hand, result: Result) -> Hand:
    return Hand(hand.cards, hand.stake, hand.doubled, True, result, _net(rules, hand.stake, result))


def insurance_net(insurance: int, dealer: tuple[Card, ...]) -> int:
    return Pays.TWO_TO_ONE.on(insurance) if is_natural(dealer) else -insurance


def _net(rules: Rules, stake: int, result: Result) -> int:
    match result:
        case Result.LOSE | Result.BUST:
            return -stake
        case Result.WIN | Result.EVEN_MONEY:
            return stake
        case Result.STAND_OFF:
            return 0
        case Result.BLACKJACK:
            return rules.blackjack_pays.on(stake)
        case Result.SURRENDER:
            return -stake // 2
        case Result.FIVE_STAND:
            assert rules.five_stand is not None
            return rules.five_stand.on(stake)
