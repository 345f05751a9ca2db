"""The record of admins' tools."""

from bot.core.feature import Feature
from bot.core.help import Page
from bot.features.admin import service as admin
from bot.features.admin.declared import SETTINGS
from bot.features.admin.messages import log
from bot.words import N_

ADMIN = Feature(
    jobs=(admin.RESET,),
    log_lines=log.LOG_LINES,
    setting_labels={name: setting.for_core for name, setting in SETTINGS.items()},
    help={
        "admins": Page(
            N_("Admins"),
            [
                N_("`/casino setup` asks six short questions, and gets your casino going."),
                N_("`/casino settings` shows every setting, with a menu to change it."),
                N_("`/casino stats` shows how the casino is doing."),
                N_("`/casino chips` gives or takes chips, and `/casino log` shows who did what."),
                N_("`/casino announce` posts results, and `/casino roles` rewards champions."),
                N_("`/casino language` sets the language of tables and boards."),
                N_("`/pit` lets moderators ban a player, strike a score or close a table."),
                N_("`/casino import` brings balances from another bot."),
            ],
            lambda place: place.has_admins,
        )
    },
)
