"""`bootstrap.py PORT MODULE [ARGUMENT ...]` is `python -m MODULE` with Discord at 127.0.0.1."""

import runpy
import sys

from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    port, module = int(sys.argv[1]), sys.argv[2]
    # Each is read before it is set, so a discord.py that has renamed one stops here.
    Route.BASE = f"http://127.0.0.1:{port}/api/{Route.BASE.rpartition('/')[2]}"
    DiscordWebSocket.DEFAULT_GATEWAY = type(DiscordWebSocket.DEFAULT_GATEWAY)(
        f"ws://127.0.0.1:{port}/"
    )
    sys.argv = sys.argv[2:]
    runpy.run_module(module, run_name="__main__", alter_sys=True)
