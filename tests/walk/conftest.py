import pytest

from tests.walk.walker import Walker


@pytest.fixture
def start():
    """Begins walks, and ends them after the test."""
    walkers = []

    def begin(*arguments, **options):
        walkers.append(Walker(*arguments, **options))
        return walkers[-1]

    yield begin
    for walker in walkers:
        walker.session.close()


@pytest.fixture
def alone(start):
    """Walks a map as written: unturned, and with no level around it."""
    return lambda *arguments, **options: start(*arguments, bare=True, **options)
