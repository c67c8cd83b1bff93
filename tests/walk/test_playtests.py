"""What the manual tells an author to try in the game, done with real keys on the real screen."""

import re

import pytest

from tests.needs import CRAWL, SHARED, needs_crawl, needs_shared
from tests.walk.maps import PLATE, TRANSPORTERS
from tests.walk.playing import playing
from tests.walk.walker import corridor
from tests.widgets.driving import synchronous


@needs_shared
@synchronous
async def test_the_manuals_generic_portal_there_and_back():
    manual = (SHARED / "spec" / "crawl-level-design-2008.txt").read_text()
    text = "\n".join(re.findall(r"^NAME: portal_generic_.*?^ENDMAP$", manual, re.M | re.S))
    async with playing(text, "portal_generic_entry", "D:2") as player:
        await player.press("x", "tab", ".")
        assert (
            await player.underfoot() == "A portal to places unknown  at 0,0 of portal_generic_entry"
        )
        await player.press(">")
        assert "Place: generic portal" in player.status
        assert await player.underfoot() == "stone arch  at 2,2 of portal_generic_generic"
        await player.press("G<", "<")
        assert "Place: D:2" in player.status
        assert await player.underfoot() == "floor  at 0,0 of portal_generic_entry"


@pytest.mark.parametrize(
    ("path", "game", "title", "left"),
    [
        pytest.param(
            SHARED / "corpus/crawl-0.6.1/portals/sewer.des",
            "none",
            "sewer",
            "floor",
            marks=needs_shared,
        ),
        pytest.param(
            CRAWL / "dat/des/portals/sewer.des",
            str(CRAWL),
            "Sewer",
            "expired portal",
            marks=needs_crawl,
        ),
    ],
    ids=["0.6.1", "0.28"],
)
@synchronous
async def test_a_sewer_from_entrance_to_exit(path, game, title, left):
    async with playing(path.read_text(), "portal_sewer_entry_a", "D:4", game=game) as player:
        assert "Portal closes in" in player.text
        await player.press("X", "tab", ".", ">")
        assert f"Place: {title}" in player.status
        assert (await player.underfoot()).startswith("stone arch")
        await player.press("G<", "<")
        assert "Place: D:4" in player.status
        assert await player.underfoot() == f"{left}  at 4,4 of portal_sewer_entry_a"
        assert "Portal closes in" not in player.text


@synchronous
async def test_a_transporter_vault():
    async with playing(TRANSPORTERS, "room", "D:2") as player:
        await player.press("ll>", "lg")
        assert "You pick up: gold." in player.log
        await player.press("l>")
        assert await player.underfoot() == "transporter landing  at 2,1 of room"


@synchronous
async def test_a_pressure_plate_opens_a_wall():
    async with playing(PLATE, "room", "D:2", era="modern", bare=True) as player:
        assert "#@^.#$#" in player.text
        assert re.search(r"loot +0/1", player.text)
        await player.press("l")
        assert "#<@..$#" in player.text
        assert "A slab grinds aside." in player.text
        assert re.search(r"loot +1/1", player.text)


@needs_crawl
@synchronous
async def test_wizard_commands_on_shipped_maps():
    async with playing(corridor("{."), "room", "D:2", game=str(CRAWL)) as player:
        await player.press("&~Snake:$", "enter")
        assert "Place: Snake:4" in player.status
        await player.press("&", "ctrl+l")
        assert re.search(r"snake\w+ +primary", player.text)
        await player.press("q", "&Lsewer_entry_a", "enter")
        assert "Placed portal_sewer_entry_a at" in player.log
        await player.press("&Pportal_sewer_entry_b", "enter")
        assert re.search(r"Place: D:\d +portal_sewer_entry_b", player.status)
        await player.press("&Psewer_kobolds", "enter", ">")
        assert re.search("Place: Sewer +sewer_kobolds", player.status)
