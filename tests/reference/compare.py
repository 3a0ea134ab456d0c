"""compare.py FOUND [accept]: pictures how the snapshots in FOUND differ from the accepted ones, or accepts them.

Each picture has the accepted pages, then the new ones, then only what differs.
"""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ACCEPTED = Path(__file__).resolve().parent / "pages"
BLANK = '<svg viewBox="0 0 1 1"></svg>'
GAP = 200
STYLE = """
.page { fill: white } .round { stroke-linecap: round; stroke-linejoin: round } text { white-space: pre }
.link, .tick, .picture { stroke: #0af; stroke-width: 4 } .anchor { fill: #0af }
"""


def snapshots_in(folder: Path) -> dict[Path, str]:
    return {path.relative_to(folder): path.read_text("utf-8") for path in folder.rglob("*.svg")}


def font_rule(postscript_name: str) -> str:
    family, _, face = postscript_name.partition("-")
    weight, slant = "bold" if "Bold" in face else "normal", "italic" if "Italic" in face else "normal"
    # Fontconfig overlooks the spaces in a family's name.
    return f".{postscript_name} {{ font-family: '{family}'; font-weight: {weight}; font-style: {slant} }}"


def size_of(snapshot: str) -> tuple[int, int]:
    width, height = re.findall(r'viewBox="0 0 (\d+) (\d+)"', snapshot)[0]
    return int(width), int(height)


def body_of(snapshot: str, prefix: str) -> str:
    """Without its root, and with ids that no other body has."""
    body = snapshot[snapshot.index(">") + 1 : snapshot.rindex("</svg>")]
    return re.sub(r'(id="|url\(#)', rf"\1{prefix}", body)


def comparison(before: str, after: str) -> str:
    width, height = (max(sides) for sides in zip(size_of(before), size_of(after)))
    paper = f'<rect width="{width}" height="{height}" fill="white"/>'
    unlike = 'style="mix-blend-mode: difference"'
    difference = f'{paper}{body_of(before, "c")}<g {unlike}>{paper}{body_of(after, "d")}</g><g {unlike}>{paper}</g>'
    panels = [body_of(before, "a"), body_of(after, "b"), difference]
    fonts = "".join(map(font_rule, set(re.findall(r'<text [^>]*class="([^"]+)"', before + after))))
    whole = 3 * width + 2 * GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{whole / 8}" height="{height / 8}" fill="none" '
        f'viewBox="0 0 {whole} {height}" xml:space="preserve"><style>{STYLE}{fonts}</style>'
        + "".join(f'<g transform="translate({n * (width + GAP)})">{panel}</g>' for n, panel in enumerate(panels))
        + "</svg>"
    )


def main(found_folder: str, action: str = "show") -> int:
    accepted, found = snapshots_in(ACCEPTED), snapshots_in(Path(found_folder))
    if not found or action not in ["show", "accept"]:
        sys.exit(__doc__ if found else "No pages were made. Run the tests in tests/reference to see why.")
    changed = sorted(name for name in accepted | found if accepted.get(name) != found.get(name))
    if action == "accept":
        shutil.rmtree(ACCEPTED, ignore_errors=True)
        shutil.copytree(found_folder, ACCEPTED, ignore=shutil.ignore_patterns("*.png"))
        print(f"Accepted {len(changed)} of {len(found)} snapshots as changed.")
        return 0
    for name in changed:
        picture = (Path(found_folder) / name).with_suffix(".png")
        picture.parent.mkdir(exist_ok=True)
        drawing = comparison(accepted.get(name, BLANK), found.get(name, BLANK))
        subprocess.run(["rsvg-convert", "--background-color=grey", "-o", picture], input=drawing.encode(), check=True)
        print(picture)
    print("If these are right, run: ./run pages accept" if changed else "Every page is as it was accepted.")
    return 1 if changed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
