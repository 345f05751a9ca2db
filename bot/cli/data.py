"""`export`, `import`, `backup`, `audit` and `verify`."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from bot.game.chips import chips
from bot.services.archive import shapes
from bot.services.archive.export import of_server
from bot.services.archive.restore import restore, server_of
from bot.services.archive.verify import verify as verify_export
from bot.store import files, schema
from bot.store.audit import audit as audit_database
from bot.store.database import Database
from bot.store.servers import SERVERS, everyone
from bot.ui.text import counted

MOST_FAULTS_SHOWN = 50


def export(path: Path, server: int) -> None:
    with _reading(path) as db:
        if SERVERS.get(db, server) is None:
            known = ", ".join(str(known.id) for known in everyone(db)[:10]) or "none"
            raise click.ClickException(
                f"{path} holds nothing for server {server}. It has: {known}."
            )
        sys.stdout.buffer.writelines(of_server(db, server))


async def load(path: Path, file: Path, content: bytes) -> None:
    with _blaming(file):
        loaded = shapes.load(content)
        server, now = server_of(loaded), int(time.time())
        database = Database(path)
        await database.open()
        try:
            if await database.read(lambda db: SERVERS.get(db, server)):
                kept = files.backup_path(path, f"before-import-{now}")
                files.back_up(path, kept)
                click.echo(f"This replaces the data of server {server}. The old is in {kept}.")
            done = await database.write(lambda db: restore(db, loaded, now))
        finally:
            await database.close()
    click.echo(
        f"Imported server {server}: {counted(done.players, 'player')}, "
        f"{counted(done.rounds, 'round')}, and {chips(done.returned)} staked chips handed back."
    )


def backup(path: Path, file: Path) -> None:
    if file.exists():
        raise click.ClickException(f"{file} already exists. Give the backup a new name.")
    with files.snapshot(path) as db:
        schema.inspect(db, path, thorough=False)
    files.back_up(path, file)
    click.echo(f"Backed up to {file}. It holds live shoes' seeds, so keep it private.")


def audit(path: Path) -> None:
    with _reading(path) as db:
        found = audit_database(db)
    _fail_on(found.faults, "The audit failed")
    click.echo(
        f"Every chip is accounted for: {chips(found.chips)}, held by "
        f"{counted(found.players, 'player')} in {counted(found.servers, 'server')}."
    )


def verify(file: Path) -> None:
    with _blaming(file):
        verdict = verify_export(shapes.load(file.read_bytes()))
    _fail_on(verdict.mismatches, "The export does not verify")
    click.echo(
        f"Verified: {counted(verdict.revealed_shoes, 'shoe')} rebuilt, and "
        f"{counted(verdict.rounds, 'round')} replayed."
    )
    if verdict.sealed_rounds:
        click.echo(
            f"The cards of {counted(verdict.sealed_rounds, 'round')} come from shoes whose seeds "
            "are not revealed, so only their payouts were checked."
        )


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    with files.snapshot(path) as db:
        schema.require_current(db, path)
        yield db


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except shapes.BadExport as error:
        raise click.ClickException(f"Cannot use {file}: {error}. Nothing has changed.") from None


def _fail_on(faults: list[str], summary: str) -> None:
    for fault in faults[:MOST_FAULTS_SHOWN]:
        click.echo(fault)
    if faults:
        raise click.ClickException(f"{summary}: {counted(len(faults), 'fault')}.")
