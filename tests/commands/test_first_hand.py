from tests.support.club import answer
from tests.support.messages import text_of


async def test_a_lone_player_bets_hits_wins_and_cashes_in(club, rig):
    rig.stack("9 K 2 10 7")
    await club.slash(club.ann, "bet")
    assert "▶️ **Ann** · hard 11" in club.text()
    assert club.buttons() == ["Hit", "Stand", "Double", "Hint", "Join"]

    await club.press(club.ann, "Hit")
    assert "Win +10" in club.text()
    assert club.bankroll(club.ann) == 1010

    assert "#1" in text_of(answer(await club.press(club.ann, "Cash in")))
    assert "🥇 **Ann** · +10" in await club.said(club.bob, "leaderboard")
