"""The pinned versions, which are kept at the end of pyproject.toml, where uv reads them.

    python tools/pins.py                 prints them as a constraints file, for pip
    python tools/pins.py --group NAME    prints a dependency group as a requirements file
    python tools/pins.py --lock [FLAG…]  rewrites them with uv, which is given the flags

uv.lock is not committed, because it records the address of the package index that made it.
This runs before anything is installed, so it may use only the standard library.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "pyproject.toml"
HEADING = "# `make lock` writes everything below this line.\n"


def settings():
    return tomllib.loads(PROJECT.read_text("utf-8"))


def pins():
    return settings()["tool"]["uv"]["constraint-dependencies"]


def resolve(preferred, *arguments):
    """Pins for every system and Python, which stay at the preferred versions where they can."""
    oldest = settings()["project"]["requires-python"].partition(",")[0].removeprefix(">=")
    # Without --no-config, uv would hold to the very pins that are being rewritten.
    command = ["uv", "pip", "compile", "--no-config", "--universal", "--python-version", oldest]
    command += ["--quiet", "--no-header", "--no-annotate", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "pins.txt")
        output.write_text("\n".join(preferred), "utf-8")
        if subprocess.run([*command, "-o", output], cwd=PROJECT.parent).returncode:
            sys.exit("The pinned versions are unchanged.")
        return output.read_text("utf-8").splitlines()


def lock(flags):
    groups = [f"--group={name}" for name in settings()["dependency-groups"]]
    everything = resolve(pins(), PROJECT.name, "--all-extras", *groups, *flags)
    lists = {
        "constraint-dependencies": everything,
        "build-constraint-dependencies": resolve(everything, "--group=build"),
    }
    text = PROJECT.read_text("utf-8").partition(HEADING)[0] + HEADING
    for name, listed in lists.items():
        text += f"{name} = [\n" + "".join(f"    {json.dumps(pin)},\n" for pin in listed) + "]\n"
    PROJECT.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            print(*pins(), sep="\n")
        case ["--group", name]:
            print(*settings()["dependency-groups"][name], sep="\n")
        case ["--lock", *flags]:
            lock(flags)
        case _:
            sys.exit(__doc__)
