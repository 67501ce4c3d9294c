"""The launcher's decisions, with pip replaced. .ci/windows runs the batch file itself."""

import re
from pathlib import Path

import pytest

from tools import launch


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "风云 工具 (1)"
    (folder / "textkit").mkdir(parents=True)
    for name in ("pyproject.toml", "textkit/app.py"):
        (folder / name).write_bytes(b"first")
    return folder


class Machine:
    def __init__(self, environment):
        self.environment, self.installs, self.online = environment, [], True

    def succeeds(self, *command, quietly=False):
        if "venv" in command:
            self.environment.mkdir()
        if "install" in command:
            self.installs.append(command)
            return self.online
        return self.environment.exists()


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path / "环境")
    monkeypatch.setattr(launch, "succeeds", machine.succeeds)
    return machine


def test_it_installs_normally_once_and_again_for_a_new_download(download, machine):
    launch.installed_python(download, machine.environment)
    launch.installed_python(download, machine.environment)
    (command,) = machine.installs
    assert command[-1] == download
    assert not {"-e", "--editable"} & set(command)
    (download / "textkit/app.py").write_bytes(b"later")
    launch.installed_python(download, machine.environment)
    assert len(machine.installs) == 2


def test_a_failed_install_says_so_and_is_tried_again(download, machine):
    machine.online = False
    with pytest.raises(SystemExit, match="安装没有成功"):
        launch.installed_python(download, machine.environment)
    machine.online = True
    launch.installed_python(download, machine.environment)
    assert len(machine.installs) == 2


def test_the_batch_file_is_as_cmd_needs_it():
    (path,) = Path(launch.DOWNLOAD).glob("*.bat")
    script = path.read_bytes().decode("ascii")
    assert script.count("\n") == script.count("\r\n")
    assert set(re.findall(r"(?:goto |call :)(\w+)", script)) == set(re.findall(r"(?m)^:(\w+)", script))
    assert script.count("%~dp0") == script.count('"%~dp0')
