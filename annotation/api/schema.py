"""Finishes the OpenAPI description: the error shape on every operation, and a group for each."""

import re
from typing import Any

_TEXT = {"type": "string"}
_ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "details"],
            "properties": {"code": _TEXT, "message": _TEXT, "details": {"nullable": True}},
        }
    },
}


def complete(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    result["components"]["schemas"].setdefault("Error", _ERROR)
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for path, operations in result["paths"].items():
        within_corpus = re.match(r"/api/corpora/\{slug\}/([\w-]+)", path)
        for operation in operations.values():
            operation["responses"]["default"] = {"description": "An error", "content": content}
            if operation["tags"] == ["corpora"] and within_corpus:
                operation["tags"] = [within_corpus[1]]
            first_sentence = re.split(r"(?<=\.)\s", operation.get("description", ""))[0]
            operation.setdefault("summary", " ".join(first_sentence.split()))
    return result
