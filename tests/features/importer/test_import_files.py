"""`/casino import` with files in the shapes that other bots keep, and the admin's choices."""

import json

import pytest

from tests.support.club import answer
from tests.support.messages import buttons_of, count_components, text_of
from tests.support.steps import line, says, told

pytestmark = pytest.mark.usefixtures("kept_workers")

STRANGER, ELSEWHERE = 412345678901234567, 800000000000000456

# In a file, ANN and BOB stand for two members' ids, and HERE and THERE for two servers'.
FILES = {
    "in Spanish": ({"ANN": {"dinero": 940, "bolsa": {}}, "BOB": {"dinero": 25}}, "“dinero”"),
    "in Turkish": ({"ANN": {"bakiye": 940, "son_giris": None}, "BOB": {"bakiye": 25}}, "“bakiye”"),
    "coins and banco": (
        {"HERE": {"ANN": {"coins": 40, "banco": 900, "turno": 0}, "BOB": {"coins": 25}}},
        "sum of “coins” and “banco”",
    ),
    "a pot beside accounts": (
        {
            "ANN": {"carteira": 40.0, "banco": 900.0, "placar": {"maos": 3}},
            "fundo": 12.3456,
            "taxas": {"mesa": 1.5},
            "BOB": {"carteira": 25, "banco": 0},
        },
        "accounts: “fundo” and “taxas”",
    ),
    "a house account": ({"1": {"coins": 9}, "ANN": {"coins": 940}, "BOB": {"coins": 25}}, "“1”"),
    "the server's own pot": ({"HERE": 9, "ANN": 940, "BOB": 25}, "accounts: “HERE”"),
    "a streak key": ({"ANN": 940, "BOB": 25, "streak_ANN": 2}, "accounts: “streak_ANN”"),
    "a listed house": (
        [{"user": "house", "cash": 9}, {"user": "ANN", "cash": 940}, {"user": "BOB", "cash": 25}],
        "accounts: “house”",
    ),
    "a house row": ("id,balance\nhouse,9\nANN,940\nBOB,25", "accounts: “house”"),
    "no balance yet": (
        {"ANN": {"money": 940}, "BOB": {"money": 25}, STRANGER: {"seenAt": 1}},
        f"no balance: {STRANGER}",
    ),
    "an empty cell": (f"id,balance\nANN,940\nBOB,25\n{STRANGER},", f"no balance: {STRANGER}"),
    "a name that starts with a digit": ("ANN,940,7up Ada\nBOB,25,Ben", "2 balances"),
    "a name that starts with a number": ("ANN,940,100 Thieves\nBOB,25,Ben", "2 balances"),
    "a list of servers": (
        [
            {"guildId": "THERE", "playerBalance": [{"playerId": "ANN", "walletMoney": "7"}]},
            {
                "guildId": "HERE",
                "playerBalance": [
                    {"playerId": "ANN", "walletMoney": "40", "bankMoney": "900"},
                    {"playerId": "BOB", "walletMoney": "25", "bankMoney": "0"},
                ],
                "currency": {"name": "Pebbles"},
            },
        ],
        "Other servers'",
    ),
    "servers by plain id": (
        {
            "servers": [
                {"id": "THERE", "users": {"ANN": 7}},
                {"id": "HERE", "users": {"ANN": 940, "BOB": 25}},
            ]
        },
        "Other servers'",
    ),
    "joined ids": (
        {"ANNHERE": {"money": 940}, "BOBHERE": {"money": 25}, "ANNTHERE": {"money": 7}},
        "Other servers'",
    ),
    "ids joined by a dash": ({"HERE-ANN": 940, "HERE-BOB": 25, "THERE-BOB": 7}, "Other servers'"),
    "a key for each field": (
        {"money_HERE_ANN": 40, "bank_HERE_ANN": 900, "money_HERE_BOB": 25, "money_THERE_BOB": 7},
        "sum of “money” and “bank”",
    ),
    "a bank key beside purses": ({"ANN": 40, "BOB": 25, "bank_ANN": 900}, "and “bank”"),
    "rows of two servers": (
        "guild_id,user_id,coins\nHERE,ANN,940\nTHERE,ANN,7\nHERE,BOB,25",
        "Other servers'",
    ),
    "money one level down": (
        {"ANN": {"eco": {"cash": 40, "bank": 900}}, "BOB": {"eco": {"cash": 25}}},
        "sum of",
    ),
    "a bank's name": ({"ANN": {"saldo": 940, "banco": "Itaú"}, "BOB": {"saldo": 25}}, "alone"),
    "a list in Spanish": (
        {"usuarios": [{"usuario": "ANN", "monedas": 940}, {"usuario": "BOB", "monedas": 25}]},
        "2 balances",
    ),
}
PURSE_AND_BANK = [
    ("cartera", "banco"),
    ("dinheiro_na_carteira", "saldoBanco"),
    ("Porte-monnaie", "Banque"),
    ("Geldbörse", "Bankguthaben"),
    ("CÜZDAN", "banka_bakiyesi"),
    ("Кошелёк", "банк"),
    ("所持金", "銀行"),
    ("钱包", "银行存款"),
]


