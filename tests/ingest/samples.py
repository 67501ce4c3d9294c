"""Model-written posts, and builders of the files that they arrive in."""

import io
import zipfile
from email.message import EmailMessage
from pathlib import Path

import pytest

from textkit.errors import TextkitError

CASES = Path(__file__).with_name("cases")
POST = "　　𠮷婆婆天不亮就解了缆。\n“过河么？”她问——船钱 2 元……\n我指了指对岸的芦花。"
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def refusal(function, *arguments, **options):
    with pytest.raises(TextkitError) as raised:
        function(*arguments, **options)
    return raised.value


def removed(document):
    return {removal.kind: removal.count for removal in document.removed}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraphs(text):
    return "".join(f"<w:p>{run(line)}</w:p>" for line in text.split("\n"))


def docx(body, others=None):
    return zipped(
        {"word/document.xml": f"<w:document {WORD}><w:body>{body}</w:body></w:document>", **(others or {})}
    )


def rtf(text):
    """As Chinese WordPad writes it: GBK bytes, and Unicode for what GBK lacks."""

    def escaped(character):
        if encoded := character.encode("gbk", "ignore"):
            return "\\par\r\n" if character == "\n" else "".join(f"\\'{byte:02x}" for byte in encoded)
        units = character.encode("utf-16-be")
        return "".join(
            f"\\u{int.from_bytes(units[n : n + 2], signed=True)}?" for n in range(0, len(units), 2)
        )

    head = r"{\rtf1\ansi\ansicpg936\deff0{\fonttbl{\f0\fnil\fcharset134 \'cb\'ce\'cc\'e5;}}\uc1\f0 "
    return (head + "".join(map(escaped, text)) + "}\r\n\0").encode()


def page(text):
    lines = "".join(f"<p>{line}</p>\n" for line in text.split("\n"))
    return f"<html><head><title>真身甲的空间</title></head><body>{lines}</body></html>"


def mail(text, *, html=None, attached=(), subject="第一轮", **options):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "真身甲 <jia@a.invalid>", "shao@a.invalid", subject
    message.set_content(text, **options)
    if html:
        message.add_alternative(html, subtype="html")
    for content in attached:
        message.add_attachment(content, "application", "octet-stream", filename="真身甲.doc")
    for number, part in enumerate(message.walk()):
        if part.is_multipart():
            part.set_boundary(f"part{number}")
    return message.as_bytes()


def every_form(text):
    html, body = page(text), f"<w:body>{paragraphs(text)}</w:body>"
    return {
        **{name: text.encode(name) for name in ("utf-8", "utf-8-sig", "gb18030", "utf-16", "utf-32")},
        "windows": text.replace("\n", "\r\n").encode("gb18030"),
        "old mac": text.replace("\n", "\r").encode(),
        "ubb": f"[font=楷体][size=4]{text}[/size][/font][img]月.gif[/img]".encode(),
        "junk": text.replace("\n", "' k2 W& p+ x0 ]\n").encode(),
        "invisible": "\u200b".join(text).encode(),
        "docx": docx(paragraphs(text)),
        "word xml": f'<?xml version="1.0"?><w:wordDocument {WORD}>{body}</w:wordDocument>'.encode(),
        "rtf": rtf(text),
        "html": html.encode(),
        "html in gbk": html.encode("gbk", "xmlcharrefreplace"),
        "mail": mail(text),
        "mail, quoted-printable": mail(text, charset="gb18030", cte="quoted-printable"),
        "mail in html": mail(html, subtype="html"),
        "mail in both": mail(text, html=html),
        "mail with a stub": mail("Please use an HTML viewer.", html=html),
        "attachment": mail("", attached=[docx(paragraphs(text))]),
        "pasted and attached": mail(text, attached=[rtf(text)]),
    }
