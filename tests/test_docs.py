"""The commands, flags and links in the manual and in `--help` are real ones."""

import re
import shlex
from contextlib import suppress
from importlib import import_module

import pytest

from levdes.cli import COMMANDS, main
from tests.needs import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MODULES = [import_module(f"levdes.cli.{name}") for name in (*COMMANDS, "edit")]
OF_OTHER_PROGRAMS = {"--cycles", "--keep", "--need", "--cold", "--hypothesis-profile"}

# In backticks, after a prompt, in a step of CI, or on an indented line of its own.
_COMMAND = re.compile(r"`levdes ([^`]+)`|^(?:\$ | +- run: | {2,})levdes (\S+(?: \S+)*)", re.M)
_FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]+")


def commands_in(text):
    """As argument lists, less the shell's part. One with [options] in it is only a pattern."""
    for found in _COMMAND.finditer(text):
        line = re.split(r" [#>|]", found[1] or found[2])[0]
        if "[" not in line:
            yield shlex.split(line)


def anchors_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {"", *(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)}


@pytest.fixture
def refusal(monkeypatch, capsys):
    """What the command line says against some words. It runs nothing."""
    for module in MODULES:
        monkeypatch.setattr(module, "run", lambda args: 0)

    def refusal(words):
        with suppress(SystemExit):  # --help and --version
            main(words)
        said = capsys.readouterr().err
        # A sentence may name a command or a flag without its argument.
        return "" if re.search("are required|expected one argument", said) else said

    return refusal


def test_every_command_is_one_that_levdes_takes(refusal):
    texts = [page.read_text("utf-8") for page in PAGES] + [each.__doc__ for each in MODULES[:-1]]
    commands = [words for text in texts for words in commands_in(text)]
    assert len(commands) > 100
    assert refusal(["render", "a.des", "--view", "sideways"])
    assert [(words, said) for words in commands if (said := refusal(words))] == []


def test_the_manual_has_every_flag_and_no_other(capsys):
    for command in *([name] for name in COMMANDS), []:
        with pytest.raises(SystemExit):
            main([*command, "--help"])
    real = set(_FLAG.findall(capsys.readouterr().out))
    named = {flag for page in PAGES for flag in _FLAG.findall(page.read_text("utf-8"))}
    assert (real - named, named - real - OF_OTHER_PROGRAMS) == (set(), set())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists() and anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