def filled(club, text):
    ids = {"ANN": club.ann.id, "BOB": club.bob.id, "THERE": ELSEWHERE, "HERE": club.guild.id}
    for name, number in ids.items():
        text = text.replace(name, str(number))
    return text


async def send(club, content, **options):
    text = content if isinstance(content, str) else json.dumps(content)
    file = "balances", filled(club, text).encode()
    return answer(await club.slash(club.admin, "casino import", file=file, **options))


async def press(club, message, *labels):
    for label in labels:
        message = answer(await club.press(club.admin, label, message))
    return message


def words(message):
    return text_of(message).replace("\\", "").replace("\u200b", "")


def bankrolls(club):
    return {int(each["user"]): float(each["bankroll"]) for each in club.export()["players"]}


async def imported(club, preview):
    await press(club, preview, "Import")
    return bankrolls(club)


@pytest.fixture(autouse=True)
def uneven_ids(club):
    """SimCord's own ids are so round that they look as if a float had spoiled them."""
    for _ in range(1234):
        club.env.backend.snowflake()
    club.ann, club.bob = club.member("Dee"), club.member("Eve")


@pytest.mark.parametrize(("content", "note"), FILES.values(), ids=FILES)
async def test_each_shape_gives_its_balances_and_says_what_it_left_out(club, content, note):
    preview = await send(club, content)
    assert filled(club, note) in words(preview)
    assert await imported(club, preview) == {club.ann.id: 940, club.bob.id: 25}


async def test_purse_and_bank_are_known_in_every_language(club):
    for purse, bank in PURSE_AND_BANK:
        for content in ({"ANN": {purse: 40, bank: 900, "xp": 1}}, f"id;{purse};{bank}\nANN;40;900"):
            assert line(words(await send(club, content)), "Dee", "940"), content


async def test_long_fractions_are_rounded_down_and_the_preview_says_so(club):
    accounts = {
        "ANN": {"cash": 40.10000000000001, "gold": 2.5, "deposit": 900.129456789012},
        "BOB": {"cash": 24.999999999999996, "gold": 0.0, "deposit": 0.0},
    }
    preview = await send(club, {"version": 1, "guilds": {"HERE": {"users": accounts}}})
    assert line(words(preview), "Rounded down", "to 940.22", "to 25")
    assert await imported(club, preview) == {club.ann.id: 940.22, club.bob.id: 25}


async def test_a_debt_becomes_0_and_is_named(club):
    preview = await send(club, {"ANN": -30, "BOB": 940, "streak_ANN": 2})
    assert line(words(preview), "debt", str(club.ann.id), "-30")
    assert await imported(club, preview) == {club.ann.id: 0, club.bob.id: 940}


