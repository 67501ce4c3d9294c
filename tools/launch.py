"""What the Windows launcher runs: install this download into an environment of its own, then open the page.

It uses the standard library alone, as nothing is installed yet. Its arguments go to `fengyun serve`.
"""

import hashlib
import os
import subprocess
import sys
import time
from pathlib import Path

DOWNLOAD = Path(__file__).resolve().parent.parent
INSTALLED_FOLDERS = ("textkit", "corpora", "models")
CHOICE_SECONDS = 4


def fingerprint(download: Path) -> str:
    """By content, since the version number may stay and unpacking resets the dates."""
    files = [path for name in INSTALLED_FOLDERS for path in (download / name).rglob("*") if path.is_file()]
    digest = hashlib.sha256()
    for path in sorted([download / "pyproject.toml", *files]):
        if "__pycache__" not in path.parts:
            digest.update(path.relative_to(download).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, capture_output=quietly, check=False).returncode == 0
    except OSError:
        return False


def installed_python(download: Path, environment: Path) -> Path:
    """The environment's Python, once it holds this very download."""
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, wanted = environment / "installed.txt", fingerprint(download).encode()
    # An environment dies with the Python that made it.
    if not succeeds(python, "-I", "-c", "import pip", quietly=True):
        print("第一次启动，先准备运行环境……", flush=True)
        if not succeeds(sys.executable, "-m", "venv", "--clear", environment):
            sys.exit(f"无法建立 {environment}。请确认磁盘未满、杀毒软件没有拦截，再试一次。")
    if stamp.exists() and stamp.read_bytes() == wanted:
        return python
    print("正在安装，需要联网，可能要几分钟；以后启动就不用等了……", flush=True)
    stamp.unlink(missing_ok=True)
    # Never editable: that fails in a Chinese-named folder under a GBK locale.
    if not succeeds(python, "-I", "-m", "pip", "install", "--disable-pip-version-check", download):
        sys.exit(
            "安装没有成功。请确认能上网、没有别的风云窗口开着，再试一次；网速太慢的办法见 docs/install.md。"
        )
    stamp.write_bytes(wanted)
    return python


def wants_phones() -> bool:
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        print(
            f"按 1：只在这台电脑上用；按 2：手机也用。不按的话，{CHOICE_SECONDS} 秒后照 1 启动……", flush=True
        )
        for _ in range(CHOICE_SECONDS * 20):
            if msvcrt.kbhit():
                return msvcrt.getwch() in "2２"
            time.sleep(0.05)
    return False


def main() -> int:
    # Not in the download: a short path stays within Windows' limit, and the next download reuses it.
    environment = Path.home() / ".fengyun-textkit" / "python"
    try:
        options = sys.argv[1:] or (["--lan"] if wants_phones() else [])
        python = installed_python(DOWNLOAD, environment)
        # -I keeps the download's own textkit folder from shadowing the installed one.
        if not succeeds(python, "-I", "-m", "textkit", "serve", *options):
            sys.exit("没能启动，或中途退出了，原因见上面。")
        return 0
    except KeyboardInterrupt:
        return 0
    except OSError as error:
        sys.exit(f"读写 {error.filename} 时出错。请确认压缩包已完整解压、磁盘未满。")


if __name__ == "__main__":
    sys.exit(main())
