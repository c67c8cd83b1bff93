import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygments.lexers import get_lexer_for_filename
from pygments.token import Comment, Error, Keyword, Name, Number, String

from levdes import lexer
from levdes.lexer import DesLexer
from tests.needs import CRAWL, needs_crawl


def tokens(text):
    return [(token, value) for _, token, value in DesLexer().get_tokens_unprocessed(text)]


def test_pygments_finds_the_plugin():
    assert isinstance(get_lexer_for_filename("shrine.des"), DesLexer)


@pytest.mark.parametrize(
    ("text", "token", "value"),
    [
        ("NAME: a!b", Name.Class, " a!b"),
        ("MONS: orc w:30", lexer.HEADER, "MONS:"),
        ("MONS: orc w:30", Name.Attribute, "w:"),
        ("MONS: orc w:30", Number, "30"),
        ("MONS: orc / \\\n  gnoll", String, "gnoll"),
        ("SUBST: ? = w:30 l", lexer.DEEP_WATER, "w"),
        ("SUBST: ? = w:30 l", Number, ":30"),
        ("NSUBST: ? = 2:1 / *:.", lexer.MONSTER, "1"),
        ("  # note", Comment.Single, "  # note"),
        (": if a then", Keyword.Reserved, "if"),
        ("validate {{ return 1 }}", Keyword.Reserved, "return"),
        ("{{\n--[[\nend\n]]\n}}", Comment.Multiline, "end"),
        ("MARKER: O = lua:f(\\\n 12)", Number.Integer, "12"),
        ("MAP\nxx.\nENDMAP", lexer.WALL, "xx"),
        ("MAP\n.\tx\nENDMAP", Error, "\t"),
        ("KFEAT: # = iron_grate\nMAP\n##\nENDMAP", lexer.FEATURE, "##"),
        ("MAP\n.xx\nENDMAP\nKMONS: x = orc", lexer.MONSTER, "xx"),
        (': kitem("Q = gold")\nMAP\n.QQ\nENDMAP', lexer.ITEM, "QQ"),
        ("SUBST: a = x, ? = .\nMAP\n??\nENDMAP", lexer.PLACEHOLDER, "??"),
        ("NAME: a\nKMONS: x = orc\nNAME: b\nMAP\nxx\nENDMAP", lexer.WALL, "xx"),
        ("NAME: a\n{{\nNAME: b\nMAP\nxx", lexer.WALL, "xx"),
    ],
)
def test_token(text, token, value):
    assert (token, value) in tokens(text)


PIECES = [*"\n\n\r\t \\:=,/#x\"'\f", "MAP", "ENDMAP", "NAME:", "{{", "}}", "[[", "]]", "--"]
PIECES += ["SUBST:", "MARKER:", "lua:", "MONS:"]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_no_text_is_lost(text):
    assert "".join(value for _, value in tokens(text)) == text


@needs_crawl
def test_a_real_file_lexes_whole_and_without_errors():
    text = (CRAWL / "dat/des/portals/trove.des").read_text()
    found = tokens(text)
    assert "".join(value for _, value in found) == text
    assert not [value for token, value in found if token is Error]
