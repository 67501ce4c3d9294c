"""`fengyun serve`."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from textkit.cli.inputs import JsonFlag
from textkit.cli.output import console, show_json, show_text
from textkit.errors import TextkitError

if TYPE_CHECKING:
    from textkit.web.http.access import Access

app = typer.Typer()
DEFAULT_PORT = 8765


@app.command()
def serve(
    port: Annotated[
        int, typer.Option("--port", metavar="端口", help=f"不写则是 {DEFAULT_PORT}；写 0 则挑一个空着的。")
    ] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="不自动打开浏览器。")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="让同一个 Wi-Fi 里的手机也能用：要口令，并显示二维码。")
    ] = False,
    data: Annotated[
        Path | None,
        typer.Option(
            "--data", metavar="文件夹", help="存放文库和对局的地方；不写则在本人的应用数据文件夹里。"
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """打开网页版：验帖、查重、格律、文风和对局，同时提供 HTTP 接口。

    关掉窗口或按 Ctrl+C 即停止。
    """
    from textkit.web.http import server
    from textkit.web.http.access import REFEREE_VARIABLE, Access
    from textkit.web.http.app import create_app

    folder = (data or Path(typer.get_app_dir("fengyun-textkit", roaming=False))).absolute()
    if not 0 <= port <= 65535:
        raise TextkitError("bad_usage", f"没有 {port} 这个端口。", "端口是 0 到 65535 之间的整数。")
    if os.path.isfile(folder):  # noqa: PTH113 (never raises)
        raise TextkitError("bad_usage", f"{folder} 是文件，不是文件夹。", "--data 后面请写一个文件夹。")
    access = Access.from_environment(lan=lan)
    with server.listen(port, lan=lan) as listener:
        port = listener.getsockname()[1]
        addresses = server.lan_addresses() if lan else []
        application = create_app(access, folder, addresses=addresses)
        address = server.link(server.LOOPBACK, port)
        referee_link = server.link(server.LOOPBACK, port, access.referee_token)
        phone_links = [server.link(found, port, access.player_token) for found in addresses]
        if as_json:
            show_json(
                {"url": address, "referee_url": referee_link, "player_urls": phone_links, "data": folder}
            )
        else:
            show_text(f"风云网页版已启动：{address}\n文库和对局存在：{folder}")
            if lan:
                _invite_phones(phone_links, access)
            # Players may be looking at this window for the QR code, so the link is shown only if needed.
            if no_browser and not os.environ.get(REFEREE_VARIABLE):
                _show_referee_link(referee_link)
            show_text("用完关掉这个窗口，或按 Ctrl+C。")
        sys.stdout.flush()
        if not no_browser:
            # A browser in the terminal would hold on to the thread that opens it.
            threading.Thread(target=_open_browser, args=[referee_link, as_json], daemon=True).start()
        try:
            server.server_for(application).run([listener])
        except KeyboardInterrupt:
            return


def _open_browser(link: str, quietly: bool) -> None:
    if not webbrowser.open(link) and not quietly:
        show_text("没能自动打开浏览器。")
        _show_referee_link(link)
        sys.stdout.flush()


def _show_referee_link(link: str) -> None:
    show_text(f"裁判专用的链接（不要给别人）：{link}")


def _invite_phones(links: list[str], access: "Access") -> None:
    if not links:
        show_text(f"没有找到本机的局域网地址，请确认连着 Wi-Fi 或网线。玩家口令：{access.player_token}")
        return
    show_text("玩家的手机连上同一个 Wi-Fi，扫这个二维码：")
    console().print(qr_code(links[0], coloured=console().color_system is not None), soft_wrap=True)
    show_text("\n".join([f"或打开：{links[0]}", *(f"打不开再试：{other}" for other in links[1:])]))


def qr_code(link: str, *, coloured: bool) -> Text:
    """Coloured blanks: a block's width differs between Chinese consoles, and GBK lacks the upper half."""
    import segno

    code = Text()
    for row in segno.make(link, error="l", micro=False).matrix_iter(border=2):
        for dark in row:
            if coloured:
                code.append("  ", "on black" if dark else "on bright_white")
            else:
                code.append("██" if dark else "  ")
        code.append("\n")
    return code
