from tests.walk.walker import corridor, flat, room

ISLANDS = room(
    """
    XXXXXXXXXXXXX
    X{}l$x_X$X|XX
    XXXXXXXXXXXXX
    """,
    "KFEAT: _ = altar_xom\nKPROP: | = no_tele_into",
)


def test_each_cell_is_marked_with_what_it_needs(alone):
    walker = alone(ISLANDS, era="modern")
    overlays = [walker.look((x, 1)).overlay.removeprefix("overlay.") for x in (2, 4, 6, 8, 10)]
    assert overlays == ["", "flight", "digging", "teleport", "unreachable"]
    assert "stairs down 1/1" in walker.panel
    assert "altars 0/1 digging" in walker.panel
    assert "loot 0/3" in walker.panel


def test_the_verdict_follows_the_walker(alone):
    walker = alone(ISLANDS, era="modern")
    assert "loot 1/3" in walker.press("ff").panel
    assert "stairs down 0/1 teleport" in walker.press("x", "l" * 7, "T").panel


def test_the_full_verdict_names_each_goal(alone):
    page = alone(ISLANDS, era="modern").press("%").view.page
    assert "needs digging altar of Xom 6,1 of room" in " ".join(flat(page.lines).split())


def test_zones_get_different_colours(alone):
    walker = alone(corridor("{.x."), era="modern").press("z")
    assert walker.look((2, 1)).overlay != walker.look((4, 1)).overlay
    assert "2 zones" in walker.panel
    assert walker.press("z").look((4, 1)).overlay == ""


def test_examining_gives_the_spec_the_flags_and_the_source_lines(alone):
    headers = "KPROP: ? = bloody\nSUBST: ? = 1\nMONS: orc warrior name:Grum ; dagger"
    walker = alone(corridor("{?", headers), era="modern")
    notes = flat(walker.press("xlv").view.page.lines)
    assert "floor  at 2,1 of room" in notes
    assert "7 Grum (orc warrior)  orc warrior name:Grum" in notes
    assert "properties: " in notes
    assert "bloody" in notes
    assert "6 SUBST: ? = 1" in notes
    assert walker.view.result.source == ("test.des", 10, 3)