async def test_divide_by_is_advised_and_scales_the_balances(club):
    content = {"ANN": 25_000_000, "BOB": 1_234}
    assert "`divide_by:1000`" in text_of(await send(club, content))
    preview = await send(club, content, divide_by=1000)
    assert says(words(preview), "divided by 1,000", "1.234 to 1.23")
    assert "divide_by" not in text_of(preview)
    assert await imported(club, preview) == {club.ann.id: 25_000, club.bob.id: 1.23}
    assert line(words(await send(club, {"ANN": 2 * 10**15}, divide_by=10**12)), "Dee", "2,000")


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        (
            {"ANN": {"shells": 40, "hoard": 900, "xp": 3}, "BOB": {"shells": 25}},
            ["shells", "hoard"],
        ),
        ({"shells": {"ANN": 40, "BOB": 25}, "hoard": {"ANN": 900}}, ["hoard", "shells"]),
        ([{"who": "ANN", "shells": 940}, {"who": "BOB", "shells": 25}], ["shells"]),
        ("id,coins,credits\nANN,940,1\nBOB,25,2", ["credits", "coins", "✓ credits"]),
        ("Our players\nwho,shells\nANN,940\nBOB,25", ["shells"]),
        ("ANN,40,900\nBOB,25,0", ["column 2", "column 3"]),
        ("ANN,940,1337\nBOB,25,Ben", ["column 2"]),
        (f"by,to,coins\n{STRANGER},ANN,940\n{STRANGER},BOB,25", ["to"]),
        ("id;cash;bank\nANN;-60;1,000\nBOB;25;0", ["1000"]),
    ],
)
async def test_the_admin_chooses_where_the_file_is_ambiguous(club, content, labels):
    asked = await send(club, content)
    assert says(words(asked), "Choose how") and "Import" not in buttons_of(asked)
    preview = await press(club, asked, *labels)
    assert await imported(club, preview) == {club.ann.id: 940, club.bob.id: 25}


async def test_a_bank_by_another_name_can_be_added_in_the_preview(club):
    preview = await send(club, {"ANN": {"coins": 40, "hoard": 900}})
    assert says(words(preview), "“coins” alone", "Left out: “hoard”")
    before = club.aim(club.admin, "Import", preview)
    preview = await press(club, preview, "hoard")
    assert says(told(await club.land(before)), "expired")
    assert await imported(club, preview) == {club.ann.id: 940}


async def test_with_every_field_taken_out_nothing_can_be_imported(club):
    preview = await send(club, {"ANN": {"coins": 40, "hoard": 900}})
    before = club.aim(club.admin, "Import", preview)
    assert "Import" not in buttons_of(await press(club, preview, "✓ coins"))
    assert says(told(await club.land(before)), "expired") and bankrolls(club) == {}


async def test_a_thousand_that_fell_into_two_cells_cannot_be_chosen(club):
    refusal = await press(club, await send(club, "ANN,1,000\nBOB,25"), "column 2")
    assert line(words(refusal), "Row 1", "run on") and "Import" not in buttons_of(refusal)


async def test_choices_expire_with_a_newer_file_with_time_and_with_a_restart(club):
    content = {"ANN": {"shells": 40}}
    for later in (lambda: send(club, content), lambda: club.wait(601), club.restart):
        asked = await send(club, content)
        await later()
        assert says(words(await press(club, asked, "shells")), "expired")


async def test_the_fullest_preview_fits_a_message_and_keeps_every_warning(club):
    fields = {f"{number}{'*_' * 30}": 1 for number in range(40)}
    content = {"ANN": {"cash": 10**9, "bank": "1,000", **fields}}
    for number in range(1, 10):
        content |= {
            f"<@{STRANGER + number}>": {"cash": -(10**14)},
            f"<@{STRANGER + 10 + number}>": {"cash": 1 / 3},
            f"<@{STRANGER + 20 + number}>": {},
            f"{'*_' * 30}{number}": 1,
            f"{STRANGER}{ELSEWHERE + number}": 1,
        }
    preview = await press(club, await send(club, content), "1000")
    assert says(words(preview), "debt", "Rounded down", "no balance", "not players'", "4 more")
    assert says(words(preview), "Other servers'", "blank", "divide_by")
    assert len(text_of(preview)) < 3500 and count_components(preview) <= 38


async def test_a_small_file_with_no_member_is_refused(club):
    rounded = {int(float(member.id)): 5 for member in (club.ann, club.bob)}
    refusal = await send(club, rounded)
    assert says(words(refusal), "None of the file's ids", "rounded") and not buttons_of(refusal)


async def test_ids_that_discord_will_not_look_up_are_not_taken_for_strangers(club):
    club.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001, times=5)
    preview = await send(club, {"ANN": 940})
    assert says(words(preview), "did not say") and not says(words(preview), "not in this server")
    assert await imported(club, preview) == {club.ann.id: 940}


async def test_a_bot_is_left_out_and_named(club):
    robot = f"<@{club.bot.user.id}>"
    preview = await send(club, {robot: 90_000, "BOB": 25})
    assert line(words(preview), "bots do not play", club.bot.user.name)
    assert await imported(club, preview) == {club.bob.id: 25}
    assert says(words(await send(club, {robot: 90_000})), "only bots")
