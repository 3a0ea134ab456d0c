"""The questions of tests/odds/pool_questions.txt put to icepool: icepool_pools.py NAME.

Each uses icepool's own operation where it has one, and otherwise an evaluator with as small a state as will serve.
"""

import json
import sys
from collections.abc import Callable
from typing import Any

import icepool
from icepool import Deck, Die, MultisetEvaluator, Order, Pool, UnsupportedOrder, d3, d6, d8, d10, d12, d20


def walked(
    start: Any, step: Callable[..., Any], end: Callable[[Any], Any], *pools: Any, order: Order | None = None
) -> Die:
    """Calls step(state, face, *counts) for each face, in the order if one is given."""

    class Evaluator(MultisetEvaluator):
        def initial_state(self, walking: Order, outcomes: Any, *sizes: int) -> Any:
            if order is not None and walking != order:
                raise UnsupportedOrder()
            return start

        def next_state(self, state: Any, walking: Order, face: int, *counts: int) -> Any:
            return step(state, face, *counts)

        def final_outcome(self, state: Any, walking: Order, outcomes: Any, *sizes: int) -> Any:
            return end(state)

    return Evaluator().evaluate(*pools)


def same(state: Any) -> Any:
    return state


def last(state: tuple[Any, ...]) -> Any:
    return state[-1]


def reach() -> Die:
    def step(state: tuple[bool, bool, int], face: int, a: int, b: int) -> tuple[bool, bool, int]:
        seen_a, seen_b, net = state
        return seen_a or a > 0, seen_b or b > 0, net + (0 if seen_b else a) - (0 if seen_a else b)

    return walked((False, False, 0), step, last, d6.pool(10), d6.pool(10), order=Order.Descending)


def face_to_face() -> Die:
    def step(state: tuple[int, int, int, int], face: int, a: int, b: int) -> tuple[int, int, int, int]:
        crit_a, hits_a, crit_b, hits_b = state
        if face == 12:
            crit_a = a
        if face == 15:
            crit_b = b
        a, b = a * (face < 12), b * (face < 15)
        return crit_a, 0 if b else hits_a + a, crit_b, 0 if a else hits_b + b

    def end(state: tuple[int, int, int, int]) -> tuple[int, int, int, int]:
        crit_a, hits_a, crit_b, hits_b = state
        return (0, 0, 0, 0) if crit_a and crit_b else (crit_a, 0 if crit_b else hits_a, crit_b, 0 if crit_a else hits_b)

    return walked((0, 0, 0, 0), step, end, d20.pool(5), d20.pool(3), order=Order.Ascending)


def cancel() -> Die:
    def step(best: int, face: int, action: int, danger: int) -> int:
        return max(best, face + (action - danger - 1) * (face == 6)) if action > danger else best

    return walked(0, step, same, d6.pool(10), d6.pool(8))


