"""One command for a machine that has only Python.

python run.py [options]         start the app; options go to `multinom`
python run.py test [options]    run the tests in parallel; options go to pytest
"""

from __future__ import annotations  # so that an old Python gets as far as the message in main

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def install(extras: str) -> None:
    """Install into .venv, unless that is already done, so that later starts need no network."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:16]
    if any((ENVIRONMENT / f"installed-{digest}{each}").exists() for each in (extras, "[test]")):
        return
    print("Installing into .venv. This happens once and needs the internet.", flush=True)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
    pip = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable"]
    if subprocess.call([*pip, f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; pip's reason is above.")
    (ENVIRONMENT / f"installed-{digest}{extras}").touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before anything checks that)
        sys.exit("Multinomial Lab needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[test]")
        # Each worker starts its own browser and server, so their number is capped to spare memory.
        pytest = [str(PROGRAMS / "python"), "-m", "pytest", "-n", "logical", "--maxprocesses", "4"]
        return subprocess.call([*pytest, "--dist", "worksteal", *arguments[1:]], cwd=ROOT)
    install("")
    command = [str(PROGRAMS / "multinom"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)  # so that stopping this process stops the app
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
