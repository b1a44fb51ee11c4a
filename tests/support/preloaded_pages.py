"""What `forking.py` loads once for its web servers: `preloaded.py`, routes and templates."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from django.template import TemplateSyntaxError, engines
from django.urls import reverse

from tests.support.preloaded import loading
from tests.support.server import PROJECT

_MODULES = ("config.management.commands.serve", "config.socket_urls", "tournaments.tasks")

with loading():
    reverse("home")
    for module in _MODULES:
        import_module(module)
    for folder in map(Path, engines["django"].template_dirs):
        if folder.is_relative_to(PROJECT) and "site-packages" not in folder.parts:
            for path in folder.rglob("*.html"):
                # The page that uses it will say so.
                with suppress(TemplateSyntaxError):
                    engines["django"].get_template(path.relative_to(folder).as_posix())
