"""`muster odds --json` beside icepool, and how it grows with the size of a question."""

import importlib.util
import json
import math
import re
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Measured, measure, print_header, print_row, time_text

HERE = Path(__file__).parent

ATTACKS = """
killed = 0; hurt = 0
repeat 60 {
  hit = d6
  if hit == 1 { hit = d6 }
  if hit >= 3 and d6 >= 4 and d6 < 5 {
    hurt += d3
    if hurt >= 2 { killed += 1; hurt = 0 }
  }
}
killed
"""


def risk(armies: int) -> str:
    return f"""
attackers = {armies}; defenders = {armies}
while attackers > 0 and defenders > 0 {{
  red = pool(min(3, attackers), d6)
  white = pool(min(2, defenders), d6)
  for i in 1..min(len(red), len(white)) {{
    if red[i] > white[i] {{ defenders -= 1 }} else {{ attackers -= 1 }}
  }}
}}
defenders == 0
"""


def walk(places: int) -> str:
    return f"at = {places * 3 // 10}; while at >= 0 and at <= {places} {{ at += d6 - d6 }}; at"


@dataclass(frozen=True)
class Question:
    name: str
    arguments: list[str]
    # The check is the mean of this function of the outcome.
    score: Callable[[int], float]
    expected: float

    def is_answered_by(self, run: Measured) -> bool:
        outcomes = json.loads(run.output)["outcomes"]
        found = math.fsum(self.score(outcome["value"]) * outcome["decimal"] for outcome in outcomes)
        return math.isclose(found, self.expected, rel_tol=1e-13, abs_tol=1e-12)


QUESTIONS = [
    Question("1000d6", ["1000d6"], lambda total: total == 3500, 0.007385804209),
    Question("100d100", ["100d100"], lambda total: total == 5050, 0.001379970628),
    Question("50d10kh25", ["50d10kh25"], float, 198.357842681043),
    Question("100d20kh10", ["100d20kh10"], float, 193.690200698506),
    Question("risk", [risk(100)], float, 0.824362866125),
    Question("attacks", [ATTACKS], lambda killed: killed >= 10, 0.766466617773),
    Question("walk", [walk(200)], lambda at: at > 200, 0.303687708986),
    Question("cards", ["--kit", str(HERE / "cards.toml"), "sum(draw(bridge, 13))"], lambda n: n == 10, 0.094051148850),
]


@dataclass(frozen=True)
class Family:
    name: str
    steps: Callable[[int], str]
    states: Callable[[int], int]
    large: int


FAMILIES = [
    Family("large-sum", lambda dice: f"{dice}d20", lambda dice: 19 * dice + 1, 2000),
    Family("large-risk", risk, lambda armies: armies * armies, 300),
    Family("large-walk", walk, lambda places: places + 1, 2000),
]


def compare(program: Path, questions: list[Question]) -> bool:
    has_peer = importlib.util.find_spec("icepool") is not None
    print_header("Question", "Muster", "Memory", *(["icepool", "Times faster"] if has_peer else []), "Check")
    ratios: list[float] = []
    all_right = True
    for question in questions:
        runs = [measure([program, "odds", "--json", *question.arguments])]
        cells = [question.name, time_text(runs[0].cpu), f"{runs[0].megabytes:.0f} MB"]
        if has_peer:
            runs.append(measure([sys.executable, HERE / "icepool_answers.py", question.name]))
            ratios.append(runs[1].cpu / runs[0].cpu)
            cells += [time_text(runs[1].cpu), f"{ratios[-1]:.0f}"]
        is_right = all(question.is_answered_by(run) for run in runs)
        all_right &= is_right
        print_row(*cells, "right" if is_right else "WRONG")
    if has_peer:
        print(f"\nTimes faster: {statistics.geometric_mean(ratios):.0f} in geometric mean, {min(ratios):.0f} at least.")
    else:
        print("\nicepool cannot be imported, so Muster is timed alone.")
    return all_right


def digits_in(run: Measured) -> int:
    return max(len(match[1]) for match in re.finditer(rb'/(\d+)"', run.output))


def show_growth(program: Path, families: list[Family]) -> None:
    print_header("Question", "Size", "Time", "Memory", "Growth of states × digits", "of time", "of memory")
    for family in families:
        sizes = family.large // 10, family.large
        small, large = (measure([program, "odds", "--json", family.steps(size)]) for size in sizes)
        growth = family.states(sizes[1]) * digits_in(large) / (family.states(sizes[0]) * digits_in(small))
        print_row(
            family.name,
            f"{sizes[0]} → {sizes[1]}",
            f"{time_text(small.cpu)} → {time_text(large.cpu)}",
            f"{small.megabytes:.0f} → {large.megabytes:.0f} MB",
            *(f"× {ratio:.0f}" for ratio in (growth, large.cpu / small.cpu, large.megabytes / small.megabytes)),
        )


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    questions = [question for question in QUESTIONS if wanted(question.name)]
    families = [family for family in FAMILIES if wanted(family.name)]
    all_right = not questions or compare(program, questions)
    if families:
        show_growth(program, families)
    return all_right
