"""The web build prints what the native one does."""

import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

from hosts import NATIVE, NODE, SOURCE, Case

KITS = sorted((SOURCE / "data").iterdir())
SVG = '<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'
SQUARE = 'width="200" height="200" viewBox="0 0 100 100"'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'
DRAWINGS = {
    "shapes": SVG.format(
        size=SQUARE,
        body="<style>.a { fill: #c00 }</style><circle class='a' cx='30' cy='30' r='25'/>"
        "<path d='M5 95Q50 20 95 95' fill='none' stroke='navy' stroke-width='6' stroke-dasharray='9 4'/>",
    ),
    "text": SVG.format(size=SQUARE, body="<text y='70' font-family='DejaVu Sans' font-size='60'>Hg</text>"),
    "blurred": SVG.format(size=SQUARE, body=BLUR + "<circle cx='50' cy='50' r='30' fill='green' filter='url(#f)'/>"),
    "half-sized": SVG.format(size='width="4in" viewBox="0 0 120 60"', body="<rect width='120' height='60'/>"),
    "linking": SVG.format(size=SQUARE, body="<image width='100' height='100' href='shapes.svg'/>"),
    "unsized": SVG.format(size="", body="<rect width='120' height='60'/>"),
}


def rule(text):
    return f"[[rules]]\ntitle = 'Rule'\ntext = '''\n{text}'''\n"


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pixels_of(pdf):
    """The first page's red, green and blue."""
    picture = subprocess.run(["pdftoppm", "-r", "50", "-l", "1", pdf], capture_output=True, check=True).stdout
    return picture[re.match(rb"P6\s\d+ \d+\s255\s", picture).end() :]


