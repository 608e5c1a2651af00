"""JSON Schemas of a case, an answer and a file of vectors. Each stands alone."""

from paccfg_ref.oracle.protocol import VARIANTS


def _list(item: object) -> dict[str, object]:
    return {"type": "array", "items": item}


def _row(*items: object) -> dict[str, object]:
    return {"type": "array", "prefixItems": items, "minItems": len(items), "items": False}


def _object(optional: dict[str, object] | None = None, **required: object) -> dict[str, object]:
    return {"type": "object", "required": [*required], "properties": required | (optional or {})}


_TEXT = {"type": "string"}
_STRING = _list(_TEXT)
_COUNT = {"type": "integer", "minimum": 1, "maximum": 2**53 - 1}
_FRACTION = {"type": "string", "pattern": "^[1-9][0-9]*(/[1-9][0-9]*)?$"}
_INDEX = {"type": "integer", "minimum": 0}
_RULE = _object(lhs=_TEXT, rhs=_list({"oneOf": [_object(t=_TEXT), _object(n=_TEXT)]}))

_CASES = [
    _object(
        task={"const": "learn"},
        sample=_list(_object(string=_STRING, count=_COUNT)),
        m0=_COUNT,
        nu=_FRACTION,
        mu2=_FRACTION,
        variant={"enum": VARIANTS},
    ),
    _object(
        task={"enum": ["nts", "unts"]}, grammar=_object(start=_list(_TEXT), rules=_list(_RULE))
    ),
]
_ANSWERS = [
    _object(
        {
            "frequent": _list(_STRING),
            "peaked": _list(_STRING),
            "edges": _list(_row(_STRING, _STRING)),
        },
        classes=_list(_list(_STRING) | {"minItems": 1}),
        start=_list(_INDEX),
        lexical=_list(_row(_INDEX, _TEXT)),
        binary=_list(_row(_INDEX, _INDEX, _INDEX)),
    ),
    _object(holds={"type": "boolean"}),
]
_VECTOR = _object(name=_TEXT, mistake=_TEXT, case={"anyOf": _CASES}, expected={"anyOf": _ANSWERS})

_DIALECT: dict[str, object] = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
SCHEMAS = {
    "case": _DIALECT | {"anyOf": _CASES},
    "answer": _DIALECT | {"anyOf": [*_ANSWERS, _object(unsupported={"const": True})]},
    "vectors": _DIALECT | _object(version={"const": 1}, vectors=_list(_VECTOR)),
}
