#!/usr/bin/env python3
"""Starts the bot from a checkout, in an environment of its own that it makes on first use.

    python3 launcher.py [arguments for blackjack-bot]
    python3 launcher.py test [arguments for pytest]

The syntax stays within Python 3.6, so that an old Python gets as far as being told so.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = str(VENV / ("Scripts/python.exe" if WINDOWS else "bin/python"))
OLDEST = (3, 11)
RUN = ["requirements.txt"]
TEST = [*RUN, "requirements-dev.txt"]
INSTALL = ["install", "--quiet", "--disable-pip-version-check"]
PYTEST = [
    *("-n", "4", "--dist", "worksteal", "-o", "tmp_path_retention_policy=failed"),
    # pytest would otherwise compile all of SimCord and Hypothesis again before the first test.
    *("--disable-plugin-autoload", "-p", "xdist", "-p", "asyncio", "-p", "hypothesispytest"),
]
MEMORY_DISK, ROOM_FOR_TESTS = "/dev/shm", 2**30
# Windows' numbers for job objects. Breaking away spares the browser that the demo opens.
EXTENDED_LIMITS, KILL_ON_JOB_CLOSE, SILENT_BREAKAWAY_OK, MAY_END = 9, 0x2000, 0x1000, 0x101


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str, silent: bool = False) -> bool:
    # Standard input and output belong to the bot: `export` writes JSON there.
    output = subprocess.DEVNULL if silent else sys.stderr
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0


def stamp(name: str) -> Path:
    """A file in the environment that records what a finished step was done with."""
    return VENV / f"{name}.stamp"


def is_stamped(name: str, value: str) -> bool:
    return stamp(name).is_file() and stamp(name).read_text() == value


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def create() -> None:
    say(f"Making {VENV}")
    made = succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV))
    # Debian and Ubuntu ship ensurepip separately, but any other pip can fill the environment.
    if not made or not (
        succeeds(PYTHON, "-m", "ensurepip", silent=True)
        or succeeds(sys.executable, "-m", "pip", "--python", PYTHON, *INSTALL, "pip", silent=True)
    ):
        sys.exit(
            f"Could not make an environment with pip in {VENV}. Check that the folder can be "
            "written to. On Debian or Ubuntu, run `sudo apt install python3-venv` and try again."
        )


def install(requirements: str) -> bool:
    say(f"Installing {requirements}. This can take a minute or two.")
    pip = (PYTHON, "-m", "pip", *INSTALL)
    if not succeeds(*pip, "-r", str(ROOT / requirements)):
        return False
    if not succeeds(*pip, "--no-deps", "--editable", str(ROOT), silent=True):
        say("Could not add the `blackjack-bot` command. The launcher works without it.")
    return True


def prepare(files: "list[str]") -> None:
    # An environment holds absolute paths, so a moved checkout needs a new one too.
    python = digest(os.fsencode(f"{sys.version} {os.path.realpath(sys.base_prefix)} {ROOT}"))
    if not (is_stamped("python", python) and Path(PYTHON).exists()):
        create()
        stamp("python").write_text(python)
    wanted = {name: digest((ROOT / name).read_bytes()) for name in files}
    if all(is_stamped(name, value) for name, value in wanted.items()):
        return
    # A pip that is killed can leave half a package, so the next start then begins afresh.
    # One that only fails, as it does offline, leaves what was there in working order.
    stamp("python").unlink()
    installed = install(files[-1])
    stamp("python").write_text(python)
    if not installed:
        sys.exit(
            f"Could not install {files[-1]}; pip's reason is above. Check the network connection "
            "and run this again. If pip found no package for this Python, use Python 3.11 to 3.15."
        )
    for name, value in wanted.items():
        stamp(name).write_text(value)


def end_with_us(pid: int) -> None:
    """Or ending the launcher in Task Manager would leave the bot running, unseen."""
    if sys.platform == "win32":
        import ctypes

        kernel, handle = ctypes.windll.kernel32, ctypes.c_void_p
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = handle
        job = handle(kernel.CreateJobObjectW(None, None))
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, as 32-bit words. The fifth holds its flags.
        limits = (ctypes.c_uint32 * (36 if ctypes.sizeof(handle) == 8 else 28))()
        limits[4] = KILL_ON_JOB_CLOSE | SILENT_BREAKAWAY_OK
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, handle(kernel.OpenProcess(MAY_END, False, pid)))


def hand_over(arguments: "list[str]") -> None:
    inherited = os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = f"{ROOT}{os.pathsep}{inherited}" if inherited else str(ROOT)
    command = [PYTHON, *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl-C reaches the child too, which must be left to finish.
    signal.signal(signal.SIGINT, lambda *_: None)
    child = subprocess.Popen(command)
    end_with_us(child.pid)
    sys.exit(child.wait())


def keep_scratch_in_memory() -> None:
    """The tests make thousands of databases, and a real disk syncs each of them."""
    if sys.platform == "linux" and os.access(MEMORY_DISK, os.W_OK):
        disk = os.statvfs(MEMORY_DISK)
        if disk.f_bavail * disk.f_frsize >= ROOM_FOR_TESTS and not disk.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", MEMORY_DISK)


def main(arguments: "list[str]") -> None:
    if sys.version_info[:2] < OLDEST:
        sys.exit(
            f"This needs Python {OLDEST[0]}.{OLDEST[1]} or newer, and was started with "
            f"{sys.version.split()[0]}. Install one from python.org and run this with it."
        )
    testing = arguments[:1] == ["test"]
    try:
        prepare(TEST if testing else RUN)
    except KeyboardInterrupt:
        sys.exit("Set-up was interrupted. Run this again to start it afresh.")
    except OSError as error:
        sys.exit(f"Set-up failed: {error}")
    if testing:
        os.chdir(ROOT)
        keep_scratch_in_memory()
        hand_over(["-m", "pytest", *PYTEST, *arguments[1:]])
    else:
        # -P keeps a bot.py in the caller's directory from being imported in place of ours.
        hand_over(["-P", "-m", "bot.cli", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
