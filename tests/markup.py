"""A report's HTML as an ElementTree, for looking at what it holds."""

from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

_VOID = {"br", "col", "hr", "img", "input", "link", "meta", "wbr"}


class _Builder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("page")]

    def handle_starttag(self, tag, attrs):
        element = SubElement(self.open[-1], tag, {name: value or "" for name, value in attrs})
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.open.pop().tag == tag

    def handle_data(self, data):
        parent = self.open[-1]
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + data
        else:
            parent.text = (parent.text or "") + data


def parse(source: str) -> Element:
    builder = _Builder()
    builder.feed(source)
    builder.close()
    return builder.open[0]


def text_of(element: Element) -> str:
    return "".join(element.itertext())


def with_class(element: Element, name: str) -> list[Element]:
    return [inner for inner in element.iter() if name in inner.get("class", "").split()]


def values_of(element: Element, attribute: str) -> list[str]:
    return [inner.attrib[attribute] for inner in element.iter() if attribute in inner.attrib]
