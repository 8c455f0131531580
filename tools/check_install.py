"""Installs the project as users do, away from the checkout, and scores a hand with each install.

Run it with `make check-install`. The git install takes what is committed.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.clients import EXAMPLE, totals
from tests.support.server import Server

CHECKOUT = Path(__file__).resolve().parent.parent


def build_wheel(scratch):
    """By way of the sdist, which shows that it is whole too."""
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", scratch, CHECKOUT]
    subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
    return next(scratch.glob("*.whl"))


def install(source, folder):
    """At the locked versions, but only of what the project says that it needs."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    locked = (CHECKOUT / "requirements/run.txt").read_text()
    versions = folder / "versions.txt"
    versions.write_text("\n".join(re.findall(r"(?m)^(\w.*?) \\$", locked)))
    pip = [folder / "bin/python", "-m", "pip", "--disable-pip-version-check", "-qq"]
    subprocess.run([*pip, "install", "--no-compile", "-c", versions, source], check=True)
    return folder / "bin/scorekeeper"


def check_serving(program, folder):
    settings = {"INSTANCE": str(folder / "data")}
    server = Server(settings, (), folder / "server.log", program=[program]).start()
    try:
        game = server.api.start()
        assert totals(server.api.hand(game, **EXAMPLE)) == [75, 0, 0]
        cookie = server.http.open(f"/join/{server.key}").headers["Set-Cookie"].partition(";")[0]
        page = server.http.open("/invite", headers={"Cookie": cookie})
        assert page.status_code == 200, page.text
        assets = set(re.findall(r'"(/static/[^"]+\.(?:css|js|svg))"', page.text))
        assert {Path(asset).suffix for asset in assets} == {".css", ".js", ".svg"}, assets
        for asset in assets:
            assert server.http.open(asset).status_code == 200, asset
    finally:
        server.kill()
    return len(assets)


def main():
    # Neither the path nor the working folder may lead an installed program back to the checkout.
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.chdir(scratch)
        sources = {"wheel": build_wheel(scratch), "git": f"git+{CHECKOUT.as_uri()}"}
        for kind, source in sources.items():
            assets = check_serving(install(source, scratch / kind), scratch / kind)
            print(f"The {kind} install served a page with its {assets} assets, and scored a hand.")
        os.chdir(CHECKOUT)


if __name__ == "__main__":
    main()
