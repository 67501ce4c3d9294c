"""Whose the files in a folder are: each first-level subfolder is named after its author."""

from dataclasses import dataclass
from pathlib import Path

from textkit.ingest.files import PassedOver, walk


@dataclass(frozen=True)
class FiledFile:
    """`name` is the path below the folder. `author` is None for a file that lies in no subfolder."""

    path: Path
    name: str
    author: str | None


@dataclass(frozen=True)
class Filing:
    """`authors` has every subfolder's author, even where the subfolder is empty."""

    files: tuple[FiledFile, ...]
    authors: tuple[str, ...]
    skipped: tuple[PassedOver, ...]


def filed(root: Path, author: str | None = None) -> Filing:
    """The files in a folder, or the one file. An `author` who is named wins over the subfolders' names."""
    listing, named = walk(root), (author or "").strip()
    passed_over = {skipped.path for skipped in listing.skipped}
    inside = sorted(root.iterdir()) if root.is_dir() and root not in passed_over else []
    subfolders = [printable(path.name) for path in inside if path not in passed_over and path.is_dir()]
    files = []
    for path in listing.files:
        name = name_below(root, path)
        subfolder, slash, _ = name.partition("/")
        files.append(FiledFile(path, name, named or (subfolder if slash else None)))
    return Filing(tuple(files), (named,) if named else tuple(subfolders), listing.skipped)


def name_below(root: Path, path: Path) -> str:
    return printable(path.relative_to(root).as_posix() if path != root else root.absolute().name)


def printable(name: str) -> str:
    """A file's name may hold bytes that are no characters, which could be neither shown nor stored."""
    return name.encode("utf-8", "replace").decode()
