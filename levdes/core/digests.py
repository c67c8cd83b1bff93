"""Short names for contents, by which a kept result tells that nothing has changed."""

import os
import sys
from functools import cache
from hashlib import blake2b
from pathlib import Path

_COMPUTING = ("core", "engine", "service")


def digest_of(*parts: object) -> str:
    """The parts may hold no set, since its order differs between processes."""
    return digest_of_bytes(ascii(parts).encode())


def digest_of_bytes(data: bytes) -> str:
    return blake2b(data, digest_size=10).hexdigest()


@cache
def levdes_digest() -> str:
    """Of the code that results come from. Two installs may share a version number."""
    package, digests = Path(__file__).parent.parent, []
    for part in _COMPUTING:
        for parent, folders, names in os.walk(package / part):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            for name in sorted(name for name in names if not name.startswith(".")):
                with open(os.path.join(parent, name), "rb", buffering=0) as file:
                    digests.append(digest_of_bytes(file.read()))
    return digest_of(sys.version_info[:2], digests)