def criticals() -> Die:
    return walked(0, lambda hits, face, n: hits + n * (face >= 6) + 2 * (n // 2) * (face == 10), same, d10.pool(20))


def all_sets() -> Die:
    return walked(0, lambda score, face, n: score + (3 ** (min(n, 6) - 2) if n > 1 else 0), same, d6.pool(12))


def poker() -> Die:
    def step(top: tuple[int, int], rank: int, n: int) -> tuple[int, int]:
        return max(top[0], n), max(top[1], min(top[0], n))

    return walked((0, 0), step, lambda top: 10 * top[0] + top[1], Deck(range(1, 14), times=4).deal(9))


def hitches() -> Die:
    return Pool([d6, d6, d8, d8, d8, d10, d10, d12]).highest(3).drop_outcomes([1]).sum()


def blocks() -> Die:
    def step(state: tuple[int, int], face: int, hits: int, saves: int) -> tuple[int, int]:
        spare = state[0] + saves - hits
        return max(spare, 0), state[1] + max(-spare, 0)

    return walked((0, 0), step, last, d6.pool(10), d6.pool(10), order=Order.Descending)


def hurt() -> Die:
    def step(best: int, face: int, dice: int, hurting: int) -> int:
        return max(best, 10 * face + (dice > 1)) if dice and not hurting else best

    return walked(0, step, same, d6.pool(10), d6.pool(4))


def saves() -> Die:
    def damage(attack: tuple[int, int], defence: tuple[int, int]) -> int:
        crits = attack[1] - defence[1]
        return 5 * max(crits, 0) + 3 * max(0, attack[0] - defence[0] + min(crits, 0))

    def die(need: int) -> Die:
        return d6.map(lambda face: icepool.Vector((int(need <= face < 6), int(face == 6))))

    return icepool.map(damage, 12 @ die(3), 9 @ die(4), star=False)


def wins(dice: int) -> Die:
    return d6.pool(dice).sort_pair(">", d6.pool(dice)).size()


def scores() -> Die:
    def step(lead: int, face: int, a: int, b: int) -> int:
        return -1 if lead < 0 else max(-1, lead + a - b)

    score = d6.highest(4, 3)
    return walked(0, step, lambda lead: lead >= 0, score.pool(6), score.pool(6), order=Order.Descending)


def raises() -> Die:
    def step(state: tuple[int, int], face: int, n: int) -> tuple[int, int]:
        total, made = state
        for _ in range(n):
            total, made = (0, made + 1) if total + face >= 10 else (total + face, made)
        return total, made

    return walked((0, 0), step, last, d10.pool(14), order=Order.Descending)


def recipes() -> Die:
    wanted = {1: 2, 2: 1, 3: 2, 6: 1}
    return walked(24, lambda most, face, n: min(most, n // wanted[face]) if face in wanted else most, same, d6.pool(24))


def mixed_cancel() -> Die:
    def step(best: int, face: int, mine: int, danger: int) -> int:
        return max(best, face) if mine > danger else best

    return walked(0, step, same, Pool({d6: 4, d8: 3}), d8.pool(5))


def all_pairs() -> Die:
    def step(state: tuple[int, int], face: int, a: int, b: int) -> tuple[int, int]:
        return state[0] + b, state[1] + a * state[0]

    return walked((0, 0), step, last, d10.pool(8), d10.pool(8), order=Order.Ascending)


def subset() -> Die:
    def step(totals: int, face: int, n: int) -> int:
        for _ in range(n):
            totals = (totals | totals << face) % 2**26
        return totals

    return walked(1, step, lambda totals: totals >= 2**25, d10.pool(8))


def two_hands() -> Die:
    hands = Deck({0: 36, 1: 4, 2: 4, 3: 4, 4: 4}).deal((4, 4))
    return walked(0, lambda lead, card, counts: lead + card * (counts[0] - counts[1]), lambda lead: lead > 0, hands)


QUESTIONS: dict[str, Callable[[], Die]] = {
    "mixed": lambda: Pool({d8: 3, d10: 3, d12: 3}).highest(2).sum(),
    "reach": reach,
    "set": lambda: d10.pool(15).largest_count(),
    "face-to-face": face_to_face,
    "straight": lambda: d12.pool(12).largest_straight(),
    "pairs": lambda: wins(15),
    "cancel": cancel,
    "criticals": criticals,
    "middle": lambda: Pool({d6: 5, d8: 5, d10: 5})[7],
    "all-sets": all_sets,
    "poker": poker,
    "hitches": hitches,
    "roll-and-keep": lambda: d10.explode(depth=2).highest(10, 5),
    "blocks": blocks,
    "hurt": hurt,
    "different": lambda: d20.pool(20).unique().size(),
    "best-face": lambda: walked(0, lambda best, face, n: max(best, face * n), same, d8.pool(14)),
    "width": lambda: d10.pool(10).largest_count_and_outcome(),
    "over-median": lambda: d10.pool(7)[3].map(lambda bar: 12 @ (d10 > bar)),
    "saves": saves,
    "singles": lambda: d12.pool(12).keep_counts("==", 1).sum(),
    "scores": scores,
    "run-of-cards": lambda: Deck(range(1, 14), times=4).deal(13).largest_straight(),
    "trimmed": lambda: d10.pool(12)[3:10].sum(),
    "damage": lambda: wins(8) @ d3,
    "raises": raises,
    "recipes": recipes,
    "mixed-cancel": mixed_cancel,
    "all-pairs": all_pairs,
    "subset": subset,
    "reroll": lambda: d6.map(lambda face: 6 if face == 6 else d6).pool(8).largest_count(),
    "two-hands": two_hands,
}

if __name__ == "__main__":
    die = QUESTIONS[sys.argv[1]]()
    outcomes = [{"value": value, "decimal": ways / die.denominator()} for value, ways in die.items()]
    print(json.dumps({"outcomes": outcomes}))
