"""Help pages for the faults that the parser and the roller report by themselves."""

from levdes.engine.checks.facts.rule import Rule

# fmt: off
_OF_THE_PARSER = (
    Rule("file-encoding", "syntax", "error", """The game cannot read a file saved in this way.

        It refuses a byte-order mark, UTF-16, and lines that end in a lone CR. Save the file as
        UTF-8 with no mark; LF and CRLF are both fine."""),
    Rule("not-a-vault-file", "syntax", "error", """The file is for NetHack, not for Crawl.

        NetHack's level files are also named `.des`, and levdes does not read them. For a
        `dungeon.def`, use `levdes dungeon`."""),
    Rule("missing-name", "syntax", "error", """A header or a MAP belongs to no map.

        Every map starts with a `NAME:` line. A `default-depth:` line ends the map before it."""),
    Rule("duplicate-name", "syntax", "error", """Two maps have the same name.

        Names must differ across all of the game's files, or it will not start. By custom a name
        starts with its author's: `NAME: ann_flooded_shrine`."""),
    Rule("stray-text", "syntax", "error", """A line is not a header, Lua or a comment.

        The usual causes are a missing colon, a missing `MAP`, a header that runs on without a
        backslash, and a Lua block closed early by a line such as `t = {{1, 2}}`."""),
    Rule("unknown-header", "syntax", "error", """The game has no header of this name.

        Correct the spelling. Headers have also come and gone over the years: if the file is for
        another version, give `--game` or `--era`."""),
    Rule("header-spelling", "syntax", "error", """A header is not written exactly right.

        The game takes `DEPTH:`, but neither `depth:` nor `DEPTH :`."""),
    Rule("bad-header-value", "syntax", "error", """A header's value is missing or malformed.

        A list cannot have an empty entry, or end in a comma. Tags are separated by spaces:

            MONS: rat, bat
            TAGS: no_rotate transparent"""),
    Rule("trailing-comment", "syntax", "error", """A comment follows a header on the same line.

        The game refuses it after most headers. After SUBST and its kin it reads the comment as
        more glyphs, so this also turns floor into `#`, `n`, `o`, `t` and `e`:

            SUBST: . = w # note

        Put the comment on a line of its own."""),
    Rule("no-final-newline", "syntax", "warning", """A last line with no newline is ignored.

        Add a newline at the end of the file."""),
    Rule("unclosed-lua", "syntax", "error", """A `{{` block is never closed.

        A block ends at the first line that ends in `}}`. Nothing may follow on that line."""),
    Rule("map-keyword", "syntax", "error", """The game does not recognise this `MAP`.

        It must stand alone on its line, in capitals, from the first column."""),
    Rule("missing-endmap", "syntax", "warning", """A MAP has no ENDMAP.

        The game reads on, taking the next map for more rows, until a blank line makes it refuse
        the file. Add `ENDMAP` under the last row."""),
    Rule("endmap-as-row", "syntax", "warning", """An `ENDMAP` is read as one more row of the map.

        It must stand alone on its line, in capitals, from the first column, with no comment."""),
    Rule("blank-row", "syntax", "error", """There is a blank line inside a map.

        For a row that is all outside the vault, draw a spare glyph and remove it with CLEAR."""),
    Rule("tab-in-map", "syntax", "warning", """A row holds a tab.

        The game ends the row there, and loses the rest of it. Use spaces."""),
    Rule("non-ascii-glyph", "syntax", "warning", """A row holds a character that is not ASCII.

        The game makes a cell of each byte, so the rest of the row shifts. Use an ASCII glyph."""),
)
_OF_THE_ROLLER = (
    Rule("bad-spec", "syntax", "error", """The game refuses the form of a header's value.

        The message says what it expects. The same goes for a value passed from Lua.

            NSUBST:  ? = w:30 l / t     a weight needs a count: 1 = w:30 l / t
            SHUFFLE: ab / c             blocks must be equally long"""),
    Rule("bad-depth", "syntax", "error", """A range of levels is malformed.

        Ranges are separated by commas, and the shallower level comes first:

            DEPTH: D:3-5, Lair, Elf:2-, !Elf:$"""),
    Rule("unknown-name", "bad-name", "error", """No monster, item or the like has this name.

        It is an error where the game's full list is at hand, as in a checkout. An install lists
        only most of its names, so there it is a warning. With no list, nothing is reported.

            MONS: orc wizzard

        It is also a warning where the game carries on without the name, as it does for a level's
        tile, and in some versions for an item that has alternatives."""),
    Rule("misread-spec", "bad-name", "warning", """The game takes a spec, but not as it is meant.

        It ignores a weight with a space in it (`w: 20`), a range of quantities (`q:2-3`), and a
        monster's name beside `place:`. It may read a weight of 0 as 10."""),
    Rule("unknown-flag", "bad-name", "error", """No mask, property or flag has this name.

        Masks and properties are easily confused: `no_tele_into` is a KPROP, and `no_monster_gen`
        a KMASK."""),
    Rule("lua-syntax", "syntax", "error", """The map's Lua does not compile.

        All of a map's `:` lines and headers make one chunk, so a missing `end` shows only at its
        last line. Lua writes "not equal" as `~=`."""),
    Rule("lua-error", "lua-error", "error", """The map's Lua raises an error.

        It may do so only at some places or in some rolls: the finding's seed and place replay it.
        A function from another `.des` file is not there when the game starts from its cache, so
        keep shared helpers in a `.lua` file."""),
    Rule("validate-error", "lua-error", "error", """The map's `validate` block raises an error.

        The game shows the error to the player, and counts the try as failed."""),
    Rule("limit-exceeded", "lua-error", "error", """A roll goes past one of levdes's limits.

        A roll may take 5 seconds and 512 MB, and nest subvaults or `require` 32 deep. The usual
        cause is a loop that never ends, which would hang the game."""),
    Rule("conditional-map", "logic", "warning", """Lua cannot choose between MAP blocks.

        The game joins all of a map's MAP blocks, whatever Lua stands between them. Use two maps, or
        SUBST. (0.5 does let Lua choose, but it is an error if Lua skips them all while the file
        loads.)"""),
    Rule("map-too-big", "syntax", "error", """The map is too big for its ORIENT.

        An encompass map may be 80x70; north and south 80x46; east and west 53x70; any other 53x46.
        A map for the Abyss may be 28x23."""),
    Rule("no-possible-exit", "no-exit", "error", """The game refuses a map with no way in or out.

        Put an `@`, a door or floor on its edge, or a stair inside it. Tag it `no_exits` if it is
        meant to be sealed."""),
    Rule("not-placeable", "never-placed", "error", """Nothing can select the map.

        Give it a DEPTH, a PLACE, or a tag that is more than a flag such as `no_rotate`."""),
    Rule("temple-altars", "never-placed", "error", """A temple's altars do not suit its tags.

        A temple needs the glyph `B`, with its usual meaning. A map tagged
        `temple_overflow_generic_3` needs exactly three."""),
    Rule("no-subvault", "bad-name", "error", """There is no map to use for a SUBVAULT.

        Either no map has the tag, or all that do are ruled out by their DEPTH or used up. Without
        `allow_dup` a subvault can be used only once, even within one parent."""),
    Rule("subvault-too-big", "lua-error", "error", """No map with a SUBVAULT's tag fits.

        A subvault must fit the rectangle around the SUBVAULT's glyphs, as drawn or turned."""),
    Rule("subvault-broken", "lua-error", "error", """A map uses a subvault that cannot be read.

        Mend the subvault, whose own finding says how."""),
    Rule("subvault-cycle", "lua-error", "error", """Subvaults hold each other without end.

        The message names the maps. Take the tag off one of them."""),
)
# fmt: on
RAISED = (*_OF_THE_PARSER, *_OF_THE_ROLLER)
