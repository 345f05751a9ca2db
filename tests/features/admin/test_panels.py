"""`/casino settings` is changed where it is read."""

import discord
import pytest

from bot.chat.api import Undelivered
from bot.core.settings import Settings
from bot.features.admin.declared import PAGES, SETTINGS
from bot.features.admin.kinds import Control
from bot.features.admin.messages import pages
from bot.features.admin.messages.controls import Shown
from bot.features.admin.regions import REGIONS
from bot.features.nights import zones
from bot.features.nights.service import Plan
from bot.features.nights.store import Night
from bot.features.welcome import steps
from tests.chat.test_altered_buttons import send
from tests.support.club import answer
from tests.support.community import allow, private_channel
from tests.support.messages import count_components, text_of
from tests.support.panels import Panel, stored


def logged(club):
    return [(one["what"], one["before"], one["after"]) for one in club.export()["changes"]]


async def test_every_setting_is_an_option_of_its_command_and_is_on_its_page(club):
    casino = club.bot.tree.get_command("casino")
    await club.slash(club.admin, "casino limits", max="50")
    for page in PAGES.values():
        panel = await Panel.open(club, "settings", page.title)
        for setting in page.settings:
            option = casino.get_command(setting.option.command).get_parameter(setting.option_name)
            assert option.description == setting.option.description
            assert setting.name in panel.menus or any(setting.label in b for b in panel.buttons)


@pytest.mark.parametrize("page", ["game", "rules", "tables", "chips"])
async def test_a_menu_or_pop_up_saves_and_logs_what_the_command_does(club, odds, monkeypatch, page):
    # Each rule that changes would have a new house edge worked out, which nothing here reads.
    edge = odds.edge
    monkeypatch.setattr(odds, "edge", lambda _rules, server: edge(Settings().rules, server))
    other = await club.another_server()
    panel = await Panel.open(club, "settings", PAGES[page].title)
    for setting in PAGES[page].settings:
        kind, before = setting.kind, stored(club)
        if kind.control is Control.MENU:
            options = panel.menus[setting.name]["options"]
            text = next(one["value"] for one in reversed(options) if not one.get("default"))
            await panel.pick(setting.name, text)
        elif kind.control is Control.POP_UP:
            text = "40"
            await panel.type(setting.label, text)
            assert f"{setting.label}:** 40" in panel.text
        else:
            continue
        value = text == "on" if kind.option is bool else kind.option(text)
        command = f"casino {setting.option.command}"
        await other.slash(other.admin, command, **{setting.option_name: value})
        assert before != stored(club) == stored(other), setting.name
    assert logged(club) == logged(other)
    assert len(club.channel.history(viewer=club.admin)) == 1


@pytest.mark.parametrize(
    ("page", "label", "typed", "said"),
    [
        ("Tables", "Turn time", "4", "from 5 to 600, not 4"),
        ("Tables", "Turn time", "1.5", "not a whole number"),
        ("Chips", "Hands a day", "1,000,000", "from 0 to 100,000"),
        ("Chips", "Daily chips", "half", "not a share"),
        ("Game", "Minimum bet", "500", "cannot be above the maximum"),
    ],
)
async def test_a_bad_value_is_refused_and_changes_nothing(club, page, label, typed, said):
    panel = await Panel.open(club, "settings", page)
    assert said in await club.refusal(panel.type(label, typed))


async def test_two_admins_with_open_panels_do_not_undo_each_other(club):
    one, two, three = (club.guild.create_text_channel(name) for name in "abc")
    await club.slash(club.admin, "casino channels", allow=one)
    first = await Panel.open(club, "settings", "Tables")
    second = await Panel.open(club, "settings", "Tables", member=club.member("Di", admin=True))
    await first.pick("pace", "together")
    await first.pick("channels", two)
    await second.pick("channels", one, three)
    assert second.chosen("channels") == [two.id, three.id]
    await first.type("Turn time", "45 s")
    assert first.chosen("channels") == [two.id, three.id]
    assert second.chosen("pace") == ["Pace: all together"]
    await second.press("Every channel")
    assert (stored(club)["turn_seconds"], stored(club)["channels"]) == (45, [])


async def test_each_press_checks_the_right_again_even_after_a_restart(club):
    panel = await Panel.open(club, "settings", "Tables")
    pop_up = await panel.press("Turn time")
    await club.restart()
    await panel.pick("solo", "off")
    assert stored(club)["solo"] == "off"
    await allow(club, club.admins)
    for press in (
        lambda: panel.pick("solo", "on"),
        lambda: panel.press("Back"),
        lambda: panel.press("Turn time"),
        lambda: club.admin.submit_modal(pop_up, {"amount": "60"}),
    ):
        assert "Manage Server" in await club.refusal(press())


