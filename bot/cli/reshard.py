"""`reshard`."""

import shlex
from collections import Counter
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from bot.cli import owner
from bot.cli.data import counted
from bot.cli.progress import progress_line
from bot.core.config import read_shards
from bot.core.shards import NO_SHARD, Layout
from bot.features.backup.reshard import reshard as move_servers


def reshard(
    shards: int, homes: tuple[str, ...], emptied: tuple[Path, ...], skip_missing: bool
) -> None:
    places = [*(_read_home(home, shards) for home in homes), *((p, NO_SHARD) for p in emptied)]
    _check(places, shards)
    words = [f"{','.join(map(str, new.ids)) or '--from'}={path.resolve()}" for path, new in places]
    command = shlex.join(["blackjack-bot", "reshard", "--shards", str(shards), *words])
    with progress_line() as show, ExitStack() as afterwards:
        for path, _ in places:
            afterwards.callback(owner.hand_back, path)
        done = move_servers(
            dict(places), command, skip_missing=skip_missing, progress=lambda p: show("Moving", p)
        )
    for backup in done.backups:
        click.echo(f"Backed up to {backup}, which is kept for 30 days.")
    for server, dropped, kept in done.outdated:
        click.echo(f"Server {server} was in both {dropped} and {kept}. The latter's copy was kept.")
    click.echo(f"Moved {counted(done.moved, 'server')}.")
    for path, new in places:
        ids = ",".join(map(str, new.ids))
        use = (
            f"Start it with SHARD_COUNT={shards} SHARD_IDS={ids}"
            if ids
            else "It can be deleted, with its daily backups"
        )
        click.echo(f"{path} has {counted(done.servers[path], 'server')}. {use}")


def _read_home(text: str, shards: int) -> tuple[Path, Layout]:
    listed, _, path = text.partition("=")
    with suppress(ValueError, RuntimeError):
        if max(ids := read_shards(listed)) < shards and path:
            return Path(path).expanduser(), Layout(shards, ids)
    raise click.UsageError(
        f"{text!r} must be shards from 0 to {shards - 1}, then =, then a database's path, "
        "like 0,1=a.db or 0-3=a.db."
    )


def _check(places: list[tuple[Path, Layout]], shards: int) -> None:
    given = Counter(shard for _, new in places for shard in new.ids)
    for shard in range(shards):
        if given[shard] != 1:
            raise click.UsageError(f"Shard {shard} needs one database, but has {given[shard]}.")
    for path, times in Counter(path.resolve() for path, _ in places).items():
        if times > 1:
            raise click.UsageError(f"{path} is named twice. Give all its shards at once: 0,1=FILE.")
