"""Which egos a checkout refuses on which items, by following its own test of each pair."""

import re

from levdes.engine.game.readers.cpp import Code, enclosed, strings
from levdes.engine.game.readers.predicates import may_hold
from levdes.engine.game.readers.source_files import SourceFiles

# A class, the array of its egos' names, and the enum member that comes before the first of them.
_CLASSES = (
    ("weapon", "weapon_brands", "SPWPN_NORMAL"),
    ("armour", "armour_egos", "SPARM_NORMAL"),
    ("missile", "missile_brands", "SPMSL_NORMAL"),
)
_ENUMS = (
    "brand_type special_armour_type special_missile_type weapon_type armour_type missile_type"
    " equipment_type equipment_slot"
)


def read_misfits(files: SourceFiles) -> dict[str, list[str]]:
    """The egos that each item cannot have, by the item's name in its table."""
    parser, maker = files.code("mapdef.cc"), files.code("makeitem.cc")
    tables = files.code("item-prop.cc itemprop.cc")
    constants = _constants(files.code("item*prop-enum.h equipment-*.h enum.h"))
    knows_launchers = "DAMV_NON_MELEE" in tables.text
    misfits = {}
    for category, array, normal in _CLASSES:
        test = f"is_{category}_brand_ok"
        if test not in parser.text or normal not in constants:
            continue
        fits, egos = may_hold(maker.function(test)), strings(" ".join(parser.array(array)))
        asked = set(re.findall(r"\b(is_\w+_type)\(type\)", maker.function(test)))
        kinds = {name: tables.function(f"bool {name}") for name in asked}
        for row in tables.array(f"{category.capitalize()}_prop"):
            member, *fields = enclosed(row, 0)[0] or [""]
            if member not in constants or not fields:
                continue
            values = constants | {"type": constants[member], "strict": 0}
            if (slot := re.search(r"\b(?:EQ|SLOT)_\w+", row)) and slot[0] in constants:
                values["slot"] = constants[slot[0]]
            for name, body in kinds.items():
                if listed := re.findall(r"== (\w+)", body):
                    values[name] = member in listed
            if knows_launchers:
                values["is_range_weapon"] = "DAMV_NON_MELEE" in row
            numbered = enumerate(egos, constants[normal] + 1)
            refused = [ego for brand, ego in numbered if not fits(values | {"brand": brand})]
            misfits["".join(strings(fields[0])).lower()] = refused
    return misfits


def _constants(code: Code) -> dict[str, int]:
    return {member: value for name in _ENUMS.split() for member, value in code.enum(name).items()}
