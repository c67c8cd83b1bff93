import pytest

from levdes.editing.outline import sections
from levdes.engine.syntax.map_starts import map_names
from levdes.engine.syntax.parser import parse


@pytest.mark.parametrize("second", ["NAME: b", "  NAME: b", "NAME :b \r", "Name: b", "name:\tb"])
def test_the_parser_the_editor_and_the_index_see_the_same_maps(second):
    text = f"NAME: a\nMONS: orc \\\nname:grum\n# NAME: c\n{second}\nMAP\n.\nENDMAP\n"
    maps = [("a", 1), ("b", 5)]
    assert [(source.name, source.line) for source in parse(text, "t.des").maps] == maps
    assert [(section.name, section.top + 1) for section in sections(text.split("\n"))] == maps
    assert list(map_names(text)) == maps
