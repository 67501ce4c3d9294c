"""`fengyun who`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from textkit.cli.game.shared import pairs
from textkit.cli.inputs import (
    STDIN,
    ForumFlag,
    JsonFlag,
    RulesOption,
    UbbFlag,
    expand_wildcards,
    names_from,
    option,
    read_input,
    split_names,
)
from textkit.cli.output import (
    BAD_INPUT,
    forum_markup,
    show,
    show_error,
    show_json,
    show_text,
    show_warning,
    write_file,
)
from textkit.cli.sources import opened
from textkit.errors import TextkitError
from textkit.guessing import guess
from textkit.guessing.known_text import Known, KnownFiles, gathered, known_files, merged
from textkit.ingest.files import walk
from textkit.referee.rules.load import load_rules
from textkit.referee.rules.schema import RuleSet
from textkit.report.forum import Markup
from textkit.report.style import forum as style_forum
from textkit.report.style import page, table, terminal, words

if TYPE_CHECKING:
    from textkit.guessing.backtest import RevealedGame

app = typer.Typer()


@dataclass(frozen=True)
class _Output:
    as_json: bool
    markup: Markup | None
    html: Path | None
    csv: Path | None


def _post_files(names: Sequence[str]) -> Iterator[str]:
    for name in expand_wildcards(names):
        is_folder = os.path.isdir(name)  # noqa: PTH112 (never raises)
        yield from map(str, walk(name).files) if is_folder else [name]


class _Reader:
    """Reports a file that cannot be read, and goes on with the rest."""

    def __init__(self, suffix: str | None) -> None:
        self._suffix = suffix
        self.had_bad_input = False

    def _report(self, name: Path | str, error: TextkitError) -> None:
        self.had_bad_input = True
        show_error(error, str(name))

    def files(self, paths: Sequence[Path]) -> KnownFiles:
        names = expand_wildcards(map(str, paths))
        found = [known_files(Path(name), self._suffix, on_unreadable=self._report) for name in names]
        texts = merged(*(each.texts for each in found), suffix=self._suffix)
        return KnownFiles(texts, [thread for each in found for thread in each.threads])

    def known(self, paths: Sequence[Path]) -> Known:
        return gathered(*self.files(paths), self._suffix).known

    def games(self, paths: Sequence[Path], known: Sequence[Path]) -> list["RevealedGame"]:
        """One folder is guessed from all that is `known`; several folders, each from its own."""
        from textkit.operations.backtest import RevealedGame, revealed_game
        from textkit.operations.folder import GAME_SUFFIX

        given = list(map(Path, expand_wildcards(map(str, paths))))
        inside = {path: sorted(path.glob(f"*{GAME_SUFFIX}")) for path in given}
        files = [file for path in given for file in ([path] if path.suffix == GAME_SUFFIX else inside[path])]
        folders = [path for path in given if path.suffix != GAME_SUFFIX and not inside[path]]
        if known and len(folders) not in (1, len(known)):
            message = f"有 {len(folders)} 个放帖的文件夹，却有 {len(known)} 份已知文字，对不上。"
            raise TextkitError(
                "bad_usage", message, "每局写一对 --evaluate 和 --known；游戏文件不用 --known。"
            )
        sources = [known] if len(folders) == 1 else [known[n : n + 1] for n in range(len(folders))]
        paired = zip(folders, sources, strict=True)
        games = [
            RevealedGame(self.known([folder]), self.known(own) if own else None) for folder, own in paired
        ]
        return [*games, *map(revealed_game, files)]

    def entries(
        self, tonight: Sequence[str], earlier: Sequence[str], *, labelled: bool
    ) -> list[guess.UnsignedPost]:
        files = dict.fromkeys(_post_files(tonight), False)
        files |= {name: True for name in _post_files(earlier) if name not in files}
        if len(files) == 1 and not labelled:
            return [guess.UnsignedPost(read_input(name)) for name in files]
        stems = [Path(name).stem for name in files]
        entries = []
        for (name, is_earlier), stem in zip(files.items(), stems, strict=True):
            label = None if name == STDIN else stem if stems.count(stem) == 1 else name
            try:
                entries.append(guess.UnsignedPost(read_input(name), label=label, earlier=is_earlier))
            except TextkitError as error:
                self._report(name, error)
        return entries


@app.command()
def who(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="帖子...", help="帖子文件或放帖子的文件夹；写 - 则从标准输入读。"),
    ] = None,
    known: Annotated[
        list[Path] | None,
        option("--known", "路径", "玩家的已知文字：每人一个文件或子文件夹，或存下来的报到楼。可多次使用。"),
    ] = None,
    exclude: Annotated[
        list[str] | None, option("--exclude", "名单", "只有你知道可以排除的人：自己和同伴。论坛文字不计。")
    ] = None,
    out: Annotated[list[str] | None, option("--out", "名单", "已出局的人。")] = None,
    revealed: Annotated[
        list[str] | None, option("--revealed", "代号=马甲", "照妖镜照出的作者；没有代号的帖写文件名。")
    ] = None,
    library: Annotated[
        Path | None, option("--library", "文库", "参考文库里常客的旧作；回测时则把概率的校正存进去。")
    ] = None,
    hunch: Annotated[
        list[str] | None, option("--hunch", "马甲=常客", "你猜某个马甲是文库里的哪位常客。")
    ] = None,
    earlier: Annotated[
        list[str] | None, option("--earlier", "帖子", "往轮的帖或其文件夹，与同代号的合看。可多次使用。")
    ] = None,
    one_hand: Annotated[bool, typer.Option("--one-hand", help="这些帖是同一个人写的，全部合看。")] = False,
    shared: Annotated[list[str] | None, option("--shared", "代号", "主人已出局、由别人代写的代号。")] = None,
    joint: Annotated[bool, typer.Option("--joint/--no-joint", help="是否假定不同的代号是不同的人。")] = True,
    ignore: Annotated[list[str] | None, option("--ignore", "名单", "本局的代号和其他不算文风的词。")] = None,
    round: Annotated[int | None, option("--round", "轮次", "现在是第几轮；给出则建议孤侠是否指认。")] = None,
    uses_left: Annotated[
        int | None, option("--uses-left", "次数", "孤侠还能指认几次；不写则是还没用过。")
    ] = None,
    same_hand: Annotated[bool, typer.Option("--same-hand", help="只看两篇帖子是不是同一个人写的。")] = False,
    evaluate: Annotated[
        list[Path] | None,
        option("--evaluate", "路径", "回测准确率：每位作者一个子文件夹，或揭晓了的游戏文件。可多次使用。"),
    ] = None,
    rules: RulesOption = "standard",
    suffix: Annotated[str | None, option("--suffix", "后缀", "马甲的后缀，不写则是 FY。")] = None,
    detail: Annotated[bool, typer.Option("--detail", help="列出所有玩家，和主要嫌疑人的全部证据。")] = False,
    forum: ForumFlag = False,
    ubb: UbbFlag = False,
    html: Annotated[Path | None, option("--html", "文件", "另存一份网页报告，带热力图和标出的证据。")] = None,
    csv: Annotated[Path | None, option("--csv", "文件", "另存一份表格，可用 Excel 打开。")] = None,
    as_json: JsonFlag = False,
) -> None:
    """按文风猜帖子是谁写的，给出概率和可以引用的证据。"""
    output, reader = _Output(as_json, forum_markup(forum, ubb), html, csv), _Reader(suffix)
    rule_set, ignored = load_rules(rules), names_from(ignore)
    of_guessing = {
        "--exclude": exclude,
        "--out": out,
        "--revealed": revealed,
        "--hunch": hunch,
        "--earlier": earlier,
        "--one-hand": one_hand,
        "--shared": shared,
        "--no-joint": not joint,
        "--round": round is not None,
        "--uses-left": uses_left is not None,
    }
    if evaluate:
        others = {"帖子文件": files, "--same-hand": same_hand, "--html": html, "--forum": forum, "--ubb": ubb}
        _refuse("--evaluate", of_guessing | others)
        _evaluate(reader.games(evaluate, known or ()), library, ignored, rule_set, output)
    elif same_hand:
        _refuse("--same-hand", of_guessing | {"--known": known, "--csv": csv, "--library": library})
        _same_hand(expand_wildcards(files or ()), ignored, rule_set, output)
    else:
        if not files or not known:
            missing = "玩家的已知文字（--known）" if files else "要猜的帖子"
            raise TextkitError(
                "bad_usage", f"缺少{missing}。", "例如：fengyun who 杀帖.txt --known 报到楼.html"
            )
        entries = reader.entries(files, earlier or (), labelled=bool(revealed))
        texts, threads = reader.files(known)
        with opened(library) as found:
            guesses = guess.guess(
                entries,
                texts,
                threads=threads,
                exclude=names_from(exclude),
                out=names_from(out),
                revealed=pairs(revealed, "彩带=某某"),
                library=found,
                hunches=pairs(hunch, "马甲=常客"),
                ignore=ignored,
                joint=joint,
                shared=split_names(shared),
                one_hand=one_hand,
                round=round,
                uses_left=uses_left,
                rules=rule_set,
                suffix=suffix,
            )
        _show_guesses(guesses, output, detail=detail)
        reader.had_bad_input |= bool(guesses.skipped)
    if reader.had_bad_input:
        raise typer.Exit(BAD_INPUT)


def _refuse(mode: str, given: dict[str, Any]) -> None:
    if clashing := [flag for flag, value in given.items() if value]:
        raise TextkitError("bad_usage", f"{mode} 不能和 {'、'.join(clashing)} 一起用。", "请去掉其中一个。")


def _show_guesses(guesses: guess.Guesses, output: _Output, *, detail: bool) -> None:
    if output.html:
        write_file(output.html, page.html(guesses))
    if output.csv:
        write_file(output.csv, table.csv(guesses))
    if output.as_json:
        show_json(guesses)
    elif output.markup:
        show_text(style_forum.forum_text(guesses, output.markup))
        for message in words.SharedNotices.of(guesses).private:
            show_warning(message)
    else:
        show(terminal.terminal(guesses, detail=detail))


def _same_hand(files: Sequence[str], ignore: list[str], rules: RuleSet, output: _Output) -> None:
    if len(files) != 2:
        message = f"--same-hand 要正好两篇帖子，现在是 {len(files)} 篇。"
        raise TextkitError("bad_usage", message, "例如：fengyun who 原帖.txt 补交的帖.txt --same-hand")
    result = guess.same_hand(read_input(files[0]), read_input(files[1]), ignore=ignore, rules=rules)
    if output.html:
        write_file(output.html, page.same_hand_html(result))
    if output.as_json:
        show_json(result)
    elif output.markup:
        show_text(style_forum.same_hand_text(result, output.markup))
    else:
        show(terminal.same_hand_terminal(result))


def _evaluate(
    games: Sequence["RevealedGame"], library: Path | None, ignore: list[str], rules: RuleSet, output: _Output
) -> None:
    from textkit.guessing.backtest import evaluate
    from textkit.report.style import backtest as style_backtest

    with opened(library) as found:
        result = evaluate(games=games, library=found, ignore=ignore, rules=rules)
    if output.csv:
        write_file(output.csv, style_backtest.csv(result))
    if output.as_json:
        show_json(result)
    else:
        show(style_backtest.terminal(result))
