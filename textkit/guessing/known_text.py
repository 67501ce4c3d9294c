"""Players' known text from a folder, from saved threads, or as given."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from textkit.errors import TextkitError
from textkit.ingest.document import Document, ThreadLike
from textkit.ingest.floors import require_thread
from textkit.ingest.folders import filed, printable
from textkit.ingest.reader import as_document, read
from textkit.referee.votes.pages import join_pages
from textkit.style.notices import listed
from textkit.style.results import Notice
from textkit.text.names import has_suffix, match_name, name_key, strip_suffix

Known = dict[str, list[str]]
KnownLike = Mapping[str, Document | str | Sequence[Document | str]]
OnUnreadable = Callable[[Path, TextkitError], None]


class Gathered(NamedTuple):
    """`notices` say what of the threads is not in `known`."""

    known: Known
    notices: list[Notice]


class KnownFiles(NamedTuple):
    texts: Known
    threads: list[Document]


def merged(*sources: Mapping[str, Sequence[str]], suffix: str | None = None) -> Known:
    """One entry for each player, however the sources spell the alias, in order of alias."""
    known: Known = {}
    spellings: dict[str, str] = {}
    for source in sources:
        for written, texts in source.items():
            alias = match_name(written, [written], suffix) or written
            own = known.setdefault(spellings.setdefault(name_key(alias, ""), alias), [])
            own += (text for text in texts if text.strip())
    return dict(sorted(known.items()))


def gathered(known: KnownLike, threads: Iterable[ThreadLike], suffix: str | None = None) -> Gathered:
    """The texts given by alias, and then the threads' floors."""
    if not isinstance(known, Mapping) or not all(isinstance(alias, str) for alias in known):
        raise TextkitError("bad_type", "已知文字的格式不对。", "请按 {马甲: [文字, ...]} 给出。")
    given = {alias: list(map(_text_of, one_or_more(texts))) for alias, texts in known.items()}
    pages = list(map(require_thread, one_or_more(threads)))
    floors = [floor for page in pages for floor in page.floors if floor.alias.strip()]
    players = _players(pages, given, suffix)
    said = ({floor.alias: [floor.text]} for floor in floors if floor.alias in players)
    # Whoever opens a thread without the suffix is its referee, which is no news.
    openers = {page.floors[0].alias for page in pages if page.floors[0].number <= 1}
    others = list(dict.fromkeys(floor.alias for floor in floors if floor.alias not in players | openers))
    return Gathered(merged(given, *said, suffix=suffix), [*_about_pages(pages), *_about_others(others)])


def _players(pages: Sequence[Document], given: Iterable[str], suffix: str | None) -> set[str]:
    """Once most posters of one page wear the suffix, those who never do are referees and onlookers."""
    posters = [{floor.alias for floor in page.floors if floor.alias.strip()} for page in pages]
    everyone = set().union(*posters)
    suffixed = {alias for alias in everyone if has_suffix(alias, suffix)}
    if not any(own and 2 * len(own & suffixed) >= len(own) for own in posters):
        return everyone
    keys = {name_key(alias, suffix) for alias in (*suffixed, *given)}
    return {alias for alias in everyone if name_key(alias, suffix) in keys}


def _about_pages(pages: Sequence[Document]) -> Iterator[Notice]:
    by_thread: dict[str | None, list[Document]] = {}
    for page in pages:
        by_thread.setdefault(page.subject, []).append(page)
    for subject, own in by_thread.items():
        # One page may hold what another lacks.
        if unread := any(page.unread for page in own) and join_pages(own).unread:
            found = (f"“{subject}”" if subject else "有一座楼") + f"没有读全：{''.join(unread)}"
            yield Notice("thread_unread", f"{found}只在漏掉的楼层里发过言的人，不在嫌疑人里。")


def _about_others(others: Sequence[str]) -> Iterator[Notice]:
    if others:
        found = f"{listed(others)}的名字没有马甲后缀，当作裁判或看客，没有列为嫌疑人"
        yield Notice("not_players", f"{found}；其中若有玩家，请单独给出他的文字。")


def one_or_more(given: object) -> list[Any]:
    """A lone string counts as a list of one, not as its characters."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]


def _text_of(text: Document | str) -> str:
    """A player may have written nothing yet."""
    try:
        return as_document(text).text
    except TextkitError as error:
        # A remark that is blank, or only looks like part of a page, is no reason to refuse the whole game.
        if error.code != "empty":
            raise
        return ""


def known_from_path(path: Path, suffix: str | None = None) -> Known:
    return gathered(*known_files(path, suffix), suffix).known


def known_files(
    path: Path, suffix: str | None = None, *, on_unreadable: OnUnreadable | None = None
) -> KnownFiles:
    """A saved thread, or a folder with a file or a subfolder for each alias, and any threads beside them.

    An empty file or subfolder is a player with no text. A file that cannot be read is an error, unless
    `on_unreadable` takes it.
    """
    filing = filed(path)
    if not path.is_dir():
        return KnownFiles({}, [_thread_file(path)])
    sources: list[Known] = [{author: []} for author in filing.authors]
    threads = []
    for each in filing.files:
        file, alias = each.path, each.author or printable(each.path.stem)
        try:
            document = read(file)
        except TextkitError as error:
            if error.code == "empty":
                sources.append({alias: []})
            elif on_unreadable:
                on_unreadable(file, error)
            else:
                message = f"{printable(file.name)}：{error.message}"
                raise TextkitError(error.code, message, error.hint) from error
            continue
        if not each.author and len({floor.alias for floor in document.floors}) > 1:
            threads.append(document)
        else:
            sources.append({alias: list(_own_texts(document, alias, suffix))})
    if sources or threads:
        return KnownFiles(merged(*sources, suffix=suffix), threads)
    hint = "请在里面给每位玩家放一个文件或一个子文件夹，用马甲作名字。"
    raise TextkitError("no_known_text", f"{printable(str(path))} 里没有玩家的文字。", hint)


def _thread_file(path: Path) -> Document:
    document = read(path)
    try:
        return require_thread(document)
    except TextkitError as error:
        hint = f"要么给一个文件夹，每位玩家一个文件或子文件夹；要么给整个楼：{error.hint}"
        raise TextkitError(error.code, f"{printable(path.name)} 分不出哪段话是谁写的。", hint) from error


def _own_texts(document: Document, alias: str, suffix: str | None) -> Iterator[str]:
    """A thread filed under a player who is not in it is an old one, which they opened under another name."""
    if not document.floors:
        yield document.text
        return
    posters = [floor.alias for floor in document.floors]
    own = match_name(alias, posters, suffix) or strip_suffix(posters[0], suffix)
    key = name_key(own, suffix)
    yield from (floor.text for floor in document.floors if name_key(floor.alias, suffix) == key)
