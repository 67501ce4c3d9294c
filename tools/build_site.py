"""Build the toolkit for browsers: `python -m tools.build_site OUT` writes OUT/site and OUT/风云.html.

It needs Node.js with npm, and fetches the packages of tools/site/pins.py once, into .cache/.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from tools.site import parts, staging
from tools.site.pages import Page, bundle

SITE = "site"
SINGLE_FILE = "风云.html"


def build(out: Path) -> None:
    site = out / SITE
    if site.exists() and not (site / "app.webmanifest").exists():
        raise SystemExit(f"{site} exists and was not built by this tool. Choose another folder.")
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        staging.prepare_node(work)
        cut = parts.plan(work, staging.stage(work))
        others = {
            "wasm": (work / "node_modules" / "pyodide" / "pyodide.asm.wasm").read_bytes(),
            "worker": bundle(work, "worker.js").encode(),
            "licences": staging.licences().encode("utf-8-sig"),
        }
        page = Page(bundle(work, "main.js"), cut, parts.packed(work, cut, others))
    if site.exists():
        shutil.rmtree(site)
    page.write_site(site)
    page.write_single_file(out / SINGLE_FILE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    build(parser.parse_args().out)
