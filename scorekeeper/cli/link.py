"""`scorekeeper link`"""

import click

from scorekeeper.app import build_app
from scorekeeper.cli.listening import last_listening
from scorekeeper.config import read_settings
from scorekeeper.groups import service as groups
from scorekeeper.web.addresses import phone_origins


@click.command("link")
@click.option("--rotate", is_flag=True, help="Make a new key, shutting out every browser.")
def command(rotate: bool) -> None:
    """Print the link that lets a browser in."""
    settings = read_settings()
    with build_app(settings).app_context():
        group = groups.home_group()
        if rotate:
            group = groups.rotate_key(group.pk)
            click.echo("The old link no longer works. Open this one on each phone:")
    origin = settings.public_url or phone_origins(*last_listening(settings))[0]
    click.echo(f"{origin}/join/{group.key}")
