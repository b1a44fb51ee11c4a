import re
import subprocess
import sys
import sysconfig
import venv

from tests.support.server import Installation
from tests.support.shared import PROJECT


def test_the_wheel_gives_a_command_that_works_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=PROJECT, check=True, capture_output=True)
    environment = tmp_path / "environment"
    venv.create(environment)
    paths = sysconfig.get_paths(vars={"base": str(environment), "platbase": str(environment)})
    install = [sys.executable, "-m", "pip", "--python", environment, "install", "--no-deps"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, capture_output=True)
    # The dependencies come from this environment, which spares downloading them again.
    (tmp_path / paths["purelib"] / "dependencies.pth").write_text(sysconfig.get_path("purelib"))

    command = [f"{paths['scripts']}/roundhouse"]
    with Installation(tmp_path / "data", command, first_run=True) as installation:
        server = installation.serve("--demo")
        page = server.http.get("/events/demo-club-night/").text
        assert "Ana Sample" in page
        assets = re.findall(r'"(/static/[^"]+)"', page)
        assert len(assets) >= 6
        assert {server.http.get(asset).status_code for asset in assets} == {200}
        chinese = server.http.get("/", headers={"Accept-Language": "zh-TW"}).text
        assert "玩壟斷交易" in chinese
