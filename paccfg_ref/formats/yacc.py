"""The rules of a Yacc or Bison file, without its code and its precedence."""

import re
from collections.abc import Iterator

import attrs
from lark import Token

from paccfg_ref import limits
from paccfg_ref.errors import InputError
from paccfg_ref.formats.assembly import Entry, GrammarFile, assemble
from paccfg_ref.formats.scanning import Source
from paccfg_ref.grammar.rules import Nonterminal, Rule, Symbol, Terminal

_TYPE = r"[\w:*&,. ]"
_TAG = f"<(?:{_TYPE}|<(?:{_TYPE}|<{_TYPE}*+>)*+>)*+>"
_TERMINALS = {
    "SKIP": r"\s+|//.*|/\*[\s\S]*?\*/",
    "UNCLOSED": r"/\*",
    "DIRECTIVE": r"%[A-Za-z][-\w]*",
    "CHAR": r"'(?:\\.|[^'\\\n])++'",
    "STRING": r'"(?:\\[\s\S]|[^"\\\n])*+"',
    # A named reference, the type of an action, a predicate's mark, or an alias's `_(`.
    "DECORATION": rf'\[[A-Za-z_.][-\w.]*+\]|{_TAG}(?=\s*\{{)|%\?|_\((?=")',
    "ARGUMENT": rf"{_TAG}|[0-9](?:'?\w)*",
    "NAME": r"[\w.][-\w.]*",
    "MARK": r"%[%{}]|\S",
}
_SYMBOLS = ("NAME", "CHAR", "STRING")
_PRECEDENCE = {"%left", "%right", "%nonassoc", "%precedence", "%binary", "%prec", "%dprec"}
_WITH_ARGUMENT = {"%prec", "%dprec", "%merge", "%expect", "%expect-rr"}
_CONTROLS = dict(zip("abtnvfr", range(7, 14), strict=True))


def read_yacc(name: str, text: str) -> GrammarFile:
    source = Source(name, text)
    declarations, alternatives = _statements(source, [*_without_code(source)])
    limits.RULES.check(len(alternatives))
    roots = [token for first, *rest in declarations if first == "%start" for token in rest]
    declared = {"error": "error"}  # each token's name and its alias, to the name
    for first, *rest in declarations:
        for before, token in zip([first, *rest], rest, strict=False):
            if first == "%token" and token.type == "STRING" and before.type in ("NAME", "CHAR"):
                declared[token] = _spelling(before)
            elif token.type == "NAME" and (first in _PRECEDENCE or first in ("%token", "%term")):
                declared[token] = str(token)
    heads = {str(lhs): lhs for lhs, _, _ in alternatives}
    if clash := next((lhs for lhs in heads.values() if lhs in declared), None):
        raise source.error(clash, f"{clash} is a token, and cannot have a rule")
    if missing := next((root for root in roots if root not in heads), None):
        raise source.error(missing, f"the start symbol {missing} has no rule")

    used = {str(t): declared.get(t) or _spelling(t) for _, _, rhs in alternatives for t in rhs}
    symbols: dict[str, Symbol] = {head: Nonterminal(head) for head in heads}
    taken = set(used.values())
    for spelling in sorted(set(used.values()) - set(heads), key=lambda s: (s[0] == '"', s)):
        # Quotes go, unless they are all that tells 'a', "a" and the token a apart.
        bare = spelling[1:-1] if spelling[0] in "'\"" and spelling[1:-1] not in taken else spelling
        taken.add(bare)
        symbols[spelling] = Terminal(bare)
    rules = [
        Entry(Rule(Nonterminal(str(lhs)), (symbols[used[t]] for t in rhs), place.line), None, place)
        for lhs, anchor, rhs in alternatives
        for place in [source.place(anchor)]
    ]
    file = assemble(name, [Entry(Nonterminal(str(root))) for root in roots or [*heads][:1]], rules)

    notes, caveats = list(file.notes), []
    if unknown := [t for t in used if t[0] not in "'\"" and t not in heads and t not in declared]:
        listed = ", ".join(unknown[:10]) + ", ..." * (len(unknown) > 10)
        notes.append(f"{name}: names with no rule and no %token are read as terminals: {listed}")
    if any(first in _PRECEDENCE for first, *_ in declarations):
        caveats.append("about the rules alone: precedence declarations are ignored")
    if len(file.grammar.rules) < len(rules):
        caveats.append("a repeated rule counts once, whatever its actions")
    return attrs.evolve(file, notes=tuple(notes), caveat="; ".join(caveats) or None)


def _without_code(source: Source) -> Iterator[Token]:
    """The tokens up to the second `%%`, less prologues, actions and decoration."""
    opened: list[Token] = []
    sections = 0
    for token in source.tokens(_TERMINALS):
        if token.type == "UNCLOSED":
            raise source.error(token, "this comment is never closed")
        if opened and opened[0] == "%{":
            opened = [] if token == "%}" else opened
        elif token in ("{", "%{"):
            opened.append(token)
        elif opened:
            del opened[len(opened) - (token == "}") :]
        elif (sections := sections + (token == "%%")) == 2:
            return
        elif token.type != "DECORATION":
            yield token
    if opened:
        raise source.error(opened[0], f"this `{opened[0]}` is never closed")
    if not sections:
        raise InputError(f"{source.name} has no `%%`, which opens the rules of a Yacc file")


def _statements(
    source: Source, tokens: list[Token]
) -> tuple[list[list[Token]], list[tuple[Token, Token, list[Token]]]]:
    """Each directive with its symbols; each alternative as its left side, place and symbols."""
    declarations: list[list[Token]] = []
    alternatives: list[tuple[Token, Token, list[Token]]] = []
    current: list[Token] | None = None
    in_rules = in_alternative = False
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        if token in ("%%", ";"):
            current, in_rules, in_alternative = None, in_rules or token == "%%", False
        elif in_rules and token == ":" and before and before.type == "NAME":
            alternatives.append((before, before, current := []))
            in_alternative = True
        elif token == "|" and alternatives:
            alternatives.append((alternatives[-1][0], token, current := []))
            in_alternative = True
        elif before in _WITH_ARGUMENT or (in_rules and token.type == "NAME" and after == ":"):
            continue
        elif token.type == "DIRECTIVE" and not in_alternative:
            declarations.append(current := [token])
        elif token in _WITH_ARGUMENT or token == "%empty":
            declarations.append([token])
        elif token.type in _SYMBOLS and current is not None:
            current.append(token)
        elif in_alternative or current is None or token in ("'", '"'):
            raise source.error(token, f"`{token}` cannot stand here in a Yacc file")
    if not alternatives:
        raise InputError(f"{source.name} has no rules")
    return declarations, alternatives


def _spelling(token: Token) -> str:
    r"""One spelling for each character: '\101' is 'A', and '\012' is '\n'."""
    found = re.fullmatch(r"'(?:\\([0-7]{1,3})|\\x([0-9a-fA-F]{1,4})|\\(.)|(.))'", token)
    if not found:
        return str(token)
    octal, hexadecimal, escaped, plain = found.groups()
    if octal or hexadecimal:
        code = int(octal, 8) if octal else int(hexadecimal, 16)
    else:
        code = _CONTROLS.get(escaped) or ord(escaped or plain)
    shown = repr(chr(code))[1:-1].replace("\\\\", "\\").replace(" ", r"\x20")
    return f"'{shown}'"
