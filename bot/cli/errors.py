"""How the command line fails."""

import click

PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = (
    f"No DISCORD_TOKEN is set. Make an application at {PORTAL}, press Reset Token on its Bot "
    "page, and put the token in a file named .env as DISCORD_TOKEN=..."
)
NO_DEMO = 'The demo is an optional extra. In a checkout, install it with: pip install ".[demo]"'
WRONG_TOKEN = (
    f"Discord refused DISCORD_TOKEN. Press Reset Token on your application's Bot page at {PORTAL} "
    "and copy the new one into .env. The client secret and the public key are not the token."
)


class Misconfigured(click.ClickException):
    """Starting again would not help, and this exit code tells a supervisor so."""

    exit_code = 78


def unreachable(error: BaseException) -> click.ClickException:
    return click.ClickException(
        f"Could not reach Discord ({type(error).__name__}). Check the network, then try again."
    )
