"""Settings, from `SCOREKEEPER_*` environment variables, and the folders that the app uses."""

import os
import secrets
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import quote, urlsplit

import platformdirs

PREFIX = "SCOREKEEPER_"
ACCESS_MODES = ("link", "open", "groups")
DATABASE_NAME = "scorekeeper.db"
PACKAGE = Path(__file__).resolve().parent


class SetupError(Exception):
    """The app cannot start, for a reason that its owner can mend."""


@dataclass(frozen=True)
class Settings:
    instance: Path
    database_url: str
    access: str
    public_url: str | None
    allowed_hosts: frozenset[str]
    secret: str | None
    backup_folder: Path
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    admit_first_use: bool = False
    """Only `serve` sets this: behind another server, a loopback peer may be a proxy."""


def read_settings(overrides: Mapping[str, str] | None = None) -> Settings:
    def setting(name: str) -> str:
        return str((overrides or {}).get(name, os.environ.get(PREFIX + name, ""))).strip()

    instance = Path(setting("INSTANCE") or _default_instance()).expanduser().resolve()
    access = setting("ACCESS") or "link"
    if access not in ACCESS_MODES:
        raise SetupError(f"{PREFIX}ACCESS must be one of: {', '.join(ACCESS_MODES)}.")
    hosts = setting("ALLOWED_HOSTS").lower().replace(",", " ").split()
    return Settings(
        instance=instance,
        database_url=setting("DATABASE_URL") or f"sqlite:///{quote(str(instance / DATABASE_NAME))}",
        access=access,
        public_url=_public_url(setting("PUBLIC_URL")),
        allowed_hosts=frozenset(hosts),
        secret=setting("SECRET") or None,
        backup_folder=Path(setting("BACKUP_FOLDER") or instance / "backups").expanduser().resolve(),
        trusted_proxies=_networks(setting("TRUSTED_PROXIES")),
    )


def bundled(folder: str) -> Path:
    """`templates` or `static`: inside the package when installed, beside it in a checkout."""
    inside = PACKAGE / folder
    return inside if inside.is_dir() else PACKAGE.parent / folder


def prepare_instance(settings: Settings) -> str:
    """Make the data folder ready, and give the secret, which is made on first run."""
    path = settings.instance / "secret"
    try:
        settings.instance.mkdir(mode=0o700, parents=True, exist_ok=True)
        # This proves that the folder can be written to, even when the secret exists already.
        tempfile.TemporaryFile(dir=settings.instance).close()
        secret = settings.secret or _secret_in(path)
    except OSError as error:
        raise SetupError(
            f"Cannot write to the data folder {settings.instance}: {error.strerror}. "
            f"Set {PREFIX}INSTANCE to a folder that you can write to."
        ) from error
    if not secret:
        raise SetupError(f"The file {path} is empty. Delete it, and a new secret will be made.")
    return secret


def is_data_folder(folder: Path) -> bool:
    """Whether Scorekeeper has ever started with this as its data folder."""
    return any((folder / sign).is_file() for sign in ("secret", "listening.json"))


def _secret_in(path: Path) -> str:
    """Of several processes that start together, one makes the file and the others wait for it."""
    with suppress(FileExistsError), open(path, "x", opener=partial(os.open, mode=0o600)) as file:
        file.write(secrets.token_urlsafe(32))
        file.flush()
        os.fsync(file.fileno())
    for _ in range(100):
        if secret := path.read_text().strip():
            break
        time.sleep(0.02)
    return secret


def _default_instance() -> Path:
    # An installed copy keeps its data outside the virtual environment, which upgrades replace.
    if (PACKAGE / "templates").is_dir():
        return platformdirs.user_data_path("scorekeeper", appauthor=False)
    return PACKAGE.parent / "instance"


def _networks(listed: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(each, strict=False) for each in listed.replace(",", " ").split())
    except ValueError as error:
        raise SetupError(
            f"{PREFIX}TRUSTED_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/24."
        ) from error


def _public_url(url: str) -> str | None:
    if not url:
        return None
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or parts.path.strip("/") or parts.query or "@" in parts.netloc:
        raise SetupError(
            f"{PREFIX}PUBLIC_URL must be an address with no path, like https://cards.example.org."
        )
    return f"{parts.scheme}://{parts.netloc}"
