"""The five properties. A False is final; a True speaks only of forms within the bound."""

from itertools import combinations

from specs.derivation import Grammar, Symbol, forms, nonterminals, tree_counts


def is_trim(grammar: Grammar) -> bool:
    """Every non-terminal is reachable and yields some string (section 2.2). No bound is needed."""
    reachable: set[Symbol] = set(grammar.start)
    productive: set[Symbol] = set()
    for _ in nonterminals(grammar):
        for lhs, rhs in grammar.rules:
            if lhs in reachable:
                reachable.update(rhs)
            if all(x[0] == "t" or x in productive for x in rhs):
                productive.add(lhs)
    return nonterminals(grammar) <= reachable & productive


def is_nts(grammar: Grammar, bound: int) -> bool:
    """Definition 1: N =>* α β γ and M =>* β imply N =>* α M γ."""
    derived = forms(grammar, bound + 1)  # α M γ is one longer than α β γ when β is empty
    return all(
        (*form[:i], m, *form[j:]) in derived[n]
        for n in derived
        for form in derived[n]
        if len(form) <= bound
        for i in range(len(form) + 1)
        for j in range(i, len(form) + 1)
        for m in derived
        if form[i:j] in derived[m]
    )


def is_disjoint(grammar: Grammar, bound: int) -> bool:
    """No two non-terminals share a yield."""
    yields = forms(grammar, bound, strings_only=True)
    return all(yields[n].isdisjoint(yields[m]) for n, m in combinations(yields, 2))


def is_unambiguous(grammar: Grammar, bound: int) -> bool:
    """Every string of the language has one tree, counted over all start symbols."""
    counts = tree_counts(grammar, bound)
    strings = {string for s in grammar.start for string in counts[s]}
    return all(sum(counts[s][string] for s in grammar.start) == 1 for string in strings)


def is_unts(grammar: Grammar, bound: int) -> bool:
    return is_trim(grammar) and is_nts(grammar, bound) and is_unambiguous(grammar, bound)
