"""A JavaScript engine's stack is small, and C++ cannot catch its overflow. Nothing may reach it."""

from hosts import NATIVE, NODE, Case


def within(layers, core):
    for before, after in layers:
        core = before + core + after
    return core


# Ways to wrap a recursive call, each as deeply as the language allows.
SHAPES = {
    "plain": "@",
    "chain": "@" + " + 0" * 390,
    "brackets": within([("abs(", ")")] * 55, "@"),
    "ladder": "if n < 0 { 0 } else " * 190 + "{ @ }",
    "repeats": "x = 0; " + within([("repeat 1 { ", " }")] * 55, "x = @") + "; x",
    "loops": "x = 0; " + within([("for i in [d1] { ", " }")] * 55, "x = @") + "; x",
    "whiles": "x = 0; " + within([("while x == 0 { ", " }")] * 25, "x = @") + "; x",
    "sums": within([("sum(1, ", ")")] * 55, "@"),
    "pools": within([("max(pool(1, ", "))")] * 27, "@"),
    "dice": within([("(", ")d1")] * 55, "@"),
    "cell": "cells(1) * @",
}
# The second ending makes every call one that rolls, which the solver works out in another way.
ENDINGS = {"certain": "1", "rolled": "pick([1])"}
TABLE = '[tables.cells]\nrows = [[1, { roll = "d1" }]]\n'

DEEP_VALUE = "x = 1; repeat 63 { x = [x] }; "
DEEP_STEPS = [
    within([("(", ")")] * 64, "1"),
    within([("[", "]")] * 64, "d2"),
    within([("-(", ")")] * 31, "d2" + " + 1" * 330),
    "d2" + " + d2" * 399,
    "d2 > 1" + " and d2 > 0" * 390,
    "x = d2; " + "if x < 0 { x = d2 } else " * 195 + "{ x = d3 }; x",
    "x = [1]; " + "x[1] = d2; " * 400 + "x",
    "p = pool(9, d6); x = count(p, 1); repeat 290 { x = mod(x * 3, 7) }; x + p[1]",
    "p = pool(9, d6); x = count(p, 1); " + "if x < p[9] { x = 0 } else " * 190 + "{ x = 1 }; x",
    DEEP_VALUE + "[x] == [x]",
    DEEP_VALUE + "pick([x, [2]])",
    DEEP_VALUE + "[[x]]",
    within([("(", ")")] * 5000, "1"),
    "1" + " + 1" * 5000,
]
DEEP_KITS = {
    "arrays": "[constants]\nx = " + within([("[", "]")] * 60, "1"),
    "too-many-arrays": "[constants]\nx = " + within([("[", "]")] * 5000, "1"),
    "tables": "[constants]\nx = " + within([("{ a = ", " }")] * 5000, "1"),
    "keys": "[constants" + ".a" * 5000 + "]\n",
    **{
        name: f"[[rules]]\nid = 'a'\ntitle = 'A'\ntext = '''\n{text}'''"
        for name, text in {
            "quotes": "> " * 30 + "word",
            "too-many-quotes": "> " * 5000 + "word",
            "lists": "- " * 30 + "word",
            "emphasis": within([("*a ", " a*")] * 5000, "word"),
        }.items()
    },
}


class Depth(Case):
    def setUp(self):
        super().setUp()
        procedures = (
            f"[procedures.{shape}_{ending}]\ninputs = ['n']\nsteps = '''\n"
            f"if n == 0 {{ return {last} }}\n{steps.replace('@', f'{shape}_{ending}(n - 1)')}'''\n"
            for shape, steps in SHAPES.items()
            for ending, last in ENDINGS.items()
        )
        self.write("kit.toml", '[kit]\ntitle = "Deep"\n' + TABLE + "".join(procedures))

    def questions(self, depth, shapes=SHAPES):
        calls = [f"{shape}_{ending}({depth})" for shape in shapes for ending in ENDINGS]
        return [[*command, "--kit", "kit.toml", call] for call in calls for command in [["odds"], ["roll", "--seed=1"]]]

    def assert_as_native(self, commands, results):
        for command, found in zip(commands, results, strict=True):
            with self.subTest(command=" ".join(command)[:100]):
                wanted = self.call(NATIVE, *command)
                self.assertEqual((found.status, found.stdout, found.stderr), tuple(vars(wanted).values()))

    def assert_refused(self, commands, results):
        for command, found in zip(commands, results, strict=True):
            with self.subTest(command=" ".join(command)):
                self.assertEqual(found.status, 1, found.stderr[:300])
                self.assertIn("[limit]", found.stderr)

    def test_node_has_room_for_the_documented_limit(self):
        commands = self.questions(9999, ["plain"])
        self.assertEqual(self.call(NATIVE, *commands[0]).status, 0)
        self.assert_as_native(commands, [self.call(NODE, *command) for command in commands])

    def test_endless_recursion_is_a_limit_error_in_node(self):
        commands = self.questions(100_000, ["plain", "chain", "loops", "sums"])
        self.assert_refused(commands, [self.call(NODE, *command) for command in commands])

    def test_endless_recursion_is_a_limit_error_in_chromium(self):
        commands = self.questions(100_000)
        self.assert_refused(commands, self.in_chromium(commands))

    def test_chromium_has_room_for_ordinary_recursion(self):
        # Two of the longest chains, one within the other, are more than it has room for.
        commands = self.questions(1, SHAPES.keys() - {"chain"}) + self.questions(100, ["plain", "cell"])
        self.assert_as_native(commands, self.in_chromium(commands))

    def test_deep_steps_and_values_fare_in_chromium_as_natively(self):
        commands = [[*command, "--", steps] for steps in DEEP_STEPS for command in [["odds"], ["roll", "--seed=1"]]]
        self.assert_as_native(commands, self.in_chromium(commands))

    def test_deep_kits_fare_in_chromium_as_natively(self):
        for name, text in DEEP_KITS.items():
            self.write(f"{name}.toml", f'[kit]\ntitle = "Deep"\n{text}\n')
        commands = [["check", f"{name}.toml"] for name in DEEP_KITS]
        self.assert_as_native(commands, self.in_chromium(commands))
