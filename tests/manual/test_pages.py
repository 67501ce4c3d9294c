"""The manual says what the product does."""

import re
import shlex
import tomllib
from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints
from urllib.parse import unquote

import pytest

from textkit.referee.rules.load import load_rules
from textkit.referee.rules.schema import RuleSet
from tools.build_reference import PAGE, all_commands, reference
from tools.packages import ROOT

PAGES = sorted(
    [
        ROOT / "README.md",
        *(page for top in ("docs", "corpora", "models") for page in ROOT.glob(f"{top}/*.md")),
    ]
)
COMMANDS = dict(all_commands())


def text_of(*names):
    return "".join((ROOT / name).read_text(encoding="utf-8") for name in names)


def keys_of(hint):
    if is_dataclass(hint):
        hints = get_type_hints(hint)
        for field in fields(hint):
            if not field.name.startswith("_"):
                yield field.name
                yield from keys_of(hints[field.name])
    for inner in get_args(hint):
        yield from keys_of(inner)


def test_the_command_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run python -m tools.build_reference"


def test_every_key_of_a_rule_file_is_explained():
    manual = text_of("docs/rules.md", "docs/metre.md", "docs/votes.md")
    assert {key for key in keys_of(RuleSet) if not re.search(rf"`\[?{key}\b", manual)} == set()


def test_the_sample_rule_file_loads(tmp_path):
    sample = re.search(r"```toml\n(.*?)```", text_of("docs/rules.md"), re.DOTALL)[1]
    (tmp_path / "本届.toml").write_text(sample, encoding="utf-8")
    assert (
        load_rules(tmp_path / "本届.toml").kill.length.min == tomllib.loads(sample)["kill"]["length"]["min"]
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text_of(page)):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", text_of(target), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", line).lower().replace(" ", "-") for line in headings}, (
                link
            )


@pytest.mark.parametrize("page", [page for page in PAGES if page != PAGE], ids=lambda page: page.name)
def test_quoted_commands_and_their_flags_exist(page):
    for line in re.findall(r"(?:^ *|`)(fengyun [a-z][^`\n#|>]*)", text_of(page), re.MULTILINE):
        words = shlex.split(line, posix=False)
        command = COMMANDS.get(" ".join(words[:3])) or COMMANDS[" ".join(words[:2])]
        flags = {
            flag for parameter in command.params for flag in (*parameter.opts, *parameter.secondary_opts)
        }
        assert {word.partition("=")[0] for word in words if word.startswith("--")} <= {*flags, "--help"}, line


def test_the_readme_lists_every_page():
    readme = text_of("README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_ci_runs_the_readmes_test_command():
    install, run = re.search(
        r"^(python -m pip install \"\.\[test\]\") && (.+)$", text_of("README.md"), re.MULTILINE
    ).groups()
    script = text_of(".ci/run").replace(" -q ", " ").splitlines()
    assert script[script.index(install) + 1] == run


def test_the_hosts_python_sample_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", text_of("docs/hosts.md"), re.DOTALL)[1], names)
    assert names["ruling"].status == "fail"
