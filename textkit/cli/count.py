"""fengyun count"""

from functools import partial

import typer

from textkit.cli.inputs import Files, JsonFlag, RulesOption, run_batch
from textkit.operations import posts
from textkit.report.ruling.terminal import render_count

app = typer.Typer()


@app.command()
def count(files: Files, rules: RulesOption = "standard", as_json: JsonFlag = False) -> None:
    """数字数：给出汉字数和 Word 式字数，并说明去掉了什么。

    汉字数不含标点、字母和数字，裁定以它为准。Word 式字数另把每个全角标点、每段字母或数字算作一个，
    是对 Word“字数”的近似。认出帖头、标题或落款时，再单独给出正文的字数。
    能读 txt、md、docx、doc、wps、odt、rtf、网页和邮件。
    """
    run_batch(files, partial(posts.count, rules=rules), render_count, as_json=as_json)
