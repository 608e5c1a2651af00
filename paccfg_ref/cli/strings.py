"""The commands that go between a grammar and its strings."""

import sys

import click

from paccfg_ref.cli.common import COUNT, note, read_grammar, read_pcfg, token_options
from paccfg_ref.formats.samples import require_writable, sample_counts, sample_lines
from paccfg_ref.formats.spelling import Tokens
from paccfg_ref.formats.trees import tree_text
from paccfg_ref.formats.words import read_word
from paccfg_ref.formats.writing import word_text
from paccfg_ref.grammar.analysis import useful_part
from paccfg_ref.grammar.enumeration import enumerate_strings
from paccfg_ref.grammar.rules import Grammar
from paccfg_ref.probability.drawing import draw
from paccfg_ref.verify.membership import tree_finder


@click.command()
@click.argument("grammar")
@click.option("-n", "size", type=COUNT, required=True, help="How many strings, up to 10^18.")
@click.option("--seed", type=COUNT, default=0, show_default=True)
@click.option("--counts", is_flag=True, help="Print each distinct string once, after its count.")
@token_options
def sample(grammar: str, size: int, seed: int, counts: bool, tokens: Tokens) -> int:
    """Draw random strings from a grammar."""
    pcfg = read_pcfg(grammar, tokens)
    require_writable(terminal.name for terminal in useful_part(pcfg.grammar).terminals)
    drawn = draw(pcfg, size, seed)
    sys.stdout.writelines(sample_counts(drawn) if counts else sample_lines(drawn, seed))
    return 0


@click.command()
@click.argument("grammar")
@click.argument("strings", nargs=-1, required=True, metavar="STRING...")
@token_options
def parse(grammar: str, strings: tuple[str, ...], tokens: Tokens) -> int:
    """Count the trees of each string, and show up to two.

    Exits with 0 if every string is in the language, and with 1 if not.
    """
    rules = _rules(grammar, tokens)
    find_trees, alphabet = tree_finder(rules), {terminal.name for terminal in rules.terminals}
    # Under an ASCII locale, Python hands over an argument's other bytes undecoded.
    texts = (text.encode(errors="surrogateescape").decode(errors="replace") for text in strings)
    code = 0
    for word in [read_word(text, rules, tokens) for text in texts]:
        count, trees = find_trees(word)
        if trees:
            print(f"{word_text(word)}: {count or 'endlessly many'} tree{'s' * (count != 1)}")
            print(*(f"  {tree_text(tree)}" for tree in trees), sep="\n")
        else:
            strange = [f" ({word_text((t,))} is not a terminal)" for t in word if t not in alphabet]
            print(f"{word_text(word)}: not in the language", *strange[:1], sep="")
            code = 1
    return code


@click.command("enumerate")
@click.argument("grammar")
@click.option("--max-length", type=COUNT, help="Stop after the strings of this length.")
@token_options
def enumerate_(grammar: str, max_length: int | None, tokens: Tokens) -> int:
    """List the strings of a language, shortest first."""
    for word in enumerate_strings(_rules(grammar, tokens), max_length):
        print(word_text(word))
    return 0


def _rules(source: str, tokens: Tokens) -> Grammar:
    file = read_grammar(source, tokens)
    if file.caveat:
        note(file.caveat)
    return file.grammar
