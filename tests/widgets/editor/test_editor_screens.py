import pytest

from levdes.core.findings import Finding
from levdes.core.locations import shipped
from tests.widgets.editor.harness import VAULT, EditorApp, send

SCREENS = {
    "suggestions": ["down", "end", "enter", *"kf", "tab", *"O = enter_s", "tab"],
    "replace": ["ctrl+backslash", "x", "tab", "c", "enter"],
    "drawing": ["ctrl+d", "tab", "tab", "ctrl+k", "down", "enter", *["down", "right"] * 2, "down"],
    "reference": ["f2", *"nsub", "enter"],
    "templates": ["ctrl+n"],
    "unsaved": ["#", "ctrl+q"],
}
FINDING = Finding(
    file="a", line=3, rule="r", family="logic", severity="warning", message="gnoll is never used"
)


@pytest.fixture(autouse=True)
def utf8(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, screen):
    async def arrive(pilot):
        await pilot.pause()
        pilot.app.pane.show_findings([FINDING])
        await send(pilot.app, *SCREENS[screen])

    assert snap_compare(EditorApp(text=VAULT), terminal_size=(70, 18), run_before=arrive)


def test_highlighting(snap_compare):
    app = EditorApp(text=(shipped("examples") / "variety.des").read_text())
    assert snap_compare(app, terminal_size=(86, 66))
