"""Pinned registry packages, fetched with the ordinary clients and checked against their sha256."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

ROOT = Path(__file__).resolve().parent.parent
CACHE = ROOT / ".cache" / "packages"


@dataclass(frozen=True)
class Package:
    """`wheel_for` asks for the wheel of that Python version and platform, whatever this machine's are."""

    registry: Literal["pypi", "npm"]
    name: str
    version: str
    sha256: str
    wheel_for: tuple[str, str] | None = None

    def archive(self) -> Path:
        """The wheel, sdist or tarball, downloaded once into .cache/."""
        folder = CACHE / "-".join(
            [self.registry, *self.name.split("/"), self.version, *(self.wheel_for or ())]
        )
        if not folder.is_dir():
            self._download(folder)
        (path,) = folder.iterdir()
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
        if found != self.sha256:
            raise SystemExit(f"{path.name}: sha256 is {found}, expected {self.sha256}")
        return path

    def _download(self, folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", f"{self.name}=={self.version}"]
        if self.wheel_for:
            python, platform = self.wheel_for
            pip += ["--only-binary=:all:", f"--python-version={python}", f"--platform={platform}"]
        npm = [shutil.which("npm") or "npm", "pack", "--silent", f"{self.name}@{self.version}"]
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            subprocess.run(pip if self.registry == "pypi" else npm, cwd=scratch, check=True)
            shutil.copytree(scratch, folder, dirs_exist_ok=True)
