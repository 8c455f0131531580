"""Wires the layers into a Flask app."""

from importlib import import_module

from flask import Flask

from scorekeeper import web
from scorekeeper.config import Settings, bundled, prepare_instance
from scorekeeper.db.engine import attach_database, db
from scorekeeper.db.migrate import migrate
from scorekeeper.db.shared_secret import shared_secret
from scorekeeper.groups import service as groups

MAX_REQUEST_BYTES = 64 * 1024

# The modules that have a `blueprint`.
_PAGES = (
    "games.pages.new_game",
    "games.pages.table",
    "games.pages.hands",
    "games.pages.seats",
    "games.pages.house_rules",
    "games.pages.usual",
    "games.chart",
    "history.pages.nights",
    "history.pages.paper",
    "history.pages.players",
    "history.pages.review",
    "transfer.pages",
    "groups.pages.hosting",
    "groups.pages.invite",
    "groups.pages.health",
    "watch.pages.share",
    "watch.pages.watch",
    "learn.pages.rules",
    "learn.pages.suit",
    "web.installing",
)
_API = (
    "games.api.games",
    "games.api.hands",
    "games.api.seats",
    "watch.api",
    "games.api.usual",
    "learn.api",
    "history.api.nights",
    "history.api.players",
    "transfer.api",
    "web.openapi",
)
BLUEPRINTS = [import_module(f"scorekeeper.{name}").blueprint for name in (*_PAGES, *_API)]


def build_app(settings: Settings) -> Flask:
    secret = prepare_instance(settings)
    app = Flask(
        "scorekeeper",
        instance_path=str(settings.instance),
        template_folder=bundled("templates"),
        static_folder=None,
    )
    app.config.update(SETTINGS=settings, SECRET_KEY=secret, MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    attach_database(app, settings)
    with app.app_context():
        migrate(settings.backup_folder)
        groups.ensure_home_group()
        if db.engine.name != "sqlite" and not settings.secret:
            app.config["SECRET_KEY"] = shared_secret()
        # A server that forks after this must not hand one connection to two processes.
        db.engine.dispose()
    web.attach(app)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
