"""Random descriptions: sound ones, ones with odd values, and damaged text."""

import re

EDGE_NUMBERS = [0, 1, -1, -2, 2, 31, 32, 33, -31, -32, -33, 99, 100, 101, 65535, 70000]
ODD_NUMBERS = ["-", "--3", "1-2", "007", "-0", "2147483647", "4294967297", "9" * 30, "-" + "9" * 30]
ODD_NAMES = ["", "x" * 23, "x" * 24, "é" * 11, "é" * 12, "a\nb", "a\0b", "none", "# x", "d0", "l0"]
FLAGS = ["town", "hellish", "mazelike", "roguelike", "unaligned", "noalign", "lawful", "chaotic"]
SCRAPS = [
    *'"#:(),@+-%\r\n\t\0\x0c é\ufeff',
    *["\r\n", "\n#", "up", "portal", "no_down", "LEVEL", "DUNGEON", "ENTRY: 2", "7", '"l0"'],
    *["RNDCHAINLEVEL", "\n# note\n"],
]


class Author:
    """`oddness` is the chance that any one value is an unusual one."""

    def __init__(self, random, oddness):
        self.random, self.oddness = random, oddness
        self.levels, self.anchors = 0, []

    def description(self):
        count = self.random.choice([15, 16, 17, 18]) if self.odd() else self.random.randint(1, 4)
        lines = [self.statement(0, count)] if self.odd() else []
        for number in range(count):
            self.anchors = []
            chance = self.maybe(self.number(1, 100), 0.1)
            head = f"{self.name(f'd{number}')} {self.bones()} {self.range(4, 12)} {chance}"
            lines.append(f"DUNGEON: {head}")
            if number + 1 < count and not self.odd():
                lines.append(f'BRANCH: "d{number + 1}" @ {self.range(1, 4)}')
            lines += [self.statement(number, count) for _ in range(self.random.randrange(8))]
        return self.random.choice(["\n", "\n", "\r\n", " ", "\n# note\n"]).join(lines) + "\n"

    def statement(self, dungeon, count):
        kind = self.random.random()
        if kind < 0.55:
            return self.level()
        if kind < 0.7:
            target = self.random.randrange(0 if self.odd() else dungeon + 1, count + 1)
            chain, where = self.where()
            way = self.random.choice(["", "stair", "no_up", "no_down", "portal"])
            direction = self.random.choice(["", "up", "down"])
            return f"{chain and 'CHAIN'}BRANCH: {self.name(f'd{target}')} {where} {way} {direction}"
        return self.setting()

    def level(self):
        name = self.name(f"l{self.levels}")
        self.levels += 1
        chain, where = self.where()
        chance, variants = self.maybe(self.number(1, 100), 0.25), self.maybe(self.number(1, 9), 0.3)
        if not chance or self.odd():
            self.anchors.append(name)
        keyword = {(0, 0): "LEVEL", (0, 1): "RNDLEVEL", (1, 0): "CHAINLEVEL", (1, 1): "RNDCHLEVEL"}
        start = keyword[bool(chain), bool(variants)]
        return f"{start}: {name} {self.bones()} {where} {chance} {variants}"

    def where(self):
        anchors = self.anchors if self.odd() else self.anchors[1:]
        if anchors and self.random.random() < 0.5:
            return "chain", f"{self.name(self.random.choice(anchors)[1:-1])} + {self.range(-2, 3)}"
        if self.random.random() < 0.2:
            return "", f"@ ({self.number(-5, -3)}, {self.number(-1, 2)})"
        return "", f"@ {self.range(1, 6)}"

    def setting(self):
        keyword, value = self.random.choice(
            [
                ("ENTRY", self.number(-3, 3)),
                ("PROTOFILE", self.name(self.random.choice(["p", "longer", "the longest"]))),
                ("DESCRIPTION", self.flag(FLAGS[1:4])),
                ("LEVELDESC", self.flag(FLAGS[:4])),
                ("ALIGNMENT", self.flag(FLAGS[4:])),
                ("LEVALIGN", self.flag([*FLAGS[4:], "neutral"])),
            ]
        )
        return f"{keyword}: {value}"

    def odd(self):
        return self.random.random() < self.oddness

    def maybe(self, text, chance):
        return text if self.random.random() < chance else ""

    def flag(self, usual):
        return self.random.choice(FLAGS if self.odd() else usual)

    def name(self, usual):
        return f'"{self.random.choice(ODD_NAMES) if self.odd() else usual}"'

    def bones(self):
        return self.name(self.random.choice(["none", *"ABCDEFGH"]))

    def number(self, low, high):
        odd = self.odd()
        return str(self.random.choice(EDGE_NUMBERS + ODD_NUMBERS if odd else range(low, high + 1)))

    def range(self, low, high):
        return f"({self.number(low, high)}, {self.number(0, 4)})"


def damaged(text, random):
    pieces = re.findall(r'"[^"]*"|\w+|\s+|.', text, re.DOTALL)
    for _ in range(random.randint(1, 3)):
        index = random.randrange(len(pieces))
        piece, scrap = pieces[index], random.choice(SCRAPS)
        pieces[index] = random.choice(["", scrap, scrap + piece, piece * 2, piece[:-1]])
    return "".join(pieces[: random.choice([None, None, None, random.randrange(len(pieces))])])


def any_description(random):
    text = Author(random, random.choice([0, 0.01, 0.03, 0.1])).description()
    return damaged(text, random) if random.random() < 0.35 else text
