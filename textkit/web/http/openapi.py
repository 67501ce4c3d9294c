"""The OpenAPI description of /v1."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from pydantic_core import core_schema

from textkit import __version__
from textkit.web.answers import FILE_TYPE
from textkit.web.routes import routes_under
from textkit.web.routing import Route

Schema = dict[str, Any]


@dataclass(frozen=True)
class Problem:
    """`code` is stable. `message` names the cause and `hint` the way out, in Chinese."""

    code: str
    message: str
    hint: str


@dataclass(frozen=True)
class Refusal:
    """Every answer that is not a result."""

    error: Problem


class _AsWritten(GenerateJsonSchema):
    """Results as `report.json` writes them: each public field, always present."""

    def dataclass_args_schema(self, schema: core_schema.DataclassArgsSchema) -> Schema:
        public = [field for field in schema["fields"] if not field["name"].startswith("_")]
        described = super().dataclass_args_schema({**schema, "fields": public})
        return described | {"required": [field["name"] for field in public]}


@cache
def openapi() -> Schema:
    routes = list(routes_under("v1"))
    kinds: list[tuple[Any, JsonSchemaMode]] = [(Refusal, "serialization")]
    kinds += ((route.result, "serialization") for route in routes)
    kinds += ((route.request.model, "validation") for route in routes)
    found, definitions = TypeAdapter.json_schemas(
        [(kind, mode, TypeAdapter(kind)) for kind, mode in dict.fromkeys(kinds)],
        ref_template="#/components/schemas/{model}",
        schema_generator=_AsWritten,
    )
    schemas = {kind: schema for (kind, _), schema in found.items()}
    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(
            route, schemas, definitions["$defs"]
        )
    token = {"type": "http", "scheme": "bearer", "description": "The referee's token."}
    about = "Each route returns the JSON that its command prints with --json."
    return {
        "openapi": "3.1.0",
        "info": {"title": "fengyun-textkit", "version": __version__, "description": about},
        "paths": paths,
        "components": {"schemas": definitions["$defs"], "securitySchemes": {"referee": token}},
    }


def _json(schema: Schema) -> Schema:
    return {"application/json": {"schema": schema}}


def _operation(route: Route, schemas: dict[Any, Schema], definitions: Schema) -> Schema:
    result = {FILE_TYPE: {}} if route.result is bytes else _json(schemas[route.result])
    operation: Schema = {
        "operationId": route.name,
        "description": route.about or "",
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
            for name in re.findall(r"\{(\w+)\}", route.path)
        ],
        "responses": {
            "200": {"description": "The result", "content": result},
            "4XX": {"description": "Refused", "content": _json(schemas[Refusal])},
        },
        "security": [{"referee": []}] if route.referee else [],
    }
    if route.method == "POST":
        return operation | {"requestBody": {"required": True, "content": _json(schemas[route.request.model])}}
    keys = definitions[route.request.model.__name__]
    operation["parameters"] += (
        {"name": name, "in": "query", "required": name in keys.get("required", ()), "schema": schema}
        for name, schema in keys["properties"].items()
    )
    return operation
