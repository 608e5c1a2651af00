"""Reading a learner's answer as sets, in which order, repeats and numbering are gone."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from paccfg_ref.formats.writing import word_text
from paccfg_ref.grammar.rules import Word, shortlex
from paccfg_ref.oracle.protocol import AnswerError

Words: TypeAlias = tuple[Word, ...]


class Learned(NamedTuple):
    """A class is named by its least string. A step that the answer leaves out is None."""

    class_of: Mapping[Word, Word]
    start: set[Words]
    lexical: set[Words]
    binary: set[Words]
    frequent: set[Words] | None
    peaked: set[Words] | None
    edges: set[Words] | None


def misshapen(what: str, wanted: str, value: object) -> AnswerError:
    given = "null or nothing" if value is None else json.dumps(value, default=repr)[:80]
    return AnswerError(f"{what} should be {wanted}; given {given}")


def read_learned(answer: Mapping[str, object]) -> Learned:
    names: list[Word] = []
    class_of: dict[Word, Word] = {}
    for members in _list(answer.get("classes"), '"classes"'):
        words = sorted({_word(w) for w in _list(members, "a class")}, key=shortlex)
        if not words:
            raise AnswerError("a class is empty")
        if twice := [word for word in words if word in class_of]:
            raise AnswerError(f"`{word_text(twice[0])}` is in two classes")
        names.append(words[0])
        class_of.update(dict.fromkeys(words, words[0]))

    def part(key: str, shape: str, value: object) -> Word:
        if shape == "string":
            return _word(value)
        if shape == "token" and isinstance(value, str):
            return (value,)
        if shape == "index" and type(value) is int and 0 <= value < len(names):
            return names[value]
        wanted = "a string" if shape == "token" else f"at least 0 and below {len(names)}"
        raise misshapen(f'each {shape} in "{key}"', wanted, value)

    def rows(key: str, *shapes: str) -> set[Words]:
        found = set()
        for row in _list(answer.get(key), f'"{key}"'):
            values = _list(row, f'each entry of "{key}"') if shapes[1:] else [row]
            if len(values) != len(shapes):
                raise misshapen(f'each entry of "{key}"', f"[{', '.join(shapes)}]", row)
            found.add(tuple(part(key, *pair) for pair in zip(shapes, values, strict=True)))
        return found

    def step(key: str, *shapes: str) -> set[Words] | None:
        return None if answer.get(key) is None else rows(key, *shapes)

    edges = step("edges", "string", "string")
    return Learned(
        class_of,
        rows("start", "index"),
        rows("lexical", "index", "token"),
        rows("binary", "index", "index", "index"),
        step("frequent", "string"),
        step("peaked", "string"),
        edges and {tuple(sorted([u, v], key=shortlex)) for u, v in edges if u != v},
    )


def _list(value: object, what: str) -> Sequence[object]:
    if isinstance(value, list | tuple):
        return value
    raise misshapen(what, "a list", value)


def _word(value: object) -> Word:
    if isinstance(value, list | tuple) and all(isinstance(token, str) for token in value):
        return tuple(value)
    raise misshapen("each string", 'a list of tokens, such as ["a", "b"]', value)
