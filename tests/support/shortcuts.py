"""Work that every new app would repeat, though the tests make hundreds of apps from one source."""

from functools import cache

from flask import request_started
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


def take_shortcuts(folder):
    """Applies to every app that this process makes from now on."""
    compiled = FileSystemBytecodeCache(folder)

    def share_templates(app, **_):
        app.jinja_env.bytecode_cache = compiled

    request_started.connect(share_templates, weak=False)
    _compile_url_builders_on_first_use()


def _compile_url_builders_on_first_use():
    """Werkzeug compiles two functions for every route, which is most of the cost of a new app."""
    compile_now = Rule._compile_builder

    def compile_later(rule, append_unknown=True):
        builder = cache(lambda: compile_now(rule, append_unknown))
        return lambda self, /, **values: builder()(self, **values)

    Rule._compile_builder = compile_later
