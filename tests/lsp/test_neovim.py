import os
import re
import subprocess
import sysconfig
from pathlib import Path

from tests.needs import NVIM, ROOT, needs_nvim

VAULT = "NAME:   hut\nDEPTH:  D:3\nSUBTS:  c : x v:30\nMAP\nx@xxc\nx.x.x\nxxxxx\nENDMAP\n"


@needs_nvim
def test_a_vault_is_mended_in_neovim_set_up_as_the_manual_says(tmp_path):
    manual = (ROOT / "docs" / "language-server.md").read_text("utf-8")
    script, vault = tmp_path / "test.lua", tmp_path / "hut.des"
    steps = Path(__file__).with_name("in_neovim.lua").read_text("utf-8")
    script.write_text(
        "vim.cmd('filetype on')\n" + re.search(r"(?s)```lua\n(.*?)```", manual)[1] + steps
    )
    vault.write_text(VAULT)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    done = subprocess.run(
        [NVIM, "--clean", "-n", "--headless", "-l", script, vault],
        env=os.environ | {"PATH": path, "XDG_DATA_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert vault.read_text().split("\n")[2:8] == [
        "KPROP:  - = no_tele_into",
        "SUBST:  - = .",
        "SUBST:  c : x v:30",
        "MAP",
        "x@xxc",
        "x.x-x",
    ]
