import json
import struct

import pytest

from tests.ingest.samples import (
    CASES,
    POST,
    WORD,
    docx,
    every_form,
    mail,
    page,
    paragraphs,
    refusal,
    removed,
    rtf,
    run,
    zipped,
)
from textkit.ingest.reader import read, read_text
from textkit.report.json import dumps
from textkit.text.counts import count

EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text(encoding="utf-8").splitlines()]
FORMS = every_form(POST)
FERRY = f"摆渡\n{POST}\n代号\t青灯\n水声{{很轻}}\\。"
DOC = (CASES / "ferry/ferry.doc").read_bytes()


@pytest.mark.parametrize("case", EXPECTED, ids=lambda case: case["file"])
def test_known_files(case):
    if case.get("refused"):
        assert refusal(read, CASES / case["file"]).code == "damaged"
        return
    text = read(CASES / case["file"]).text
    assert count(text).han == case["han"]
    assert text.split() == case.get("text", text).split()


@pytest.mark.parametrize("form", FORMS)
def test_one_post_reads_the_same_in_every_form_and_names_nobody(form):
    document = read(FORMS[form])
    assert document.text == POST
    assert "真身甲" not in dumps(document)


@pytest.mark.parametrize("kind", ["doc", "docx", "odt", "rtf"])
def test_a_word_processors_file_reads_as_it_prints_whatever_its_name(kind, tmp_path):
    path = tmp_path / "帖.wps"
    path.write_bytes((CASES / f"ferry/ferry.{kind}").read_bytes())
    document = read(path)
    assert (document.text, document.format) == (FERRY, kind)
    assert removed(document).keys() == {"hidden", "deleted", "aside"}
    assert "真身甲" not in dumps(document)


@pytest.mark.parametrize("kind", ["doc", "docx", "odt", "rtf"])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_a_file_cut_short_is_refused(kind, share):
    data = (CASES / f"ferry/ferry.{kind}").read_bytes()
    assert refusal(read, data[: int(len(data) * share)]).code == "damaged"


def field(code, result=""):
    mark = "<w:r><w:fldChar/></w:r>"
    return f"{mark}<w:r><w:instrText>{code}</w:instrText></w:r>{mark}{run(result)}{mark}"


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        (run("显", '<w:vanish w:val="0"/>') + run("隐", "<w:vanish/>"), "显"),
        (run("显") + run("隐", '<w:rStyle w:val="Secret"/>'), "显"),
        (f"<w:moveFrom>{run('移')}</w:moveFrom>{run('先')}<w:moveTo>{run('移')}</w:moveTo>", "先移"),
        (f"<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{run('甲')}<w:r><w:br/></w:r>{run('乙')}", "甲\n乙"),
        (f"<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('连')}</w:p><w:p>{run('上')}", "连上"),
        (field('HYPERLINK "渡口.htm"', "对岸"), "对岸"),
        (field(r'EQ \* "Font:宋体" \o\ad(\s\up 9(lú),芦)'), "芦"),
        (f"<Choice>{paragraphs('框')}</Choice><Fallback>{paragraphs('框')}</Fallback>", "框"),
    ],
)
def test_docx_parts(inside, text):
    styles = f'<w:styles {WORD}><w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>'
    assert read(docx(f"<w:p>{inside}</w:p>", {"word/styles.xml": styles})).text == text


@pytest.mark.parametrize("faint", ['<w:color w:val="ffffff"/>', '<w:sz w:val="2"/>'])
def test_faint_text_is_left_out_and_noted(faint):
    document = read(docx(f"<w:p>{run('甲')}{run('乙', faint)}</w:p>"))
    assert (document.text, "看不见" in document.notes[0]) == ("甲", True)


def test_a_docx_that_wraps_a_page():
    relations = '<Relationships><Relationship Id="a" Target="/word/page.htm"/></Relationships>'
    others = {"word/_rels/document.xml.rels": relations, "word/page.htm": page(POST)}
    assert read(docx('<w:altChunk w:id="a"/>', others)).text == POST


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\ansicpg1252{\fonttbl{\f1\fcharset136 A;}}\f1 \'b4\'e7\'a4\'66", "渡口"),
        (r"\ansicpg1252 \'b6\'c9\'bf\'da", "渡口"),
        (r"\ansicpg936\uc2\u28193\'b6\'c9\u21475\'bf\'da", "渡口"),
        (r"\ansicpg936 \'e5\\\'d5\{", b"\xe5\\\xd5{".decode("gbk")),
        (r"\ansicpg1252 caf\'e9\emdash {\v no}\v no\v0 yes{\pict\bin3 }}}}", "café—yes"),
        (r"{\field{\*\fldinst HYPERLINK x}{\fldrslt link}}{\*\unknown {no}}", "link"),
    ],
)
def test_rtf_parts(source, text):
    assert read(rf"{{\rtf1\ansi{source}}}".encode()).text == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("<p>甲<b>乙</b>\n  <i>丙</i></p><p>&nbsp;</p><div>丁<br>戊</div>", "甲乙 丙\n \n丁\n戊"),
        ("<style>.a{display:none}</style><p>甲<s class=a>隐</s><i style='FONT-SIZE: 0px'>隐</i></p>", "甲"),
        ("<html><nav>首页</nav><div>广告</div><article>甲</article><footer>版权</footer>", "甲"),
        ("<html><body><p>甲</p></body></html><p>乙</p>", "甲\n乙"),
        ("<p><ruby>芦<rt>lú</rt></ruby><渡口>&lt;b&gt;<!-- 注 --></p>", "芦<渡口><b>"),
        ("帖头\n代号\n<p>甲</p><p>乙</p><p>丙</p>", "帖头\n代号\n甲\n乙\n丙"),
        ("<pre>甲\n　乙</pre>", "甲\n　乙"),
        ('甲<font class="jammer">3 k% Q</font>\n乙', "甲\n乙"),
        ("<p>甲<img onload=\"if(a>b)c()\" alt='图'>乙</p>", "甲乙"),
        ("<html>" + "<font>甲" * 400, "甲" * 400),
    ],
)
def test_html_parts(source, text):
    document = read_text(source)
    assert document.text == text
    assert all(
        source[at] == c for c, at in zip(text, document._traced.origins, strict=True) if c in "甲乙丙丁戊"
    )


