"""An office document's XML as a tree of bounded size, whose names have lost their prefixes."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from textkit.ingest.formats.containers import damaged
from textkit.ingest.limits import MAX_NESTING, MAX_XML_ELEMENTS, check_size, too_deep

_WHAT = "文档"


@lru_cache(1024)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


def check_elements(data: bytes, limit: int = MAX_XML_ELEMENTS, what: str = _WHAT) -> None:
    """Before parsing. Four attributes cost about as much as an element."""
    check_size(data.count(b"<") - data.count(b"</") + data.count(b"=") // 4, limit, what, "个元素")


def _refuse_doctype(*_: object) -> None:
    raise damaged(_WHAT)  # No word processor writes one, and its entities could swell without bound.


def parse(data: bytes) -> Element:
    check_elements(data)
    builder, parser = TreeBuilder(), expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = lambda tag, attributes: builder.start(
        _local(tag), {_local(name): value for name, value in attributes.items()} if attributes else {}
    )
    parser.EndElementHandler = lambda tag: builder.end(_local(tag))
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise damaged(_WHAT) from error
    return builder.close()


def walk(root: Element, skip: Callable[[Element], bool]) -> Iterator[tuple[str, Element]]:
    """Events "start" and "end", or "skip" alone. Without recursion, as documents may nest deeply."""
    yield "start", root
    stack = [(root, iter(root))]
    while stack:
        for child in stack[-1][1]:
            if skip(child):
                yield "skip", child
                continue
            if len(stack) >= MAX_NESTING:
                raise too_deep(_WHAT)
            yield "start", child
            stack.append((child, iter(child)))
            break
        else:
            yield "end", stack.pop()[0]
