"""Who is asking, and what of the data folder they may reach."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from textkit.errors import TextkitError
from textkit.operations.folder import DataFolder

if TYPE_CHECKING:
    from textkit.operations.game import Game
    from textkit.reuse.library.library import Library


@dataclass(frozen=True)
class Caller:
    """`path` holds the values of the address's `{names}`, and `invitations` the links for phones, by role."""

    folder: DataFolder
    is_referee: bool
    path: Mapping[str, str] = field(default_factory=dict)
    invitations: Mapping[str, str] = field(default_factory=dict)

    def require_referee(self, what: str) -> None:
        if not self.is_referee:
            hint = "请用启动时自动打开的那个页面，或输入裁判口令。"
            raise TextkitError("referee_token_needed", f"{what}需要裁判的口令。", hint)

    def library(self) -> "Library":
        # A match names the author of an old post, and so the writer of an anonymous one.
        self.require_referee("对照文库")
        return self.folder.filled_library()

    def game(self) -> "Game":
        return self.folder.game(self.path["game"])
