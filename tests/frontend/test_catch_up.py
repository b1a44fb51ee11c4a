"""When a public page asks the server for what its frames cannot draw."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "frontend/static/roundhouse/js/catch-up.js"
STAND_INS = """
    const waits = new Map();
    let timers = 0;
    const window = {
      setTimeout: (_ask, ms) => waits.set(++timers, Math.round(ms)) && timers,
      clearTimeout: (id) => waits.delete(id),
    };
    const document = { addEventListener() {} };
    const pageVersion = () => 0, crowdSize = () => 1;
    Math.random = () => 1;"""


@pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
@pytest.mark.parametrize("asked", [[12_000, 2000], [2000, 12_000], [2000, 2000]])
def test_one_refresh_waits_and_it_is_the_most_urgent(asked):
    lines = SCRIPT.read_text("utf-8").splitlines()
    script = "\n".join(line for line in lines if not line.startswith("import "))
    program = f"""{STAND_INS}
        {script}
        {asked}.forEach((ms, i) => catchUpSoon({{ version: i + 1 }}, ms));
        console.log(JSON.stringify([...waits.values()]));"""
    command = ["node", "--input-type=module"]
    ran = subprocess.run(command, input=program.encode(), capture_output=True, check=True)
    assert json.loads(ran.stdout) == [2000]
