"""Two trees of one string, drawn under the same columns."""

from collections.abc import Iterator
from itertools import accumulate

from paccfg_ref.formats.writing import symbol_text
from paccfg_ref.grammar.trees import Node, Tree, children_of, frontier, length_of, size_of

Placed = tuple[Tree, int]
"""A subtree, and the number of leaves to its left."""


def parting(one: Tree, two: Tree) -> tuple[Tree, Tree]:
    """The smallest pair of subtrees that holds every difference between the trees."""
    while isinstance(one, Node) and isinstance(two, Node) and one.rule == two.rule:
        pairs = zip(one.children, two.children, strict=True)
        differing = [(a, b) for a, b in pairs if hash(a) != hash(b)]
        if len(differing) != 1:
            break
        one, two = differing[0]
    return one, two


def aligned_trees(one: Tree, two: Tree) -> list[str]:
    """Each tree as the leaves, with a bar under them for each node. Nothing if they are large.

    Leaf i has column 2i + 1. The even columns are for nodes that derive the empty string.
    """
    if length_of(one) > 40 or max(size_of(one), size_of(two)) > 1000:
        return []
    shared = set(_walk(one, set())) & set(_walk(two, set()))
    drawings = [_bars(tree, shared) for tree in (one, two)]
    heads = ["", *(text for leaf in frontier(one) for text in (symbol_text(leaf), ""))]
    widths = [len(head) + 1 if head else 0 for head in heads]
    for _, first, last, name in sorted((b for d in drawings for b in d), key=lambda b: b[2] - b[1]):
        if first == last and first % 2 == 0:
            heads[first] = "ε"
        widths[last] += max(0, len(name) + 1 - sum(widths[first : last + 1]))
    offsets = [0, *accumulate(widths)]
    lines = []
    for bars in drawings:
        rows = ["".join(head.ljust(width) for head, width in zip(heads, widths, strict=True))]
        for row, first, last, name in sorted(bars):
            rows += [""] * (row + 1 - len(rows))
            bar = name.ljust(offsets[last + 1] - offsets[first] - 1, "─")
            rows[row] = rows[row].ljust(offsets[first]) + bar
        lines += ["", *(row.rstrip() for row in rows)]
    return lines[1:]


def _children(placed: Placed) -> list[Placed]:
    children = children_of(placed[0])
    return list(
        zip(children, accumulate(map(length_of, children), initial=placed[1]), strict=False)
    )


def _walk(tree: Tree, closed: set[Placed]) -> Iterator[Placed]:
    """Parents before children, without looking inside the closed subtrees."""
    pending = [(tree, 0)]
    while pending:
        yield (placed := pending.pop())
        if placed not in closed:
            pending += _children(placed)


def _bars(tree: Tree, shared: set[Placed]) -> list[tuple[int, int, int, str]]:
    """A row, a first and a last column, and a name for each node. Shared ones show no inside."""
    height = [0] * (2 * length_of(tree) + 1)
    spans: dict[Placed, tuple[int, int]] = {}
    bars = []
    for placed in reversed(list(_walk(tree, shared))):
        part, begin = placed
        end = begin + length_of(part)
        if placed not in shared and (children := _children(placed)):
            first, last = spans[children[0]][0], spans[children[-1]][1]
        else:
            first, last = (2 * begin + 1, 2 * end - 1) if begin < end else (2 * begin, 2 * begin)
        spans[placed] = first, last
        if isinstance(part, Node):
            row = 1 + max(height[first : last + 1])
            height[first : last + 1] = [row] * (last + 1 - first)
            bars.append((row, first, last, symbol_text(part.symbol)))
    return bars
