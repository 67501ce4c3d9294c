"""The static folder and the single file: one page, with its parts beside it or inside it."""

import base64
import hashlib
import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from textkit.web.page import files
from tools.site.parts import Plan
from tools.site.staging import BROWSER_SCRIPTS, node

ICONS = Path(__file__).with_name("icons")
APP = {
    "name": "风云文字工具",
    "short_name": "风云",
    "lang": "zh-Hans",
    "start_url": ".",
    "display": "standalone",
    "background_color": "#f8f5ee",
    "theme_color": "#fffdf8",
    "icons": [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "type": "image/png"} for side in (192, 512)
    ],
}


def bundle(work: Path, entry: str) -> str:
    scripts = work / "scripts"
    for folder in (files.STATIC, BROWSER_SCRIPTS):
        shutil.copytree(folder, scripts, dirs_exist_ok=True)
    options = (
        "--bundle",
        "--minify",
        "--format=esm",
        "--charset=utf8",
        "--log-level=error",
        "--outfile=bundle.js",
    )
    node(
        work,
        "node_modules/esbuild-wasm/bin/esbuild",
        scripts / entry,
        *options,
        "--external:node:*",
        "--external:ws",
    )
    return (work / "bundle.js").read_text(encoding="utf-8")


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _source(inline: str) -> str:
    return f"'sha256-{_base64(hashlib.sha256(inline.encode()).digest())}'"


def _static(name: str) -> str:
    """A browser takes the hash after it has made line ends uniform."""
    return files.static(name).body.decode().replace("\r\n", "\n")


@dataclass(frozen=True)
class Page:
    script: str
    cut: Plan
    parts: Mapping[str, bytes]

    def write_site(self, folder: Path) -> None:
        names = {
            name: f"parts/{hashlib.sha256(part).hexdigest()[:16]}.bin" for name, part in self.parts.items()
        }
        shutil.copytree(ICONS, folder)
        (folder / "parts").mkdir()
        for name, part in self.parts.items():
            (folder / names[name]).write_bytes(part)
        shutil.copy(BROWSER_SCRIPTS / "service-worker.js", folder)
        (folder / "app.webmanifest").write_text(json.dumps(APP, ensure_ascii=False), encoding="utf-8")
        (folder / "index.html").write_bytes(self._html(names))

    def write_single_file(self, path: Path) -> None:
        path.write_bytes(self._html({}))

    def _html(self, file_of: Mapping[str, str]) -> bytes:
        hosted = bool(file_of)
        style, too_old = "\n".join(_static(f"{sheet}.css") for sheet in files.sheets()), _static("too-old.js")
        policy = [
            "default-src 'none'",
            f"script-src {_source(too_old)} {_source(self.script)} 'wasm-unsafe-eval'",
            f"style-src {_source(style)}",
            "base-uri 'none'; form-action 'none'",
            "worker-src 'self' blob:; connect-src 'self'; manifest-src 'self'; img-src 'self' data:"
            if hosted
            else "worker-src data:; img-src data:",
        ]
        described = {
            "hosted": hosted,
            "parts": {
                name: {"size": len(part), "file": file_of.get(name)} for name, part in self.parts.items()
            },
            "start": ["worker", "wasm", "contents", *self.cut.start],
            "needs": self.cut.needs,
        }
        identity = hashlib.sha256(json.dumps([described, style, self.script]).encode()).hexdigest()
        return files.page(
            "device.html",
            hosted=hosted,
            policy="; ".join(policy),
            icon=f"data:image/svg+xml;base64,{_base64(files.static('seal.svg').body)}",
            style=style,
            too_old=too_old,
            script=self.script,
            build=described | {"id": identity},
            embedded={} if hosted else {name: _base64(part) for name, part in self.parts.items()},
        ).body
