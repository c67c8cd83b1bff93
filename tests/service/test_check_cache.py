"""Whatever is edited, answers from the cache agree with fresh ones, and little is done again."""

import os
from itertools import count
from random import Random

import pytest

from levdes.core.limits import Stopwatch
from levdes.core.locations import no_kept_results
from levdes.core.topics import recording
from levdes.engine.checks.checker import check_map
from levdes.engine.checks.settings import Settings
from levdes.engine.contents import indexing
from levdes.engine.contents.query import MapQuery, answer
from levdes.engine.contents.store import ContentsIndex
from levdes.engine.dependencies import kept_results
from levdes.engine.dependencies.batches import in_this_process
from levdes.engine.game import finder
from levdes.engine.threat.peers import peers_of
from levdes.service import cached_check, check, fresh_check
from levdes.service.batch_workers import BatchWorkers
from levdes.service.check_batch import check_share
from levdes.service.document import Document
from levdes.service.workspace import Workspace
from tests.engine.contents.running import HERE
from tests.engine.game.bestiaries import bestiary_checkout, des
from tests.engine.game.checkouts import write

ROOM = "x@xx/x1Ax/xxxx"
OWN = "".join(
    [
        '{{\nfunction add_guard(e) e.kmons("1 = stoat") end\n}}\ndefault-depth: D:2\n',
        des("plain", "MONS: vole\nTAGS: pond_rim", "@1?", ""),
        des("closet", "", "x@xxx/x.x.x/xxxxx", ""),
        des("twice", "KMONS: 1 = vole\nKMONS: 1 = stoat", depth=""),
        des("helped", ": add_guard(_G)\n: if mood then end"),
        des("of_library", ": kmons('1 = ' .. keeper())"),
        des("borrower", ": if you.depth() == 2 then kmons('1 = ' .. lent()) end"),
        des("persistent", ": if dgn.persist.tide == 'high' then kmons('1 = wyrm') end"),
        des("parent", "MONS: vole\nSUBVAULT: A : inner", ROOM),
        des("far_parent", "MONS: vole\nSUBVAULT: A : outer", ROOM),
        des("piece", "TAGS: inner\nKFEAT: Z = floor", ".", ""),
        des("hopeful", "MONS: heron"),
        des("orphan", "TAGS: unrand waif", ".", ""),
    ]
)
FILES = {
    "dat/des/own.des": OWN,
    "dat/des/other.des": "{{\nfunction lent() return 'stoat' end\n}}\n"
    + des("far_piece", "TAGS: outer\nMONS: pike", "1", "")
    + des("bystander", "MONS: stoat")
    + des("setter", ": dgn.persist.tide = 'low'"),
    "dat/des/third.des": des("third", "MONS: vole"),
    "dat/dlua/util.lua": "function keeper() return 'vole' end\n",
    "dat/mons/heron.yaml": "",
    "ouch.cc": "// unread\n",
}
EDITS = {
    "nothing": ("own", "", "", set()),
    "a map": ("own", "@1?", "@1.", {"plain", "persistent"}),
    "its place": ("own", "NAME: plain", "#\n\nNAME: plain", {"persistent"}),
    "its silence": ("own", "NAME: closet", "# levdes: ignore closet\nNAME: closet", None),
    "its default-depth": ("own", "default-depth: D:2", "default-depth: D:3", None),
    "the prelude": ("own", "1 = stoat", "2 = stoat", None),
    "a name twice": ("own", "NAME: orphan", "NAME: helped", None),
    "a subvault": ("own", "KFEAT: Z = floor", "MONS: stoot", {"piece", "parent", "persistent"}),
    "a subvault's tag": ("own", "TAGS: inner", "TAGS: inmost", None),
    "a tag from Lua": ("own", "unrand waif", "unrand\n: tags('out' .. 'er')", None),
    "a far subvault": ("other", "MONS: pike", "MONS: pik", None),
    "a new subvault": ("third", "MONS: vole", "TAGS: inner\nMONS: vole, wyrm", None),
    "a new parent": ("third", "MONS: vole", "SUBVAULT: 1 : waif", None),
    "a new asker": ("third", "MONS: vole", "MONS: vole\nDESC: pond_rim", {"plain"}),
    "a new global": ("third", "MONS: vole", "MONS: vole\n: mood = 1", {"helped"}),
    "a clash": ("third", "NAME: third", "NAME: closet", None),
    "another prelude": ("other", "return 'stoat'", "return 'stoot'", None),
    "a field's value": ("other", "'low'", "'high'", None),
    "another file's map": ("third", "MONS: vole", "MONS: wyrm", set()),
    "the library": ("util", "'vole'", "'volle'", None),
    "the game's names": ("heron", "", "name: heron", None),
    "unread source": ("ouch", "unread", "still unread", set()),
}
"""The file, the old and the new text, and the maps that may be checked again, where that is few."""


