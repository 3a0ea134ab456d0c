"""Makes docs/pictures from real pages: pictures.py PROGRAM [NAME...]."""

import json
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent
SOURCE = DOCS.parent
WIDTH = 1600  # pixels, of a whole picture
THEMES = ["modern", "ink-saver"]


@dataclass(frozen=True)
class Picture:
    """Pages side by side, each named by its PDF below the output folder, with `:2` for a page after the first."""

    pages: list[str]
    width: int = WIDTH
    trimmed: bool = False  # to its ink, for a page that is mostly empty
    colours: int = 128


def public(kit: str, *pages: str) -> list[str]:
    return [f"{kit}/public/{page}" for page in pages]


PICTURES = {
    "bridge": Picture(
        [*public("bridge", "rulebook", "reference-card"), "bridge/british/sheets", "bridge/boer/handout-crossing"], 2000
    ),
    "rally-point": Picture(public("rally-point", "rulebook", "reference-card", "deck-british_deck"), 1200),
    "bitter-enders": Picture([*public("bitter-enders", "rulebook", "reference-card"), "bitter-enders/imperial/sheets"], 1200),
    "reaction": Picture([*public("reaction", "rulebook", "reference-card"), "reaction/patrol/sheets"], 1200),
    "amatola": Picture(public("amatola", "rulebook", "reference-matrix", "map-frontier"), 1200),
    "saltmarch": Picture(public("saltmarch", "rulebook", "army-wardens", "handout-salvage"), 1200),
    "averne": Picture(public("averne", "rulebook", "map-coast-setup", "counters-units"), 1200),
    "board": Picture(public("averne", "map-coast-poster"), 1500),
    "play": Picture(public("averne", "rulebook:4", "rulebook:5"), 1300),
    "rulebook": Picture(public("bridge", "rulebook:3", "rulebook:4")),
    "odds": Picture([*public("bridge", "odds"), *public("reaction", "odds")]),
    "sheets": Picture(["bridge/british/sheets", "reaction/patrol/sheets"]),
    "reference": Picture(public("bridge", "reference-card"), 900),
    "cards": Picture(public("bridge", "deck-activation", "deck-activation:2", "counters-markers")),
    "tools": Picture([*public("bridge", "tools"), *public("reaction", "tools:2"), *public("rally-point", "tools")]),
    "forms": Picture(["amatola/umpire/form-orders", "amatola/umpire/form-log", "amatola/public/form-newspaper"]),
    "handouts": Picture([f"bridge/{eyes}/handout-crossing" for eyes in ["british", "boer", "umpire"]], 1800),
    "maps": Picture(public("atlas", "map-valley", "map-flat", "map-yard-tiles"), 1800),
    "diagrams": Picture(public("lessons", "rulebook"), 900),
    "themes": Picture([f"{folder}bridge/public/reference-card" for folder in ["", *(f"{name}/" for name in THEMES)]]),
    "icons": Picture(public("icons", "counters-icons"), 1000, trimmed=True),
    "symbols": Picture(public("icons", "counters-symbols"), 900, trimmed=True, colours=8),
    "nato": Picture(public("icons", "counters-nato", "counters-nato:2"), 1100, trimmed=True),
}
ECHELONS = ["team", "squad", "section", "platoon", "I", "II", "III", "X", "XX", "XXX", "XXXX", "[II]", "X+"]
NATO = """
[counters.nato]
template = "nato"
size = "5/8 in"
block = "3 x 2"
front = { colour = "#c2b280" }
pieces = [
  { title = "2/7", symbol = "mech inf", echelon = "II", stripe = "red", setup = "0219", value = "4-3-8", back.value = "2-1-8" },
  { title = "4 Hussars", symbol = "armoured recon", echelon = "III", stripe = "red", setup = "T3", value = "3-2-12", back.value = "1-1-12" },
  { title = "I Corps", symbol = "hq", echelon = "corps", setup = "0118", value = "(2)-6", back.value = "(1)-6" },
  { title = "82", symbol = "airborne", echelon = "XX", colour = "olive", setup = "T2 0120", value = "5-5-4", back.value = "3-3-4" },
  { title = "9 Mtn", symbol = "mountain artillery", echelon = "X", colour = "#8d9a94", stripe = "yellow", value = "2-1-4", back.value = "1-1-4" },
  { title = "116", symbol = "armour", symbol_colour = "yellow", echelon = "XX", colour = "#333", value = "12-8-10", back.value = "6-4-10" },
]
"""


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def icon_kit() -> str:
    """A counter for each icon that the manual names."""
    section = (DOCS / "themes.md").read_text().split("## Icons")[1].split("Any of the")[0]
    pieces = (
        f"{{ title = {json.dumps(name.replace('_', ' '))}, icon = {json.dumps(name)} }}"
        for name in re.findall(r"`(\w+)`", section)
    )
    return f'[counters.icons]\nsize = "23 mm"\nfront = {{ colour = "#f4efe2" }}\npieces = [{", ".join(pieces)}]\n'


def symbol_set() -> str:
    """A counter for each unit symbol that the manual names."""
    section = (DOCS / "themes.md").read_text().split("| Fighting arms")[1].split("American")[0]
    pieces = (
        f'{{ title = "{name}", symbol = "{name}", echelon = "{ECHELONS[n % len(ECHELONS)]}" }}'
        for n, name in enumerate(re.findall(r"`([\w ]+)`", section))
    )
    shared = 'template = "nato"\nsize = "18 mm"\nblock = "10 x 9"\nfront = { colour = "#f4efe2", value = "4-3-8" }'
    return f"[counters.symbols]\n{shared}\npieces = [{', '.join(pieces)}]\n"


def build_kits(program: Path, out: Path) -> None:
    (out / "icons.toml").write_text(icon_kit() + symbol_set() + NATO)
    kits = [*sorted((SOURCE / "data").iterdir()), SOURCE / "tests/maps/atlas.toml", SOURCE / "tests/maps/lessons.toml", out / "icons.toml"]
    run(program, "build", *kits, "-o", out)
    for theme in THEMES:
        run(program, "build", SOURCE / "data/bridge", "--theme", theme, "--only", "reference", "-o", out / theme)


def draw(picture: Picture, out: Path, target: Path) -> None:
    tiles: list[Path] = []
    for page in picture.pages:
        name, _, number = page.partition(":")
        tiles.append(out / f"tile{len(tiles)}.png")
        first = ["-f", number or "1", "-singlefile"]
        run("pdftoppm", "-png", "-r", "200", *first, out / f"{name}.pdf", tiles[-1].with_suffix(""))
    trim = ["-crop", "100x92%+0+0", "-trim", "+repage"] if picture.trimmed else []
    frame = ["-bordercolor", "#b8b4aa", "-border", "3", "-bordercolor", "#e9e6df", "-border", "30"]
    joined = ["-background", "#e9e6df", "-gravity", "center", "+append", "-resize", str(picture.width)]
    run("convert", *tiles, *trim, *frame, *joined, "+dither", "-colors", str(picture.colours), "-strip", f"PNG8:{target}")


def main(program: str, *names: str) -> None:
    (DOCS / "pictures").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as out:
        build_kits(Path(program).resolve(), Path(out))
        for name in names or PICTURES:
            draw(PICTURES[name], Path(out), DOCS / "pictures" / f"{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
