"""Textual finds a handler by its name, so renaming a widget can cut one off in silence."""

import importlib
import pkgutil
import re

from textual.message import Message

import levdes.widgets
from tests.needs import ROOT


def subclasses(kind):
    return {kind}.union(*map(subclasses, kind.__subclasses__()))


def test_every_handler_has_a_message():
    for module in pkgutil.walk_packages(levdes.widgets.__path__, "levdes.widgets."):
        importlib.import_module(module.name)
    known = {getattr(kind, "handler_name", "") for kind in subclasses(Message)} | {"on_event"}
    source = "".join(p.read_text("utf-8") for p in (ROOT / "levdes" / "widgets").rglob("*.py"))
    assert set(re.findall(r"def (on_\w+)\(self", source)) - known == set()
