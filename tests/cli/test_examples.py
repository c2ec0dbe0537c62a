"""The small carts of carts/examples."""

import unittest

from PIL import Image
from support import ROOT, SpratTest

EXAMPLES = sorted((ROOT / "carts/examples").glob("*.cart"))


class Examples(SpratTest):
    def test_each_is_short_and_clean_and_has_a_recipe(self):
        self.assertGreaterEqual(len(EXAMPLES), 10)
        recipes = (ROOT / "docs/recipes.md").read_text()
        for cart in EXAMPLES:
            with self.subTest(cart.name):
                self.assertLess(len(cart.read_text().splitlines()), 100)
                self.assertEqual(self.sprat("check", cart).stderr, "")
                self.assertIn(f"examples/{cart.name}", recipes)

    def test_each_draws_something_and_survives_the_monkey(self):
        for cart in EXAMPLES:
            with self.subTest(cart.name):
                self.sprat(cart, "--headless", "--frames", 30, "--screenshot", "a.png")
                self.assertGreater(len(Image.open(self.folder / "a.png").getcolors()), 1)
                self.sprat(cart, "--headless", "--monkey", "--frames", 1500, "--check-text")


if __name__ == "__main__":
    unittest.main()