class Checkout:
    """All its work is done in this process, and what a worker does starts afresh."""

    def __init__(self, top, monkeypatch):
        self.source, self.texts, self._clock = bestiary_checkout(top), {}, count(10**9)
        self.own, self.checked, self.rolled = "dat/des/own.des", set(), set()
        self.write(FILES)
        profile = indexing._profile_map
        monkeypatch.setattr(fresh_check, "run_tasks", self._run_tasks)
        monkeypatch.setattr(BatchWorkers, "warm_up", lambda *_: None)
        monkeypatch.setattr(BatchWorkers, "run", lambda _, *work: self._run_batches(*work))
        monkeypatch.setattr(
            indexing, "_profile_map", lambda r, name: self.rolled.add(name) or profile(r, name)
        )

    def write(self, texts):
        for name, text in texts.items():
            if self.texts.get(name) != text:
                write(self.source, {name: text})
                os.utime(self.source / name, (next(self._clock),) * 2)
        self.texts = self.texts | texts

    def edit(self, name):
        stem, old, new, _ = EDITS[name]
        (file,) = (file for file in FILES if f"{stem}." in file)
        self.write({file: self.texts[file].replace(old, new, 1)})

    def document(self):
        return Document(self.texts[self.own], self.source / self.own, str(self.source))

    def check(self, cache=True, **settings):
        self.checked = set()
        request = check.CheckRequest((self.document(),), Settings(rolls=4, **settings), cache=cache)
        result = check.run_check(request)
        return result.maps, result.found

    def search(self):
        """What `find` and peers give."""
        finder._open.cache_clear()
        self.rolled, roller = set(), Workspace().open(self.document())
        game, index = roller.game, ContentsIndex(roller.game, HERE)
        found = answer(index, index.maps, MapQuery([("monster", "*")]), game)
        return found, peers_of(roller.summary("plain"), game.place("D:2"), game, index)

    def _run_batches(self, job, batches):
        finder._open.cache_clear()
        return in_this_process(Stopwatch())(job, batches)

    def _run_tasks(self, tasks, jobs, warm):
        finder._open.cache_clear()
        workspace = Workspace()
        self.checked.update(name for task in tasks for name in task.names)
        return [(task, check_share(workspace, task)) for task in tasks]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setattr(cached_check, "MANY_MAPS", 0)
    return Checkout(tmp_path, monkeypatch)


@pytest.mark.parametrize("many_maps", [0, 100])
def test_a_check_agrees_with_a_fresh_one_after_each_kind_of_edit(checkout, monkeypatch, many_maps):
    monkeypatch.setattr(cached_check, "MANY_MAPS", many_maps)
    first, harmless = checkout.check(), set()
    for name in Random(many_maps).sample(sorted(EDITS), len(EDITS) // (2 if many_maps else 1)):
        checkout.edit(name)
        cached, checked = checkout.check(), checkout.checked
        assert cached == checkout.check(cache=False), name
        if not many_maps and EDITS[name][3] is not None:
            assert checked <= EDITS[name][3], name
        harmless |= {name} if cached == first else set()
        checkout.write(FILES)
        assert checkout.check() == first, name
    assert harmless <= {"nothing", "another file's map", "unread source"}


def test_the_files_beside_one_outside_the_game_count_too(checkout):
    def agrees():
        return (found := checkout.check()) == checkout.check(cache=False) and found

    checkout.own = "../../drafts/mine.des"
    checkout.write({checkout.own: des("mine", "MONS: vole\nSUBVAULT: A : nook", ROOM)})
    answers = [agrees()]
    for headers in "TAGS: nook", "TAGS: nook\nMONS: pik":
        checkout.write({"../../drafts/nook.des": des("nook", headers, ".", "")})
        answers.append(agrees())
    assert all(answers) and len(set(map(str, answers))) == 3


def test_a_search_and_peers_agree_with_fresh_ones_as_edits_add_up(checkout):
    answers = {str(checkout.search())}
    for name in Random(1).sample(sorted(EDITS), len(EDITS)):
        checkout.edit(name)
        cached, rolled = checkout.search(), checkout.rolled
        with no_kept_results():
            assert cached == checkout.search(), name
        assert name not in ("nothing", "unread source") or not rolled
        answers.add(str(cached))
    assert len(answers) > len(EDITS) // 2


def test_other_flags_and_another_levdes_have_results_of_their_own(checkout, monkeypatch):
    names = {report.name for report in checkout.check()[0]}
    checkout.search()
    checkout.check(seed="2")
    assert checkout.checked == names
    checkout.check()
    assert not checkout.checked
    monkeypatch.setattr(kept_results, "levdes_digest", lambda: "another")
    checkout.check()
    checkout.search()
    assert checkout.checked == names < checkout.rolled


def test_nothing_is_kept_if_a_file_changes_during_the_check(checkout, monkeypatch):
    def run_tasks(*arguments):
        checkout.edit("the library")
        return checkout._run_tasks(*arguments)

    fresh = checkout.check(cache=False)
    with monkeypatch.context() as patch:
        patch.setattr(fresh_check, "run_tasks", run_tasks)
        assert checkout.check() != fresh
    checkout.write(FILES)
    assert checkout.check() == fresh


def test_a_map_notes_the_same_topics_however_many_were_checked_before(checkout):
    def topics(workspace, name):
        with recording() as noted:
            check_map(workspace.open(checkout.document()), name, Settings(rolls=4))
        return noted

    shared, names = Workspace(), [source.name for source in checkout.document().parse().maps]
    alone = [topics(Workspace(), name) for name in names]
    assert [topics(shared, name) for name in names * 2] == alone * 2