class Printing(Case):
    def build_both(self, *arguments):
        for program, output in [(NATIVE, "native"), (NODE, "node")]:
            self.succeed(program, "build", *arguments, "--strict", "-o", output)
        return contents(self.folder / "native"), contents(self.folder / "node")

    def assert_same_bytes(self, *arguments):
        native, node = self.build_both(*arguments)
        self.assertGreater(len(native), 1)
        self.assertEqual([path for path in native | node if native.get(path) != node.get(path)], [])

    def test_the_shipped_kits_have_the_same_bytes_in_node_and_chromium(self):
        for kit in KITS:
            shutil.copytree(kit, self.folder / kit.name)
        results = self.in_chromium([["build", kit.name] for kit in KITS])
        self.assert_same_bytes(*KITS)
        for kit, result in zip(KITS, results, strict=True):
            wanted = (self.folder / "native" / kit.name / "manifest.json").read_text()
            self.assertEqual(result.manifests, [wanted], result.stderr)

    def test_press_svg_and_html_have_the_same_bytes(self):
        for file_format in ["press", "svg", "html"]:
            self.assert_same_bytes(SOURCE / "starter", "--format", file_format)

    def test_other_languages_and_a_print_shop_have_the_same_bytes(self):
        words = "Geschützbedienungen l'artillerie d'accompagnement caballería dell'artiglieria " * 30
        for language in ["de", "fr", "es", "it"]:
            self.write(f"{language}.toml", f"[kit]\nlanguage = '{language}'\n" + rule(words))
        self.assert_same_bytes("de.toml", "fr.toml", "es.toml", "it.toml", "--shop", "onebookshelf")

    def test_a_vassal_module_is_the_same_but_for_its_pixels(self):
        self.build_both(SOURCE / "starter", "--format", "vassal")

        def contents(host):
            with zipfile.ZipFile(self.folder / host / "starter/public/vassal/starter.vmod") as module:
                self.assertIsNone(module.testzip())
                return module.namelist(), re.sub(rb'version="1.0-\w+"', b"", module.read("buildFile.xml"))

        self.assertEqual(contents("native"), contents("node"))

    def test_png_looks_the_same(self):
        self.build_both(SOURCE / "starter", "--format", "png", "--dpi", "40", "--only", "map,deck")
        pictures = sorted(path.relative_to(self.folder / "native") for path in self.folder.glob("native/*/public/png/*"))
        self.assertGreater(len(pictures), 5)
        # Muster itself is the PNG reader that is to hand.
        for host in ["native", "node"]:
            self.write(f"{host}/kit.toml", rule("\n\n".join(f'![]({path} "12%")' for path in pictures)))
            self.succeed(NATIVE, "build", f"{host}/kit.toml", "-o", host)
        self.assert_alike("kit/public/rulebook.pdf")

    def assert_alike(self, pdf):
        native, node = (pixels_of(self.folder / host / pdf) for host in ["native", "node"])
        inked = sum(value < 200 for value in native)
        unlike = sum(abs(a - b) > 60 for a, b in zip(native, node, strict=True))
        self.assertLess(unlike, inked / 50)

    def test_photographs_fonts_and_other_scripts_have_the_same_bytes(self):
        self.succeed(NATIVE, "build", SOURCE / "starter", "--only", "map")
        self.write("kit/layouts/mine.toml", 'extends = "period"\n[fonts]\ntext = "DejaVu Serif"\n')
        for font in Path("/usr/share/fonts").rglob("DejaVuSerif*.ttf"):
            self.write(f"kit/fonts/{font.name}", font.read_bytes())
        for option in ["-png", "-jpeg", "-jpegcmyk"]:
            command = ["pdftoppm", option, "-singlefile", "out/starter/public/map-cove.pdf", f"kit/a{option}"]
            subprocess.run(command, cwd=self.folder, check=True)
        pictures = [f'![]({path.name} "30%")' for path in sorted(self.folder.glob("kit/a-*"))]
        self.assertEqual(len(pictures), 3)
        profile = zlib.compress(Path("/usr/share/color/icc/ghostscript/a98.icc").read_bytes())
        chunk, png = b"iCCPa\0\0" + profile, (self.folder / "kit/a-png.png").read_bytes()
        tagged = png[:33] + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[33:]
        pictures.append(f'![]({self.write("kit/tagged.png", tagged).name} "30%")')
        self.write("kit/kit.toml", rule("\n\n".join([*pictures, "Όπλα, знамя, שלום עולם 12, مرحبا بالعالم."])))
        for file_format in ["pdf", "press"]:
            self.assert_same_bytes("kit", "--theme", "mine", "--format", file_format)

    def test_svg_pictures_look_the_same_in_node_and_chromium(self):
        for name, drawing in DRAWINGS.items():
            self.write(f"{name}.svg", drawing)
            self.write(f"{name}.toml", rule(f"![]({name}.svg)"))
        kits = [f"{name}.toml" for name in DRAWINGS]
        results = self.in_chromium([["build", kit] for kit in kits])
        self.build_both(*kits)
        for name, result in zip(DRAWINGS, results, strict=True):
            with self.subTest(name):
                self.assert_alike(f"{name}/public/rulebook.pdf")
                self.assertEqual(result.manifests, [(self.folder / "node" / name / "manifest.json").read_text()])

    def test_cairo_draws_every_kind_of_line_and_picture(self):
        """It calls functions through casts, which WebAssembly refuses unless our patch has mended them."""
        for name, drawing in DRAWINGS.items():
            self.write(f"{name}.svg", drawing)
        self.write("kit.toml", rule("\n\n".join(f'![]({name}.svg "30%")' for name in DRAWINGS)))
        for file_format in ["png", "svg"]:
            self.succeed(NODE, "build", "kit.toml", "--format", file_format)
            self.assertTrue((self.folder / f"out/kit/public/{file_format}/rulebook.{file_format}").exists())

    def test_a_bad_svg_is_a_finding_and_the_next_is_still_read(self):
        slow = '<filter id="f"><feTurbulence baseFrequency="0.1" numOctaves="100000"/></filter>'
        self.write("slow.svg", SVG.format(size=SQUARE, body=slow + "<rect width='99' height='99' filter='url(#f)'/>"))
        self.write("cut.svg", DRAWINGS["shapes"][:-20])
        self.write("good.svg", DRAWINGS["shapes"])
        kits = [self.write(f"{name}.toml", rule(f"![]({name}.svg)")) for name in ["slow", "cut", "good"]]
        found = self.call(NODE, "build", *kits).stderr
        self.assertTrue((self.folder / "out/good/public/rulebook.pdf").exists(), found)
        self.assertEqual(re.findall(r"error: .*'(\w+).svg'.*\[(\w+)\]", found), [("slow", "limit"), ("cut", "type")])

    def test_it_keeps_the_promise_on_compatibility(self):
        done = subprocess.run(
            [sys.executable, "-B", "-m", "unittest", "releases_test"],
            cwd=SOURCE / "tests/compatibility",
            env={**os.environ, "MUSTER": shlex.join(NODE)},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
