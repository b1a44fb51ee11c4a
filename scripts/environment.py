"""Keeps .venv in step with the pinned requirements. Runs on the system's Python, 3.11 or newer."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
FOLDER = PROJECT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def create() -> None:
    print("Setting up .venv. This happens once, and needs the internet.", file=sys.stderr)
    try:
        venv.create(FOLDER, with_pip=True, clear=True)
    except (subprocess.CalledProcessError, SystemExit):
        PYTHON.unlink(missing_ok=True)
        sys.exit("This Python cannot make environments. On Debian or Ubuntu, install python3-venv.")


def install(name: str) -> None:
    """Skipped while the file is unchanged, so that a hall with no internet can still start."""
    requirements, stamp = PROJECT / name, FOLDER / f"{name}.sha256"
    digest = hashlib.sha256(requirements.read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.run([*pip, "-r", str(requirements)], stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Could not install {name}. Check the internet connection and try again.")
    stamp.write_text(digest)


if __name__ == "__main__":
    if not PYTHON.exists():
        create()
    for requirements_file in sys.argv[1:]:
        install(requirements_file)
