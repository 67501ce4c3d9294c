"""docs/api.md against the application."""

import re
from pathlib import Path

from textkit.web.answers import CODES_OF_STATUS
from textkit.web.http.openapi import openapi

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


def test_the_schema_holds_the_documented_routes_and_no_other():
    schema = openapi()
    documented = dict(re.findall(r"(?m)^\| `(\w+ /\S+)` \|(.*?)\|", PAGE))
    operations = {
        f"{method.upper()} {path}": operation
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
        if not path.endswith("/forum")
    }
    assert documented.keys() == operations.keys()
    for route, operation in operations.items():
        keys = {parameter["name"] for parameter in operation.get("parameters", ())}
        if body := operation.get("requestBody"):
            name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            keys |= schema["components"]["schemas"][name]["properties"].keys()
        assert set(re.findall(r"`(\w+)`", documented[route])) <= keys, route


def test_each_status_lists_its_codes():
    rows = dict(re.findall(r"(?m)^\| (\d{3}) \|(.*)", PAGE))
    for status, codes in CODES_OF_STATUS.items():
        assert tuple(re.findall(r"`(\w+)`", rows[str(status)])) == codes
