import re
from pathlib import Path

from support import Case, hashes, text_of

KIT = Path(__file__).with_name("secrets.toml").read_text()
FORMATS = ["pdf", "press", "png", "svg", "tts", "html", "vassal"]


def without_secrets(kit):
    """The kit as it would be had nobody thought of any."""
    items = [item for item in kit.split("\n\n") if '\naudience = "red"' not in item and "[terrain" not in item]
    kit = re.sub(r'(\w+ = )?\{[^{}]*(audience = "red"|"ambush")[^{}]*\},?', "", "\n\n".join(items))
    return kit.replace("move = 6,  }", "move = 6 }")


class Secrecy(Case):
    def files_by_audience(self, kit, into):
        for name in FORMATS:
            output = self.build(kit, "--format", name, "--dpi", "40", into=into)
        return {folder.name: hashes(folder) for folder in output.iterdir() if folder.is_dir()}

    def differing(self, before, after):
        return {audience for audience in before if before[audience] != after.get(audience)}

    def test_changing_or_removing_secrets_changes_nobody_elses_bytes(self):
        before = self.files_by_audience(self.write("kit.toml", KIT), "before")
        self.assertEqual(set(before), {"public", "red", "blue", "colonel", "umpire"})
        for name in FORMATS[1:]:
            self.assertTrue(any(path.startswith(name + "/") for path in before["public"]), name)
        changed = KIT.replace("Zebra", "Quagga Жук").replace("7777", "12").replace("[4, 5]", "[8, 2]")
        changed = changed.replace("figures = 3", "figures = 9").replace("[3, 3]", "[5, 5]")
        for into, kit in {"changed": changed, "removed": without_secrets(KIT)}.items():
            after = self.files_by_audience(self.write("kit.toml", kit), into)
            self.assertEqual(self.differing(before, after), {"red", "umpire"}, into)

    def test_a_secret_prints_for_its_own_audience(self):
        output = self.build(self.write("kit.toml", KIT))
        for audience in ["red", "umpire"]:
            text = text_of(output / audience / "pack.pdf").lower()
            for secret in re.findall(r"zebra \w+", KIT.lower()[KIT.index("[kit]") :]):
                self.assertIn(secret, text, audience)
        self.assertNotRegex(text_of(output / "blue/pack.pdf").lower(), "zebra|7,?777")

    def test_moving_a_hidden_unit_of_the_bridge(self):
        kit = self.copy("data/bridge")
        before = hashes(self.build(kit))
        self.edit(kit / "scenario.toml", '"boers_3", at = "C"', '"boers_3", at = [60, 55]')
        after = hashes(self.build(kit))
        self.assertEqual({path.split("/")[0] for path in self.differing(before, after)}, {"boer", "umpire", "manifest.json"})

    def test_a_public_item_cannot_show_link_or_call_a_secret(self):
        for text in ["{{ show plot }}", "[see](#plot)", "{{ charge }}", "{{ percent plot(d6) == 1 }}",
                     "{{ units.ambush.figures }}", "{{ units.guards.worth }}", "{{ aim(1, ['guide']) }}"]:
            kit = self.write("kit.toml", f"{KIT}\n[[rules]]\ntitle = 'Leak'\ntext = '''{text} '''\n".replace("['guide']", '["guide"]'))
            self.assertEqual(self.codes(kit), ["secret-leak"], text)

    def test_secret_words_are_sought_in_the_finished_pages(self):
        words = '\n[[secrets]]\nwords = ["zebra"]\naudience = "red"\n'
        self.assertEqual(self.codes(self.write("kit.toml", KIT + words)), [])
        leaky = KIT.replace('label = "Copse"', 'label = "ZEBRAS"')
        self.assertEqual(set(self.codes(self.write("kit.toml", leaky + words))), {"secret-leak"})
