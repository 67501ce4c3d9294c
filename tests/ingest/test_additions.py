"""What particular programs add to a text, or do to it."""

import pytest

from tests.ingest.samples import docx, mail, paragraphs
from textkit.ingest.reader import read

TEXT = "渡口的灯还亮着。"
EARLIER = "发件人: 勺 <b@example.invalid>\n发送时间: 2023-03-09 19:00\n主题: 催\n\n快交帖"
TABLED = "| 发件人 | 勺<b@example.invalid> |\n| 日期 | 2023年03月09日 19:00 |\n| 主题 | 催 |"
PROMPT = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>{paragraphs('单击此处输入文字')}</w:sdt>"
ESCAPED = "".join(f"\\u{ord(character)} " for character in TEXT)
IN_DISCUZ = '<table><tr><td class="t_f">{}</td></tr></table>'.format

SAVED = {
    "Outlook reply": mail(f"{TEXT}\n\n{'_' * 32}\n{EARLIER}"),
    "Foxmail reply": mail(f"{TEXT}\n\na@example.invalid\n\n{EARLIER}"),
    "163 reply": mail(f'{TEXT}\nAt 2023-03-09 19:00:00, "勺" <b@example.invalid> wrote:\n>快交帖'),
    "163 reply from a phone": mail(f"{TEXT}\n---- 回复的原邮件 ----\n{TABLED}\n快交帖"),
    "163 forward": mail(f"---- 转发的原邮件 ----\n{TABLED}\n{TEXT}"),
    "QQ Mail signature": f"<div>{TEXT}</div><div><sign>张三</sign></div>",
    "Word template": docx(PROMPT + paragraphs(TEXT)),
    "Word page": f'<p><span style="mso-list:Ignore">一、</span>{TEXT[:3]}\n{TEXT[3:]}</p>',
    "RTF in two copies": rf"{{\rtf1{{\upr{{??}}{{\*\ud{{\uc0{ESCAPED}}}}}}}}}",
    "Discuz attachment": IN_DISCUZ(f"{TEXT}<ignore_js_op><a>稿子.doc</a></ignore_js_op>"),
    "Discuz code box": IN_DISCUZ(f'<div class="blockcode"><div>{TEXT}</div><em>复制代码</em></div>'),
    "Discuz hidden box": IN_DISCUZ(f'<div class="showhide"><h4>本帖隐藏的内容</h4>{TEXT}</div>'),
    "Discuz archive of one floor": f"题\n勺子 发表于 2019-4-12 21:03:17\n{TEXT}",
    "UBB ruby": f"[ruby=dù]渡[/ruby]{TEXT[1:]}",
    "Markdown footnote": f"**{TEXT[:2]}**{TEXT[2:]}[^1]\n\n[^1]: 注释",
    "GBK indent": f"\ue5e5\ue5e5{TEXT}",
}


@pytest.mark.parametrize("name", SAVED)
def test_only_the_text_is_left(name):
    saved = SAVED[name]
    assert read(saved.encode() if isinstance(saved, str) else saved).text.strip() == TEXT


@pytest.mark.parametrize(("written", "misread"), [("utf-8", "gbk"), ("utf-8", "latin-1"), ("gbk", "latin-1")])
def test_text_that_was_saved_garbled_is_noted(written, misread):
    garbled = (TEXT * 2).encode(written).decode(misread, "ignore")
    assert "乱码" in read(garbled.encode()).notes[0]


def test_a_row_of_dots_is_not_garbled():
    assert read(f"{TEXT}\n{'·' * 30}".encode()).notes == ()
