"""Photograph the browser build with the demo loaded, for the guides: `python -m tools.screenshots OUT`.

OUT is what tools.build_site wrote.
Needs the test-all extra, and Debian's chromium, chromium-l10n (for Chinese date fields) and fonts-noto-cjk.
"""

import argparse
import io
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, ViewportSize

from tools.build_site import SITE
from tools.local_page import DESKTOP, PHONE, chromium, hosting, new_page

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "images"
COLOURS = 255


@dataclass(frozen=True)
class Shot:
    """`then` is what to click once the demo is loaded."""

    name: str
    view: str
    window: ViewportSize
    then: str | None = None


def _tall(height: int) -> ViewportSize:
    return {**DESKTOP, "height": height}


SHOTS = (
    Shot("check", "check", _tall(980)),
    Shot("reuse", "reuse", DESKTOP),
    Shot("metre", "metre", _tall(900), ".metre-fault"),
    Shot("style", "style", _tall(1500)),
    Shot("game", "game", DESKTOP),
    Shot("phone-home", "home", PHONE),
    Shot("phone-check", "check", PHONE),
    Shot("phone-metre", "metre", PHONE, ".metre-fault"),
)


def _pose(page: Page, shot: Shot) -> None:
    if shot.view == "home":
        page.wait_for_selector("#home textarea")
        return
    page.click(f'nav a[href="#/{shot.view}"]')
    page.click(f"#{shot.view} [data-demo]")
    page.wait_for_selector(f"#{shot.view} .demo-notice")
    if shot.then:
        page.click(f"#{shot.view} {shot.then}")
        page.wait_for_selector('.progress, [data-slot="reading"]:text("正在查")', state="detached")
    if shot.window != PHONE:
        page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    FOLDER.mkdir(parents=True, exist_ok=True)
    with hosting(parser.parse_args().out / SITE) as address, chromium() as browser:
        for shot in SHOTS:
            page = new_page(browser, shot.window)
            page.goto(address)
            page.wait_for_selector('[data-slot="session"][data-role]', state="attached")
            _pose(page, shot)
            # A palette makes the file a third of the size, and the page has few colours.
            picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            small = picture.quantize(COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
            small.save(FOLDER / f"{shot.name}.png", optimize=True)
            page.context.close()


if __name__ == "__main__":
    main()