async def test_a_right_given_or_taken_under_integrations_holds_for_a_press(club, monkeypatch):
    panel = await Panel.open(club, "settings", "Tables")
    ids, server = club.bot.api.mentions.ids, club.guild.id

    async def may(of, *rules):
        async def permissions(_server):
            if of is None:
                raise Undelivered(500)
            return [{"id": of, "permissions": [{"id": str(i), "permission": p} for i, p in rules]}]

        monkeypatch.setattr(club.bot.api, "command_permissions", permissions)
        return "Manage Server" not in text_of(answer(await panel.pick("solo", "off")))

    app = str(club.bot.application_id)
    assert await may(None)
    assert not await may(ids["casino"], (club.admins.id, False))
    assert not await may(ids["casino"], (server - 1, False))
    assert not await may(app, (server, False))
    await allow(club, club.admins)
    assert await may(ids["casino"], (server, False), (club.admins.id, True))
    assert not await may(ids["casino"], (club.admins.id, True), (club.admin.id, False))
    assert not await may(ids["pit"], (club.admins.id, True))
    assert not await may(app, (club.admins.id, True))
    assert not await may(None)


async def test_a_refused_choice_leaves_the_menu_and_the_panel_says_why(club):
    panel, log = await Panel.open(club, "settings", "League"), await private_channel(club)
    await panel.pick("log_channel", log)
    assert "Everyone can read" in await club.refusal(panel.pick("log_channel", club.channel))
    assert panel.chosen("log_channel") == [log.id]
    await panel.pick("log_channel")
    assert stored(club)["log_channel"] is None


async def test_a_prize_has_the_commands_checks_and_may_need_vouching_for(club):
    prize = club.guild.create_role("Winner")
    mods = club.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    top = club.guild.create_role("Top", permissions=discord.Permissions(manage_roles=True))
    boss = club.guild.add_member(club.env.create_user("Boss"), roles=[club.admins, top])
    club.env.backend.edit_role(club.guild.id, top.id, {"position": 2})
    club.env.backend.edit_role(club.guild.id, prize.id, {"position": 1})
    hidden = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    club.guild.create_text_channel("secret", overwrites=hidden)
    await club.env.settle()
    panel = await Panel.open(club, "settings", "Roles", member=boss)
    assert "cannot be a prize" in await club.refusal(panel.pick("skill_role", mods))
    assert "cannot vouch" in await club.refusal(panel.pick("skill_role", prize))
    await panel.press("I have checked")
    assert panel.chosen("skill_role") == [prize.id]
    assert "Vouched" in await club.said(boss, "casino log")
    assert "cannot be both" in await club.refusal(panel.pick("required_role", prize))


async def test_a_language_is_chosen_for_the_server_or_for_a_channel(club):
    panel = await Panel.open(club, "settings", "Language")
    await panel.pick("language", "de")
    await panel.pick("channel_languages", club.channel)
    await panel.pick(f"language.{club.channel.id}", "fr")
    assert "Deutsch" in panel.chosen("language")[0] and "Français" in panel.text
    assert club.bot.languages.answering(club.guild.id, [club.channel.id], "en-US") == "fr"


async def test_a_deleted_channel_is_named_but_not_held_by_a_menu(club):
    gone = club.guild.create_text_channel("gone")
    await club.slash(club.admin, "casino channels", allow=gone)
    club.env.backend.delete_channel(gone.id)
    await club.env.settle()
    panel = await Panel.open(club, "settings", "Tables")
    assert f"<#{gone.id}>" in panel.text and panel.chosen("channels") == []


async def test_an_id_that_no_panel_has_changes_nothing(club):
    await club.slash(club.admin, "casino limits", max="50")
    press = club.aim(club.admin, "Back", (await Panel.open(club, "settings", "Game")).message)
    for rest in ("nothing:on", "pace:sideways", "channel_languages:1", "skill_role:x", "night.x:1"):
        assert "moved on" in await club.refusal(send(club, press, f"bj:choose:game:{rest}"))
    assert "moved on" in await club.refusal(send(club, press, "bj:pick:game:preset"))


@pytest.mark.usefixtures("language")
def test_every_page_and_step_is_within_discords_limits():
    plan = Plan(Night(1, 4, 1230, "Asia/Kolkata", 7))
    full = Settings(channels=tuple(range(10**18, 10**18 + 50)), own_limits=True)
    shown = Shown(full, plan, 1_800_000_000, dict.fromkeys(full.channels, 0), ())
    drawn = [pages.page(key, shown, -1.0) for key in (*PAGES, "night", "night.zone")]
    drawn += [steps.step(key, shown) for key in steps.STEPS]
    for message in (*drawn, steps.summary(shown, can_play_here=True)):
        assert count_components(message) <= 38 and len(text_of(message)) < 2500
        for part in message.body["components"][0]["components"]:
            for one in part.get("components", ()):
                assert len(one.get("options", one.get("default_values", ()))) <= 25
                assert len(one.get("label", "")) <= 80
    assert all(len(setting.kind.codes) <= 25 for setting in SETTINGS.values())


def test_every_zone_in_the_menus_is_one_that_a_night_takes():
    offered = [zone for region in REGIONS.values() for zone in region]
    assert [zones.read(zone) for zone in offered] == offered
