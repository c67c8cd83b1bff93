"""Damages a sound file a little, so that a reader gets well into it before it meets the fault."""

import re
from contextlib import contextmanager

from hypothesis import note
from hypothesis import strategies as st

# Hypothesis's own numbers favour the ends of a range, which would spare the middle of a file.
CHANCES = st.randoms(use_true_random=True)

_TOKEN = re.compile(r"\w+|\S")
_VALUES = ["0", "-1", "1", "999999", "9" * 30, "1.5", "A_CONSTANT", "a_name", "f()", '"a"', "²", ""]
_MARKS = [*"{}()[],;:=?!%/*\"'\\\n\0", "/*", "//", "\n#if 0\n", "\n#else\n", "'\"'", "\ufffd"]


def damaged(text, chance):
    """One to three slips. Most leave the syntax whole, and change only what it means."""
    for _ in range(chance.randint(1, 3)):
        tokens = list(_TOKEN.finditer(text))
        words = [token for token in tokens if token[0].isalnum() or "_" in token[0]]
        if not words:
            break
        text = chance.choice(_SLIPS)(text, tokens, words, chance)
    return text


@contextmanager
def damaging(folder, names, chance):
    """One of the files is damaged for the while."""
    path = folder / chance.choice(names)
    sound = path.read_bytes()
    note(f"{path.name}:\n{(text := damaged(sound.decode(), chance))}")
    path.write_bytes(text.encode())
    try:
        yield
    finally:
        path.write_bytes(sound)


def _put(text, token, new):
    return text[: token.start()] + new + text[token.end() :]


def _odd_value(text, tokens, words, chance):
    return _put(text, chance.choice(words), chance.choice(_VALUES))


def _other_word(text, tokens, words, chance):
    return _put(text, chance.choice(words), chance.choice(words)[0])


def _stray_mark(text, tokens, words, chance):
    token = chance.choice(tokens)
    return _put(text, token, chance.choice(_MARKS) + chance.choice(["", token[0]]))


def _cut(text, tokens, words, chance):
    start = chance.choice(tokens).start()
    return text[:start] + text[start + chance.choice([1, 5, 40, len(text)]) :]


def _moved_line(text, tokens, words, chance):
    lines = text.split("\n")
    line = lines.pop(chance.randrange(len(lines)))
    for _ in range(chance.randrange(3)):
        lines.insert(chance.randint(0, len(lines)), line)
    return "\n".join(lines)


_SLIPS = (_odd_value, _odd_value, _other_word, _other_word, _stray_mark, _cut, _moved_line)
