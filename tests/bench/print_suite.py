"""Decks and rulebooks beside the first release and Typst, which is given the same words, fonts and page sizes."""

import csv
import json
import random
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from measure import Measured, measure, print_header, print_row, released_program, time_text

WORDS = """a the of to and in on for with each unit squad troop battery officer enemy fire move charge rally test morale
range cover ridge river bridge rifle gun horse wagon turn card roll hit wound rout hold advance withdraw flank
within beyond before after unless until may must cannot immediately casualties ammunition reinforcements
entrenched dismounted skirmishers commander initiative difficult formation""".split()

TYPST_DECK = """
#set page(paper: "a4", margin: (x: 9.75mm, y: 15.1mm))
#set text(font: "Vollkorn", size: 11pt, number-type: "lining")
#let red = rgb("#8c2a24")
#let card(row) = block(width: 2.5in, height: 3.5in, inset: 3.3mm, stroke: 0.3pt + gray,
  block(width: 100%, height: 100%, inset: 3.2mm, radius: 1.5mm, stroke: 1.1pt + red, align(center)[
    #text(font: "Old Standard TT", size: 17pt, weight: "bold", row.title)
    #line(length: 100%, stroke: 0.75pt + red)
    #let (before, strong_run, after) = row.text.split("**")
    #before#strong(strong_run)#after
  ]))
#grid(columns: 3, ..csv("cards.csv", row-type: dictionary).map(card))
"""

TYPST_BOOK = """
#set page(paper: "a4", margin: (x: 13mm, top: 20mm, bottom: 16mm), columns: 2, numbering: "1", header: [Bench])
#set columns(gutter: 8mm)
#set text(font: "Vollkorn", size: 10.5pt, number-type: "lining")
#set par(justify: true, spacing: 1.1em)
#set heading(numbering: "1")
#set table(stroke: (x: none, y: 0.5pt + gray), inset: 4.5pt)
#show table: set text(font: "Roboto", stretch: 75%, size: 9.5pt)
#show heading: set text(font: "Roboto", stretch: 75%, size: 11.5pt, fill: rgb("#8c2a24"))
#outline()
"""


def sentence(dice: random.Random, words: int) -> str:
    return " ".join(dice.choices(WORDS, k=words)).capitalize() + "."


def write_deck(folder: Path, cards: int) -> None:
    dice = random.Random(1)
    with open(folder / "cards.csv", "w", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["title", "text"])
        for number in range(cards):
            bold = " ".join(dice.choices(WORDS, k=3))
            rows.writerow([f"Event {number + 1}", f"{sentence(dice, 17)} **{bold}** {sentence(dice, 20)}"])
    (folder / "kit.toml").write_text('[kit]\ntitle = "Bench"\n[decks.events]\nsize = "poker"\nfile = "cards.csv"\n')
    (folder / "peer.typ").write_text(TYPST_DECK)


def write_book(folder: Path, sections: int) -> None:
    """Each section, with its table, is about a page."""
    dice = random.Random(2)
    kit, peer = ['[kit]\ntitle = "Bench"\n'], [TYPST_BOOK]
    for number in range(sections):
        title = f"Section {number + 1}"
        text = "\n\n".join(" ".join(sentence(dice, 16) for _ in range(5)) for _ in range(8))
        rows = [["Roll", "Result", "Near", "Far", "Cover"]]
        rows += [[str(roll), dice.choice(WORDS), *(str(dice.randint(1, 99)) for _ in range(3))] for roll in range(1, 11)]
        table = ["| " + " | ".join(row) + " |" for row in rows]
        table.insert(1, "|---|---|--:|--:|--:|")
        (folder / f"{number}.md").write_text(text + "\n\n" + "\n".join(table) + "\n")
        kit.append(f'[[rules]]\ntitle = "{title}"\nfile = "{number}.md"\n')
        cells = ", ".join(f"[{cell}]" for row in rows for cell in row)
        peer.append(f"= {title}\n{text}\n\n#table(columns: (1fr,) * 5, {cells})\n")
    (folder / "kit.toml").write_text("\n".join(kit))
    (folder / "peer.typ").write_text("\n".join(peer))


@dataclass(frozen=True)
class Work:
    kind: str
    write: Callable[[Path, int], None]
    size: int
    unit: str
    title: str  # that each card or section has, before its number


WORKS = [Work("deck", write_deck, 1000, "cards", "Event"), Work("rulebook", write_book, 100, "sections", "Section")]


def build(program: Path, work: Work, folder: Path, size: int) -> tuple[Measured, Path]:
    (folder / "kit").mkdir(parents=True)
    work.write(folder / "kit", size)
    run = measure([program, "build", folder / "kit", "--only", work.kind, "-o", folder / "out"], fresh=folder / "out")
    manifest = json.loads((folder / "out/kit/manifest.json").read_text())
    return run, folder / "out/kit" / manifest["files"][0]["path"]


def report(work: Work, size: int, name: str, run: Measured, pdf: Path, comparison: str) -> bool:
    text = subprocess.run(["pdftotext", "-raw", pdf, "-"], capture_output=True, text=True, check=True).stdout
    is_whole = len(set(re.findall(rf"{work.title} ?(\d+)", text, re.IGNORECASE))) >= size
    figures = [time_text(run.cpu), f"{run.megabytes:.0f} MB", f"{pdf.stat().st_size / 1e6:.2f} MB", str(text.count("\f"))]
    print_row(f"{size:,} {work.unit}", name, *figures, comparison if is_whole else "INCOMPLETE")
    return is_whole


def compare(program: Path, work: Work, folder: Path) -> bool:
    run, pdf = build(program, work, folder, work.size)
    all_right = report(work, work.size, "Muster", run, pdf, "1")
    if released := released_program():
        before, pdf = build(released, work, folder / "released", work.size)
        all_right &= report(work, work.size, "Muster 1.0.0", before, pdf, f"{before.cpu / run.cpu:.1f}")
    if typst := shutil.which("typst"):
        fonts = ["--ignore-system-fonts", "--font-path", program.parent / "share/muster/fonts"]
        peer = measure([typst, "compile", *fonts, folder / "kit/peer.typ", folder / "peer.pdf"])
        all_right &= report(work, work.size, "Typst", peer, folder / "peer.pdf", f"{peer.cpu / run.cpu:.1f}")
    large, pdf = build(program, work, folder / "large", work.size * 10)
    return report(work, work.size * 10, "Muster", large, pdf, f"{large.cpu / run.cpu:.1f}") and all_right


def run(program: Path, wanted: Callable[[str], bool]) -> bool:
    works = [work for work in WORKS if wanted(work.kind)]
    if not works:
        return True
    print_header("Work", "Program", "Time", "Memory", "File", "Pages", "Times as long")
    all_right = True
    for work in works:
        with tempfile.TemporaryDirectory() as folder:
            all_right &= compare(program, work, Path(folder))
    if not shutil.which("typst"):
        print("\nThere is no typst on the PATH, so Muster is timed alone.")
    return all_right
