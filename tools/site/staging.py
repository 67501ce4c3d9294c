"""The files that Python sees in the browser, under /app, and the npm packages that run and bundle it."""

import hashlib
import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from tools.packages import CACHE, ROOT, Package
from tools.site import pins

BROWSER_SCRIPTS = ROOT / "textkit" / "web" / "browser" / "scripts"
_UNUSED = re.compile(
    r"""(^|/)(tests?|__pyinstaller|_pyinstaller|include|__pycache__)/ | \.(pyi|pxd|h|a|ini|pc|p|typed)$
    | linux-gnu\.so$ | ^[^/]+\.(dist-info|libs)/
    | ^numpy/(f2py|testing|distutils)/
    | ^pypinyin/phrases_dict | ^pydantic/v1/ | ^olefile/olefile2
    | ^textkit/(cli|hosts|web/http|web/page/static|web/browser/scripts)/""",
    re.VERBOSE,
)
_LICENCE = re.compile(r"(?i)(^|/)(licen[cs]e|copying)[^/]*$|dist-info/licenses/")


def members(package: Package) -> Iterator[tuple[str, bytes]]:
    """Each file of a wheel, or of a tarball without its top folder."""
    archive = package.archive()
    if archive.suffix == ".whl":
        with zipfile.ZipFile(archive) as wheel:
            yield from ((item.filename, wheel.read(item)) for item in wheel.infolist() if not item.is_dir())
        return
    with tarfile.open(archive) as tarball:
        for item in tarball:
            if file := tarball.extractfile(item):
                yield item.name.partition("/")[2], file.read()


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def node(work: Path, *arguments: str | Path) -> str:
    program = shutil.which("node")
    if program is None:
        raise SystemExit("The browser build needs Node.js 20 or later, with npm.")
    return subprocess.run([program, *arguments], cwd=work, check=True, stdout=subprocess.PIPE).stdout.decode()


def in_pyodide(work: Path, **job: object) -> Any:
    """Run a job of pyodide.mjs."""
    (work / "job.json").write_text(json.dumps(job), encoding="utf-8")
    node(work, "pyodide.mjs")
    return json.loads((work / "result.json").read_text(encoding="utf-8"))


def prepare_node(work: Path) -> None:
    for package in (pins.PYODIDE, pins.ESBUILD, pins.FFLATE):
        for name, content in members(package):
            _write(work / "node_modules" / package.name / name, content)
    (work / "package.json").write_text('{"type": "module"}', encoding="utf-8")
    shutil.copy(Path(__file__).with_name("pyodide.mjs"), work)
    shutil.copy(BROWSER_SCRIPTS / "python.js", work)
    zipfile.ZipFile(work / "empty.zip", "w").close()


def stage(work: Path) -> Path:
    """Gives the folder that becomes /app. It is compiled here, to spare a browser that at each start."""
    app = work / "app"
    shutil.copytree(_compiled_libraries(work), app, dirs_exist_ok=True)
    for top in ("textkit", "corpora", "models"):
        for path in (ROOT / top).rglob("*"):
            name = path.relative_to(ROOT).as_posix()
            if path.is_file() and not _UNUSED.search(name):
                _write(app / "fengyun" / name, path.read_bytes())
    in_pyodide(work, job="compile", folder="app", templates=True)
    return app


def _compiled_libraries(work: Path) -> Path:
    """They take minutes to compile, so they are kept for as long as the pins stay."""
    script = (work / "pyodide.mjs").read_bytes()
    key = hashlib.sha256(repr((pins.PYODIDE, pins.LIBRARIES, _UNUSED.pattern, script)).encode()).hexdigest()
    kept, fresh = CACHE.parent / f"site-libraries-{key[:12]}", work / "libraries"
    if not kept.is_dir():
        shutil.unpack_archive(work / "node_modules" / "pyodide" / "python_stdlib.zip", fresh / "stdlib")
        for package in pins.LIBRARIES:
            is_wheel = package.wheel_for is not None
            for name, content in members(package):
                if not _UNUSED.search(name) and (is_wheel or PurePosixPath(name).parts[0] == package.name):
                    _write(fresh / "packages" / name, content)
        in_pyodide(work, job="compile", folder=fresh.name, templates=False)
        shutil.move(shutil.move(fresh, kept.with_suffix(".partial")), kept)
    return kept


def licences() -> str:
    texts = [(ROOT / name).read_text(encoding="utf-8") for name in ("LICENSE", "corpora/SOURCES.md")]
    texts.append("Pyodide is under the Mozilla Public License 2.0, and Python under the PSF License.")
    for package in (pins.PYODIDE, pins.FFLATE, *pins.LIBRARIES):
        files = dict(members(package))
        own = [content.decode("utf-8", "replace") for name, content in files.items() if _LICENCE.search(name)]
        declared = re.findall(
            rb'(?m)^(?:License:|  "license":).*', files.get("PKG-INFO") or files.get("package.json", b"")
        )
        texts.append(
            "\n\n".join([f"{package.name} {package.version}", *(own or map(bytes.decode, declared))])
        )
    return f"\n\n{'=' * 72}\n\n".join(texts)
