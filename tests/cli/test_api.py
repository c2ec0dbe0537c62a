"""The cart API: its Lua tests, the example of every function, and the reference."""

import re
import shutil
import unittest

from support import ROOT, SpratTest

API_TESTS = ROOT / "tests" / "api"
HEADER = "id: api-test\ninclude: *.*\ninclude: sea/*\n"
ENTRY = re.compile(r"^### (\S+)\n.*?^```lua\n(.*?)^```", re.M | re.S)


class Api(SpratTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(API_TESTS / "assets", self.folder, dirs_exist_ok=True)

    def test_each_lua_test_runs_all_its_cases(self):
        tests = sorted(API_TESTS.glob("test_*.lua"))
        self.assertTrue(tests)
        for module in API_TESTS.glob("*.lua"):
            shutil.copy(module, self.folder)
        for test in tests:
            with self.subTest(test.name):
                done = self.run_lua(f'require("{test.stem}") printh("end") stop()',
                                    "--timeout", 120, header=HEADER)
                self.assertRegex(done.stdout, r"(?m)^ok .*\nend$")

    def test_every_function_has_an_example_that_calls_it_and_runs(self):
        reference = self.sprat("api").stdout
        entries = ENTRY.findall(reference)
        self.assertEqual(len(entries), reference.count("\n### "))
        self.assertGreater(len(entries), 100)
        for name, example in entries:
            with self.subTest(name):
                self.assertIn(re.sub(r"^\w+:", ":", name), example)
                done = self.run_lua(example, "--frames", 4, header=HEADER)
                self.assertEqual(done.stderr, "")

    def test_the_reference_in_the_docs_is_current(self):
        self.assertTrue(self.sprat("api").stdout == (ROOT / "docs" / "api.md").read_text("utf-8"),
                        "run: build/sprat api > docs/api.md")


if __name__ == "__main__":
    unittest.main()
