"""Cypher's literal values, as they stand in Browser's `:param` and on the command line."""

import ast
from typing import Any

_CONSTANTS = {"true": True, "false": False, "null": None}


def read_literal(text: str) -> Any:
    """Read a number, a quoted string, a list or a map. Anything else is a `ValueError`.

    >>> read_literal("{clues: ['tusk', 'ear'], limit: 10, like: null}")
    {'clues': ['tusk', 'ear'], 'limit': 10, 'like': None}
    """
    try:
        return _value(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, RecursionError, MemoryError) as error:
        raise ValueError(text) from error


def _value(node: ast.expr | None) -> Any:
    # Python's grammar covers these literals, with names for map keys and for the constants.
    match node:
        case ast.Constant(value=str() | int() | float() as value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.List(elts=items):
            return list(map(_value, items))
        case ast.Dict(keys=keys, values=values):
            names = (key.id if isinstance(key, ast.Name) else str(_value(key)) for key in keys)
            return dict(zip(names, map(_value, values), strict=True))
    raise ValueError(node)


def spell_literal(value: Any) -> str:
    """Undo `read_literal`.

    >>> print(spell_literal({"clues": ["tusk", "ear"], "like": None}))
    {clues: ['tusk', 'ear'], like: null}
    """
    match value:
        case None | bool():
            return next(name for name, constant in _CONSTANTS.items() if constant is value)
        case list():
            return f"[{', '.join(map(spell_literal, value))}]"
        case dict():
            return "{" + ", ".join(f"{k}: {spell_literal(item)}" for k, item in value.items()) + "}"
        case _:
            return repr(value)
