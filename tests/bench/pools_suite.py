"""`muster odds --json` beside icepool, on questions about pools that are each written in two ways."""

import importlib.util
import json
import math
import re
import statistics
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Measured, measure, print_header, print_row, time_text

HERE = Path(__file__).parent
QUESTION = re.compile(r"^== (hard )?([\w-]+): ([^\n]*) = (\S+)\n(.*?)\n--\n(.*?)(?=\n==|\Z)", re.M | re.S)


@dataclass(frozen=True)
class Question:
    name: str
    title: str
    is_hard: bool
    mean: float
    ways: tuple[str, str]

    def is_answered_by(self, run: Measured) -> bool:
        def score(value: float | list[float]) -> float:
            return sum(place * item for place, item in enumerate(value, 1)) if isinstance(value, list) else value

        outcomes = json.loads(run.output)["outcomes"]
        return math.isclose(math.fsum(score(o["value"]) * o["decimal"] for o in outcomes), self.mean, abs_tol=1e-9)


def read_questions() -> list[Question]:
    text = (HERE.parent / "odds/pool_questions.txt").read_text()
    return [Question(m[2], m[3], bool(m[1]), float(m[4]), (m[5], m[6])) for m in QUESTION.finditer(text)]


def attempt(program: Path, steps: str) -> Measured | None:
    """None if it is refused."""
    try:
        return measure([program, "odds", "--json", steps], seconds=0.5)
    except subprocess.CalledProcessError:
        return None


def compare(program: Path, questions: list[Question]) -> bool:
    has_peer = importlib.util.find_spec("icepool") is not None
    print_header("Question", "Muster", "Memory", *(["icepool", "Times faster"] if has_peer else []), "Check")
    ratios: list[float] = []
    all_right = True
    for question in questions:
        ways = [attempt(program, steps) for steps in question.ways]
        runs = [run for run in ways if run]
        cells = [
            question.title,
            ", ".join(time_text(run.cpu) if run else "refused" for run in ways),
            f"{max((run.megabytes for run in runs), default=0):.0f} MB",
        ]
        if has_peer:
            peer = measure([sys.executable, HERE / "icepool_pools.py", question.name], seconds=0.5)
            ratios += [peer.cpu / run.cpu for run in runs]
            cells += [time_text(peer.cpu), ", ".join(ratio_text(peer.cpu / run.cpu) if run else "–" for run in ways)]
            runs.append(peer)
        is_right = all(map(question.is_answered_by, runs)) and (question.is_hard or all(ways))
        all_right &= is_right
        print_row(*cells, "right" if is_right else "WRONG")
    if ratios:
        mean, least = ratio_text(statistics.geometric_mean(ratios)), ratio_text(min(ratios))
        print(f"\nTimes faster: {mean} in geometric mean, {least} at least.")
    return all_right


def ratio_text(ratio: float) -> str:
    return f"{ratio:.{0 if ratio >= 10 else 1 if ratio >= 0.1 else 2}f}"


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    questions = [question for question in read_questions() if wanted(question.name)]
    groups = [[question for question in questions if question.is_hard == is_hard] for is_hard in (False, True)]
    return all([compare(program, group) for group in groups if group])
