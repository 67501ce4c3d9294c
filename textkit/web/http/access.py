"""Who may use the server, and as what."""

import os
import re
import secrets
from dataclasses import dataclass, field
from typing import Literal

from textkit.errors import TextkitError

Role = Literal["player", "referee"]
REFEREE_VARIABLE = "FENGYUN_REFEREE_TOKEN"
PLAYER_VARIABLE = "FENGYUN_PLAYER_TOKEN"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{16,200}")


@dataclass(frozen=True)
class Access:
    """With `lan`, even a request from this machine needs a token."""

    referee_token: str = field(repr=False)
    player_token: str = field(repr=False)
    lan: bool = False

    @classmethod
    def from_environment(cls, *, lan: bool) -> "Access":
        access = cls(_token(REFEREE_VARIABLE), _token(PLAYER_VARIABLE), lan)
        if access.referee_token == access.player_token:
            raise TextkitError("bad_usage", "裁判和玩家的口令不能相同。", f"请改掉 {PLAYER_VARIABLE}。")
        return access

    def role_of(self, authorization: str | None) -> Role:
        scheme, _, token = (authorization or "").partition(" ")
        # Any other scheme is a proxy's own business.
        if scheme.lower() != "bearer":
            if self.lan:
                raise TextkitError("token_needed", "需要口令才能使用。", "请扫裁判给的二维码，或输入口令。")
            return "player"
        offered = token.strip().encode()
        if secrets.compare_digest(offered, self.referee_token.encode()):
            return "referee"
        if secrets.compare_digest(offered, self.player_token.encode()):
            return "player"
        raise TextkitError("bad_token", "口令不对。", "每次启动都会换口令，请用这一次的二维码或链接。")


def _token(variable: str) -> str:
    token = os.environ.get(variable) or secrets.token_urlsafe(16)
    if not _TOKEN.fullmatch(token):
        hint = "请用 16 到 200 个英文字母、数字、- 或 _。"
        raise TextkitError("bad_usage", f"环境变量 {variable} 不能用作口令。", hint)
    return token
