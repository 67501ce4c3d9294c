"""Rule sets in the terminal."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.table import Table

from textkit.referee.rules.describe import PresetList, Provision, RulesDescription
from textkit.referee.rules.load import title_of
from textkit.report.terminal import indented, literal


def render_presets(listing: PresetList) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for entry in listing.presets:
        borrowing = f"字数、查重等沿用{title_of(entry.extends)}" if entry.extends else ""
        table.add_row(literal(entry.name, "cyan"), literal(entry.title), literal(borrowing, "dim"))
    return Group(table, "", "fengyun rules 规则名 查看条文；加 --toml 得到可以修改的规则文件。")


def render_rules(rules: RulesDescription) -> RenderableType:
    lines: list[RenderableType] = [literal(f"{rules.name}　{rules.title}".strip(), "bold")]
    for chapter in rules.chapters:
        lines += ["", literal(chapter.title, "bold")]
        lines += (line for provision in chapter.provisions for line in _provision(provision))
    if rules.codenames:
        lines += ["", literal("代号", "bold"), indented(" ".join(rules.codenames))]
    return Group(*lines)


def _provision(provision: Provision) -> Iterator[RenderableType]:
    lender = f"（沿用{title_of(provision.borrowed_from)}）" if provision.borrowed_from else ""
    yield indented(f"{provision.label}：{provision.statement}{lender}")
    if provision.remedy:
        yield indented(f"处理：{provision.remedy}", 6, "dim")
