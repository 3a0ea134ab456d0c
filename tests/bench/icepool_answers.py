"""The benchmark's questions put to icepool: icepool_answers.py NAME. Prints each outcome and its chance."""

import functools
import json
import sys
from collections.abc import Callable

import icepool
from icepool import Deck, Die, d, d3, d6


def risk() -> Die[bool]:
    @functools.cache
    def wins(attackers: int, defenders: int) -> Die[int]:
        return icepool.map(
            lambda red, white: sum(a > b for a, b in zip(reversed(red), reversed(white))),
            d6.pool(attackers),
            d6.pool(defenders),
        )

    def fight(attackers: int, defenders: int) -> Die[tuple[int, int]] | tuple[int, int]:
        if attackers == 0 or defenders == 0:
            return attackers, defenders
        pairs = min(attackers, defenders, 2)
        return wins(min(attackers, 3), min(defenders, 2)).map(lambda won: (attackers - pairs + won, defenders - won))

    # No battle outlasts 200 rounds. icepool is far quicker with that bound than with "inf".
    return icepool.map(fight, Die([(100, 100)]), repeat=200).marginals[1] == 0


def attacks() -> Die[int]:
    unsaved = (d6.reroll([1], depth=1) >= 3) & (d6 >= 4) & (d6 < 5)
    damage = unsaved.if_else(d3, 0)
    # The state counts the wounds lost. What is left over once a model dies is wasted.
    lost = icepool.map(lambda total, dealt: min(total + dealt, total - total % 2 + 2), 0, damage, repeat=60)
    return lost // 2


def walk() -> Die[int]:
    step = d6 - d6
    return Die([60]).map(lambda at: at + step if 0 <= at <= 200 else at, repeat="inf")


QUESTIONS: dict[str, Callable[[], Die]] = {
    "1000d6": lambda: 1000 @ d6,
    "100d100": lambda: 100 @ d(100),
    "50d10kh25": lambda: d(10).highest(50, 25),
    "100d20kh10": lambda: d(20).highest(100, 10),
    "risk": risk,
    "attacks": attacks,
    "walk": walk,
    "cards": lambda: Deck({4: 4, 3: 4, 2: 4, 1: 4, 0: 36}).deal(13).sum(),
}

if __name__ == "__main__":
    sys.setrecursionlimit(10_000)  # icepool sums dice by recursion, a level for each
    die = QUESTIONS[sys.argv[1]]()
    outcomes = [{"value": value, "decimal": ways / die.denominator()} for value, ways in die.items()]
    print(json.dumps({"outcomes": outcomes}))
