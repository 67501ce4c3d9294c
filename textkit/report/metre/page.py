"""The metre of a text as a page of its own."""

from textkit.prosody.results import Metre
from textkit.report.html import render


def metre_page(metre: Metre) -> str:
    return render("metre.html", metre=metre)