def test_a_page_saved_as_one_file():
    saved = (
        "From: <Saved by Blink>\r\nSubject: x\r\nMIME-Version: 1.0\r\n"
        'Content-Type: multipart/related; boundary="b"\r\n\r\n'
        f"--b\r\nContent-Type: text/html\r\n\r\n{page(POST)}\r\n"
        f"--b\r\nContent-Type: text/css\r\n\r\np{{}}\r\n--b--\r\n"
    )
    document = read(saved.encode())
    assert (document.text, document.format, document.subject) == (POST, "html", None)


HEADER = "发件人：真身甲<jia@a.invalid>\n发送时间：2026年3月10日 19:00\n收件人：勺子\n主题：第一轮\n\n"


@pytest.mark.parametrize(
    "body",
    [
        f"{POST}\n\n------------------ 原始邮件 ------------------\n{HEADER}请交帖。",
        f'{POST}\n\n在 2026-03-10 19:00:00，"勺子" <shao@a.invalid> 写道：\n> 请交帖。',
        f"On Tue, Mar 10, 2026 at 7:00 PM Shao wrote:\n> 请交帖。\n\n{POST}",
        f"---------- 转发的邮件 ----------\n{HEADER}{POST}",
        f"{HEADER}{POST}",
    ],
)
def test_a_mail_loses_its_history_and_headers_saved_or_pasted(body):
    assert read(mail(body)).text == read_text(body).text == POST


@pytest.mark.parametrize("ending", ["\n-- \n真身甲\n电话 123", "\n\n发自我的iPhone", "\n> 请交帖。"])
def test_a_saved_mail_loses_its_signature_and_quotes(ending):
    assert read(mail(POST + ending)).text == POST


def test_a_mails_subject_is_kept_however_it_is_encoded():
    assert read(mail(POST, subject="第二轮 青灯帖杀老榆FY")).subject == "第二轮 青灯帖杀老榆FY"
    assert read("Subject: 镕金\nContent-Type: text/plain\n\n落日。".encode("gbk")).subject == "镕金"
    assert read_text(HEADER + POST).subject == "第一轮"


def test_an_attachment_follows_the_covering_note():
    document = read(mail("代号青灯", attached=[rtf(POST)]))
    assert document.text == f"代号青灯\n\n{POST}"
    assert "附件" in document.notes[0]


def test_an_unreadable_attachment_is_refused_if_it_must_be_the_post():
    assert refusal(read, mail("见附件", attached=[b"%PDF-1.4"])).code == "unsupported_format"
    assert "PDF" in read(mail(POST * 3, attached=[b"%PDF-1.4"])).notes[0]


def test_a_mail_cut_short_is_refused():
    assert refusal(read, mail("见附件", attached=[rtf(POST)])[:-200]).code == "damaged"


def with_password(data):
    flags = data.index(b"\xec\xa5") + 10
    return (
        data[:flags] + struct.pack("<H", struct.unpack_from("<H", data, flags)[0] | 0x100) + data[flags + 2 :]
    )


@pytest.mark.parametrize(
    ("data", "code", "word"),
    [
        (b"", "empty", "没有文字"),
        (b"\xff\xfe", "empty", "没有文字"),
        (" \r\n\u3000\u200b".encode(), "empty", "没有"),
        (docx("<w:p><w:r><w:drawing/></w:r></w:p>"), "empty", "图片"),
        (bytes(range(256)) * 4, "binary", "不是文字"),
        (b"\0" * 100, "binary", "不是文字"),
        (b"%PDF-1.7\n", "unsupported_format", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "unsupported_format", "图片"),
        (zipped({"帖.txt": POST}), "unsupported_format", "解压"),
        (zipped({"[Content_Types].xml": "", "xl/workbook.xml": ""}), "unsupported_format", "表格"),
        (with_password(DOC), "encrypted", "密码"),
        (docx("<w:p>"), "damaged", "损坏"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_refusals_name_the_cause(data, code, word):
    error = refusal(read, data)
    assert (error.code, word in str(error)) == (code, True)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_subject_may_mix_bare_text_with_encoded_words(encoding):
    subject = "【第二轮杀帖】 =?gb2312?B?tsm/2g==?=\r\n =?UTF-8?Q?=E7=81=AF?= 又及"
    source = f"From: a@example.invalid\r\nSubject: {subject}\r\n\r\n渡口的灯还亮着。"
    assert read(source.encode(encoding)).subject == "【第二轮杀帖】 渡口灯 又及"


def test_a_fonts_code_page_outranks_its_charset():
    text = "".join(f"\\'{byte:02x}" for byte in "渡口".encode())
    assert read(rf"{{\rtf1{{\fonttbl{{\f0\fcharset134\cpg65001 A;}}}}\f0 {text}}}".encode()).text == "渡口"


@pytest.mark.parametrize(
    "build",
    [
        lambda: docx("<w:p/>" * 400_001),
        lambda: b"<html>" + b"<b></b>" * 150_001,
        lambda: b"{\\rtf1 " + b"{}" * 400_001 + b"}",
    ],
    ids=["docx", "html", "rtf"],
)
def test_too_many_elements_are_refused(build):
    assert refusal(read, build()).code == "too_large"
