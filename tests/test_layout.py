"""What the import contracts cannot say about the tree."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import grimp

from levdes.engine.natives import table
from tests.needs import ROOT

FILES = [path for path in (ROOT / "levdes").rglob("*.py") if path.name != "__init__.py"]


def folder_of(module):
    return module if (ROOT / module.replace(".", "/")).is_dir() else module.rpartition(".")[0]


def test_no_folders_import_each_other():
    graph, folders = grimp.build_graph("levdes", cache_dir=None), TopologicalSorter()
    for module in graph.modules:
        imported = set(map(folder_of, graph.find_modules_directly_imported_by(module)))
        # The few modules at the top lie in different layers, and the contracts order them.
        folders.add(folder_of(module), *imported - {folder_of(module), "levdes"})
    order = list(folders.static_order())
    assert order.index("levdes.core") < order.index("levdes.cli")


def test_no_two_public_classes_share_a_name():
    tops = (node for path in FILES for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in tops if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_the_table_of_natives_lists_every_module_that_declares_some():
    imports = ast.walk(ast.parse((ROOT / table.__file__).read_bytes()))
    listed = {name.name for n in imports if isinstance(n, ast.ImportFrom) for name in n.names}
    signs = ("\n@native", "\n@header_native", "\ndeclare_answers")
    declaring = {
        path.stem for path in FILES if any(sign in path.read_text("utf-8") for sign in signs)
    }
    assert declaring and declaring <= listed


def test_the_architecture_page_names_every_package_and_no_missing_file():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    named = set(re.findall(r"`(\w+/[\w/.]*)`", page)) - {"search/", "rules/", "facts/", "readers/"}
    homes = ROOT, ROOT / "levdes"
    assert [path for path in named if not any((home / path).exists() for home in homes)] == []
    tops = [*homes[1].glob("*/__init__.py"), *homes[1].glob("engine/*/__init__.py")]
    assert {f"{path.parent.relative_to(homes[1]).as_posix()}/" for path in tops} - named == set()
