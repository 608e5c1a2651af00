"""Every tiny grammar against specs/, and some against Z3: python -m benchmarks.exhaustive"""

import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product

from paccfg_ref.grammar.analysis import useful_part
from paccfg_ref.grammar.rules import Grammar, Nonterminal, Rule, Terminal
from tests.agreement import agreed_report, assert_engines_agree

BOUND = 5


def tiny_grammars() -> Iterator[Grammar]:
    """The trim grammars with up to 3 rules over S, A, a and b, of 0 to 3 symbols each."""
    names = [Nonterminal("S"), Nonterminal("A")]
    symbols = [*names, Terminal("a"), Terminal("b")]
    sides = [side for length in range(4) for side in product(symbols, repeat=length)]
    rules = [Rule(name, side) for name in names for side in sides]
    for size in (1, 2, 3):
        for chosen in combinations(rules, size):
            if chosen[0].lhs is names[0] and useful_part(g := Grammar(names[:1], chosen)) == g:
                yield g


def outcomes(grammar: Grammar, with_z3: bool) -> list[str]:
    report = (assert_engines_agree if with_z3 else agreed_report)(grammar, BOUND)
    return [f"{name} {verdict.status}" for name, verdict in report.items()]


def main() -> None:
    grammars = list(tiny_grammars())
    for batch, with_z3 in (grammars, False), (random.Random(0).sample(grammars, 2000), True):
        with ProcessPoolExecutor() as pool:
            results = pool.map(outcomes, batch, [with_z3] * len(batch), chunksize=100)
            totals = Counter(outcome for result in results for outcome in result)
        judges = "specs/ and Z3" if with_z3 else "specs/"
        print(f"{len(batch):,} grammars agree with {judges}: {dict(sorted(totals.items()))}")


if __name__ == "__main__":
    main()
