"""The compiler beside the real one: the same verdict, and the same bytes."""

import re
import subprocess
from random import Random

import pytest

from levdes.dungeon.binary import pack
from levdes.dungeon.nethack_build import Build
from levdes.dungeon.preprocess import decode
from levdes.dungeon.reader import read_as_dgn_comp
from tests.dungeon.generate import any_description
from tests.dungeon.helpers import CORPUS, CORPUS_FILES, EXAMPLE, MAIN, findings_of
from tests.needs import DGN_COMP, needs_nethack, needs_shared

pytestmark = needs_nethack


def agree(text):
    """Whether both accept it. The game's build resolves options before dgn_comp runs."""
    data = re.sub(rb"(?m)^%\w+", b" ", text.encode())
    real = subprocess.run([DGN_COMP], input=data, capture_output=True, check=False)
    description, refusals = read_as_dgn_comp(decode(data), "test.def", Build())
    assert bool(refusals) == bool(real.returncode), (text, real.stderr, refusals)
    if refusals:
        assert any(finding.severity == "error" for finding in findings_of(text)), text
    else:
        assert pack(description) == real.stdout, text
    return not refusals


@pytest.mark.parametrize("seed", range(4))
def test_generated_descriptions(seed):
    random = Random(seed)
    accepted = sum(agree(any_description(random)) for _ in range(200))
    assert 50 < accepted < 150


def levels(count):
    return "".join(f'LEVEL: "level{n}" "none" @ (1, 0)\n' for n in range(count))


def branches(count):
    return "".join(f'BRANCH: "branch{n}" @ (1, 0)\n' for n in range(count))


def dungeons(count):
    return "".join(f'DUNGEON: "d{n}" "none" (1, 0)\n' for n in range(count))


CORNERS = {
    "empty": ("", True),
    "only a comment": ("# note\n", True),
    "a last comment with no newline": (MAIN + "# note", False),
    "an indented comment": (MAIN + " # note\n", False),
    "a byte order mark": ("\ufeff" + MAIN, True),
    "a curly quote between statements": (MAIN + "“ anything", True),
    "a curly quote in a statement": (MAIN + "PROTOFILE: “x”", False),
    "words with no space": (MAIN + 'BRANCH:"b"@(1,0)no_downupENTRY:2', True),
    "a shorter second protofile": (MAIN + 'PROTOFILE: "longer" PROTOFILE: "x"', True),
    "a level above the dungeon": (levels(1) + MAIN + levels(2), True),
    "settings above the dungeon": ("ENTRY: 2 LEVALIGN: lawful\n" + MAIN, True),
    "no dungeon": ("ENTRY: 2", False),
    "the manual's spelling": (
        MAIN + levels(2) + 'RNDCHAINLEVEL: "c" "C" "level1" + (1, 0) 2',
        False,
    ),
    "a chain from the second": (MAIN + levels(2) + 'CHAINLEVEL: "c" "C" "level1" + (1, 0)', True),
    "a chain from the first": (MAIN + levels(2) + 'CHAINLEVEL: "c" "C" "level0" + (1, 0)', False),
    "fewer branches than dungeons": (dungeons(2) + branches(1), False),
    "16 dungeons": (dungeons(16), True),
    "17 dungeons": (dungeons(17), False),
    "51 levels": (MAIN + levels(51), True),
    "51 levels, then a protofile": (MAIN + levels(51) + 'PROTOFILE: "x"', True),
    "52 levels": (MAIN + levels(52), False),
    "33 branches after a level": (MAIN + levels(1) + branches(33), True),
    "33 branches before a level": (MAIN + branches(33) + levels(1), True),
    "34 branches": (MAIN + branches(34), False),
}


@pytest.mark.parametrize("name", CORNERS)
def test_corners(name):
    text, accepted = CORNERS[name]
    assert agree(text) == accepted


def test_the_example():
    assert agree(EXAMPLE.read_text())


@needs_shared
@pytest.mark.parametrize("name", CORPUS_FILES)
def test_real_files(name):
    assert agree((CORPUS / name).read_text()) == name.startswith("nethack")
