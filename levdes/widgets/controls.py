"""Textual's input and list, made safe for any text and any size."""

from textual.widgets import Input, OptionList

from levdes.core.printable import printable


class TextInput(Input):
    """A pasted control character would go to the terminal raw."""

    def on_mount(self) -> None:
        self.cursor_blink = False  # blinking sends bytes for ever

    def validate_value(self, value: str) -> str:
        return printable(value)


class PagedList(OptionList):
    """With no room to be drawn in, OptionList lays out no lines, and paging through them fails."""

    def action_page_down(self) -> None:
        if self.scrollable_content_region.area:
            super().action_page_down()  # type: ignore[no-untyped-call]
        else:
            self.action_cursor_down()

    def action_page_up(self) -> None:
        if self.scrollable_content_region.area:
            super().action_page_up()  # type: ignore[no-untyped-call]
        else:
            self.action_cursor_up()
