"""Half-typed and mangled files give findings, never an exception."""

from hypothesis import given
from hypothesis import strategies as st

from levdes.core.dice import Dice
from levdes.core.locations import shipped
from levdes.engine.syntax.headers import KEYWORDS
from tests.engine.rolling import roller_of, vault

TOUR = (shipped("examples") / "tour.des").read_text()
ERAS = st.sampled_from(["0.5", "0.6", "modern"])
VALUE = st.lists(
    st.sampled_from(
        [*"ax.1?= :/,*-%!$;|\\\"'é0", "w:", "lua:", "feat:", "rat", "D:", "99999999999"]
    ),
    max_size=8,
).map("".join)


def assert_rolls_or_says_why(text, era="modern"):
    roller = roller_of(text, era)
    lines = text.count("\n") + 1
    for source in roller.file.maps[-2:]:
        made = roller.roll(source.name, Dice(1))
        assert len(made.glyphs) == len(made.ground) == made.width * made.height
        for problem in (*made.problems, *roller.summary(source.name).problems):
            assert problem.message
            assert 1 <= problem.line <= lines


@given(st.integers(0, len(TOUR)))
def test_any_prefix_of_a_file(length):
    assert_rolls_or_says_why(TOUR[:length])


@given(st.lists(st.tuples(st.sampled_from(sorted(KEYWORDS)), VALUE), max_size=8), ERAS)
def test_any_headers(headers, era):
    assert_rolls_or_says_why(vault("\n".join(f"{k}: {v}" for k, v in headers), "ax.1?"), era)
