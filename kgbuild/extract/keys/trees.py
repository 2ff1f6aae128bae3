"""The lead above each couplet, and what keeps a key from being a tree."""

from collections import defaultdict
from typing import NamedTuple

from kgbuild.extract.keys.couplets import Chain

MISSING = "couplet missing"
DOUBLED = "couplet doubled"
UNREACHED = "couplet not reached"
REACHED_TWICE = "couplet reached twice"
ALONE = "no opposite lead"
NOWHERE = "leads nowhere"
FAULTS = (MISSING, DOUBLED, UNREACHED, REACHED_TWICE, ALONE, NOWHERE)


class Tree(NamedTuple):
    """Leads are known by their index."""

    parents: dict[int, int]
    """By couplet. A parent always stands before its couplet, so there is no loop."""
    flags: dict[int, list[str]]
    counts: set[int]
    """The leads whose last number proved to point to no couplet."""


def tree_of(chain: Chain) -> Tree:
    leads: dict[int, list[int]] = defaultdict(list)
    for at, entry in enumerate(chain.entries):
        leads[entry.couplet].append(at)
    tree = Tree({}, defaultdict(list), set())
    _follow_numbers(chain, leads, tree)
    _follow_order(chain, leads, tree)
    above = set(tree.parents.values())
    for at, entry in enumerate(chain.entries):
        if at not in above and not entry.ending.target and not tree.flags[at]:
            tree.flags[at].append(NOWHERE)
        if len(leads[entry.couplet]) == 1:
            tree.flags[at].append(ALONE)
        if entry.couplet not in tree.parents and (entry.couplet or chain.numbers[0] > 1):
            tree.flags[at].append(UNREACHED)
    return tree


def _follow_numbers(chain: Chain, leads: dict[int, list[int]], tree: Tree) -> None:
    numbered: dict[int, list[int]] = defaultdict(list)
    for couplet in leads:
        numbered[chain.numbers[couplet]].append(couplet)
    bracketed = 4 * sum(each.ending.go_to in numbered for each in chain.entries) >= len(leads) - 1
    for at, entry in enumerate(chain.entries):
        if (number := entry.ending.go_to) is None:
            continue
        below = [each for each in numbered.get(number, [])[:4] if leads[each][0] > at]
        free = [each for each in below if each not in tree.parents]
        if not entry.ending.led and not (bracketed and free):
            tree.counts.add(at)
        elif free:
            tree.parents[free[0]] = at
        elif number in numbered:
            tree.flags[at].append(REACHED_TWICE)
            for each in leads[below[0]] if below else ():
                tree.flags[each] += [REACHED_TWICE] * (REACHED_TWICE not in tree.flags[each])
        else:
            tree.flags[at].append(MISSING)
    if any(each.ending.led and each.ending.go_to for each in chain.entries):
        for couplet in (each for same in numbered.values() if len(same) > 1 for each in same):
            for at in leads[couplet]:
                tree.flags[at].append(DOUBLED)


def _follow_order(chain: Chain, leads: dict[int, list[int]], tree: Tree) -> None:
    """A couplet to which no number points belongs to the lead before it, as in an indented key."""
    taken = set(tree.parents.values())
    for couplet, (first, *_) in leads.items():
        if not first or couplet in tree.parents:
            continue
        ending = chain.entries[first - 1].ending
        idle = [
            at
            for at in (first - 1, *leads[chain.entries[first - 1].couplet][:3])
            if at < first and at not in taken and (not chain.entries[at].ending.points or at in tree.counts)
        ]
        nested = ending.go_to is None and leads[chain.entries[first - 1].couplet][-1] > first
        if idle or nested:
            tree.parents[couplet] = idle[0] if idle else first - 1
            taken.add(tree.parents[couplet])
