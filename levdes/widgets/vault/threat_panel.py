"""A dialog with a map's XP, monsters and loot, beside those of its peers."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from levdes.core.printable import printable
from levdes.engine.threat.figures import Peer
from levdes.preview.notes import Note
from levdes.preview.threat_page import ThreatWatcher
from levdes.report.text.threat_text import detail_lines, peer_lines, peer_words, summary_lines
from levdes.report.words import counted
from levdes.settings.actions import THREAT
from levdes.widgets.bindings import bindings
from levdes.widgets.note_lines import as_text
from levdes.widgets.picker import Picker, PickerEntry
from levdes.widgets.shell import shell_of
from levdes.widgets.textual_theme import theme_of

_NAMED_PEERS, _LISTED_PEERS = 3, 20


class ThreatPanel(ModalScreen[str | Peer | None]):
    """Dismissed with a seed to show, a peer to go to, or None."""

    DEFAULT_CSS = """
    ThreatPanel, ThreatPanel:ansi { align: center top; background: transparent; }
    ThreatPanel > VerticalScroll {
        width: 96; max-width: 100%; height: auto; max-height: 100%; padding: 0 1;
        background: $surface; border: round $primary; border-title-style: bold;
        scrollbar-size-vertical: 1;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = bindings(THREAT.actions)

    def __init__(self, title: str, watcher: ThreatWatcher) -> None:
        super().__init__()
        self._watcher, self._text = watcher, Static()
        self._page = VerticalScroll(self._text)
        self._page.border_title = Content(printable(title))

    def compose(self) -> ComposeResult:
        yield self._page

    def on_mount(self) -> None:
        self._watcher.changed = self._show
        self._show()

    def _show(self) -> None:
        if not self.is_attached:
            return
        threat, label = self._watcher.page.threat, shell_of(self).config.keymap.label
        self._text.update(as_text(self._note_lines(), theme_of(self)))
        keys = [f"{label('show_worst')} shows the worst"] * bool(threat and threat.worst)
        keys += [f"{label('go_to_peer')} goes to a peer"] * bool(threat and threat.nearest_peers)
        keys.append(f"{label('close_threat')} closes")
        self._page.border_subtitle = Content(", ".join(keys))

    def _note_lines(self) -> Iterator[Note]:
        page = self._watcher.page
        status = [[(page.status, "muted")]] if page.status else []
        if not (threat := page.threat):
            yield from status
            return
        yield from summary_lines(threat)
        yield [(f"From {counted(threat.tally.rolls, 'roll')}.", "muted")]
        yield from [[], *status, *peer_lines(threat)] if status or threat.peers else ()
        if nearest := threat.nearest_peers[:_NAMED_PEERS]:
            yield [("Nearest: ", "muted"), (", ".join(peer.name for peer in nearest), "link")]
        yield from detail_lines(threat)

    def action_show_worst(self) -> None:
        if (threat := self._watcher.page.threat) and threat.worst:
            self.dismiss(threat.worst.seed)

    def action_go_to_peer(self) -> None:
        def go(peer: Peer | None) -> None:
            if peer:
                self.dismiss(peer)

        threat = self._watcher.page.threat
        if nearest := threat and threat.nearest_peers[:_LISTED_PEERS]:
            entries = [PickerEntry(peer, peer.name, peer_words(peer)) for peer in nearest]
            self.app.push_screen(Picker("Nearest peers", entries), go)

    def action_threat_down(self) -> None:
        self._page.scroll_down(animate=False)

    def action_threat_up(self) -> None:
        self._page.scroll_up(animate=False)

    def action_close_threat(self) -> None:
        self.dismiss(None)
