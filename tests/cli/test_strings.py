"""String tables: reading them, filling them in, choosing a language, and `sprat check`."""

import unicodedata
import unittest

from support import FROZEN, SpratTest, as_people_save

HEADER = "include: strings.csv\n"
CLEAN = 'key,en,fr\nhello,"Hello, sea",Allô\nlines,"a ""b""\nc",d\n'
SHOW = """
for _, language in ipairs(text.languages()) do
  text.language(language.code)
  printh(language.code .. "|" .. text.get("hello") .. "|" .. text.get("lines"))
end"""
SHOWN = ['en|Hello, sea|a "b"', "c", "fr|Allô|d"]


class TableTest(SpratTest):
    def shown(self, table, code, *arguments):
        self.write("strings.csv", table)
        return self.printed(code, *arguments, header=HEADER)

    def refusal(self, table, code='text.get("hello")'):
        self.write("strings.csv", table)
        return self.error(code, header=HEADER)


class Reading(TableTest):
    def test_a_table_as_spreadsheets_and_people_save_it_reads_like_the_clean_one(self):
        saved = as_people_save(CLEAN)
        forms = {
            **{name: saved[name] for name in ("CRLF", "CR", "byte order mark", "no last newline")},
            "clean": CLEAN,
            "semicolons": 'sep=;\nkey;en;fr\nhello;Hello, sea;Allô\nlines;"a ""b""\nc";d\n',
            "tabs": 'key\ten\tfr\nhello\tHello, sea\tAllô\nlines\t"a ""b""\nc"\td\n',
            "title and empty rows": '"Pond" strings, draft\n,,\n\n' + CLEAN + ",,\nMenus,,\n",
            "names": CLEAN.replace("key,en,fr", "ID, ENGLISH , francais"),
            "names and codes": CLEAN.replace("key,en,fr", ",English (source),French (fr)"),
            "notes": 'Notes,Key,en,fr,Max length\n"x, y",hello,"Hello, sea",Allô,9\n'
                     ',lines,"a ""b""\nc",d\n',
            "header repeated": CLEAN.replace("lines,", "key,en,fr\nlines,"),
            "accents apart": unicodedata.normalize("NFD", CLEAN),
        }
        for name, table in forms.items():
            with self.subTest(name):
                self.assertEqual(self.shown(table, SHOW), SHOWN)

    def test_a_greek_question_mark_is_no_separator(self):
        self.assertEqual(self.shown("key;el;en\nk;Τι\u037e Ναι;What\n", 'printh(text.get("k"))'),
                         ["Τι; Ναι"])

    def test_tables_are_merged_and_survive_packing(self):
        self.write("a.csv", 'key,en,fr\nhello,"Hello, sea",Allô\n')
        self.write("b.tsv", 'key\tfr\ten\nlines\td\t"a ""b""\nc"\n')
        self.cart(SHOW, "include: a.csv\ninclude: b.tsv\n")
        self.sprat("pack", "test.cart", "-o", "packed.cart")
        self.assertEqual(self.sprat("run", "packed.cart", "--headless").stdout.splitlines(), SHOWN)

    def test_a_fault_is_named_with_its_line(self):
        for table, message in (
                (CLEAN.encode("cp1252"), "strings.csv:2: this is in an older encoding"),
                (CLEAN.encode("utf-16"), "strings.csv:1: this is UTF-16"),
                (CLEAN + 'x,"open,b\ny,c,d\n', "strings.csv:5: a quote opens a cell here"),
                (CLEAN + 'x,"Hi" she said,"b"\n', "strings.csv:5: text follows a closing quote"),
                (CLEAN + 'x,5" nail,"Un" clou\ny,"a",b\n', "strings.csv:5: text follows a closing"),
                (CLEAN + "x,Well, well,Eh bien\n", "strings.csv:5: this row has 4 cells"),
                (CLEAN + "x,{a,b\n", "strings.csv:5: 'x' in en has a '{' that is not closed"),
                (CLEAN + "x,a,{a:q}\n", "strings.csv:5: 'x' in fr has an unknown type"),
                (CLEAN + "x," + "a" * 16385 + ",\n", "limit of 16,384 bytes"),
                (CLEAN + "x,a" + "\u0301\u0323" * 500_000, "limit of 16,384 bytes"),
                ("key,fr,French\n", "strings.csv:1: columns 2 and 3 are both fr"),
                ("word,meaning\nhello,hi\n", "include a CSV file in UTF-8 with a header")):
            with self.subTest(message):
                self.assertIn(message, self.refusal(table))

    def test_a_cart_that_reads_a_csv_as_data_is_not_held_to_the_grammar(self):
        self.assertEqual(self.shown("key,en\na,{\na,}\n", 'printh(#files.read("strings.csv"))'),
                         ["15"])
        self.sprat("check", "test.cart")

    def test_the_first_release_s_table_font_and_replay_still_work(self):
        cart = FROZEN / "v1-text.cart"
        self.assertEqual(self.sprat("run", cart, "--headless", "--frames", 1).stdout.splitlines(),
                         ["en false", "Hello; Ada", '"again"', "no fish ## { 2.0 }"])
        done = self.sprat("run", cart, "--headless", "--replay", FROZEN / "v1-text.replay")
        self.assertEqual(done.stdout.splitlines(), ["ru true", "Привет, Ada", "0 рыб 2,0"])


class Filling(TableTest):
    def test_values_go_by_the_first_language_s_order_or_by_name_and_keep_their_types(self):
        table = "key;en;de\nk;{a:i} {b:f} {c:f2} {d:s} {e};{e} {d} {c} {b} {a}\n"
        code = """printh(text.get("k", 2.9, 1.5, 3, "{a}#%s", 4.0)) text.language("de")
                  printh(text.get("k", {a = -0.5, b = 1 / 3, c = -0.001, d = 7, e = 1 << 62}))"""
        self.assertEqual(self.shown(table, code),
                         ["2 1.5 3.00 {a}#%s 4", "4611686018427387904 7 0,00 0,3333 -1"])
        self.assertIn("'k' needs a number for {a}, and got string",
                      self.refusal(table, 'text.get("k", "2")'))
        self.assertIn("for {b}, and got nil", self.refusal(table, 'text.get("k", 2)'))

    def test_plurals_follow_each_language_s_rules(self):
        # A letter for each of the numbers below: zero, one, two, few, many or other (x).
        expected = {"en": "xoxxxxxxxxxx", "fr": "ooxxxxxxxxxo", "ru": "moffmmmofmfx",
                    "pl": "moffmmmmfmfx", "cs": "xoffxxxxxxxm", "ar": "zotffmmmmxfx",
                    "ja": "xxxxxxxxxxxx"}
        forms = "{n|zero=z|one=o|two=t|few=f|many=m|other=x}"
        table = f"key,{','.join(expected)}\nk{f',{forms}' * len(expected)}\n"
        code = """for _, language in ipairs(text.languages()) do
          local found = ""
          text.language(language.code)
          for n in all({0, 1, 2, 3, 5, 11, 12, 21, 22, 100, 103, 1.5}) do
            found = found .. text.get("k", n)
          end
          printh(found)
        end"""
        self.assertEqual(self.shown(table, code), list(expected.values()))

    def test_a_missing_or_unusable_translation_falls_back_to_the_first_language(self):
        table = "key,en,fr\na,{n|# cat|# cats},\nb,{n} dogs,{m} chiens\n"
        self.assertEqual(self.shown(table, 'printh(text.get("a", 0) .. text.get("b", 2))',
                                    "--lang", "fr"), ["0 cats2 dogs"])


class Choosing(TableTest):
    TABLE = "key,en,pt-BR,zh-CN,zh-TW,ar\nk,a,b,c,d,e\n"
    ASK = "printh(text.language() .. ' ' .. text.direction())"

    def test_lang_takes_the_closest_language(self):
        for asked, given in (("PT_br.UTF-8", "pt-BR ltr"), ("pt", "pt-BR ltr"), ("ar-EG", "ar rtl"),
                             ("zh-HK", "zh-TW ltr"), ("zh-Hans-HK", "zh-CN ltr")):
            self.assertEqual(self.shown(self.TABLE, self.ASK, "--lang", asked), [given])
        self.assertIn("has no text in fi, so it starts in en",
                      self.run_lua(self.ASK, "--lang", "fi", header=HEADER).stderr)
        self.run_lua(self.ASK, "--lang", "Finnish!", header=HEADER, status=2)

    def test_a_window_takes_the_system_s_language_and_its_replay_keeps_it(self):
        self.environment.update(LANG="zh_TW.UTF-8", LANGUAGE="", SDL_VIDEODRIVER="dummy",
                                SDL_AUDIODRIVER="dummy")
        self.assertEqual(self.shown(self.TABLE, self.ASK), ["en ltr"])
        done = self.sprat("run", "test.cart", "--frames", 2, "--record", "run.replay")
        self.assertEqual(done.stdout, "zh-TW ltr\n")
        self.assertEqual(self.shown(self.TABLE, self.ASK, "--replay", "run.replay"), ["zh-TW ltr"])

    def test_the_system_s_language_is_found_in_gettext_s_order(self):
        self.shown("key,en,fr,de,it,es\na,1,2,3,4,5\n", "printh((text.language()))")
        self.environment.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        names = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
        for values, wanted in ((("fi:fr:de", "de_DE", "it_IT", "es_ES"), "fr"),
                               (("", "de_DE.UTF-8@euro", "it_IT", "es_ES"), "de"),
                               (("", "", "it_IT", "es_ES"), "it"), (("", "", "", "es_ES"), "es"),
                               (("", "fi_FI", "", "es_ES"), "en"), (("fr", "C", "", "es"), "en")):
            with self.subTest(values):
                self.environment.update(zip(names, values))
                self.assertEqual(self.sprat("test.cart", "--frames", 1).stdout, wanted + "\n")

    def test_id_is_indonesian_only_where_another_column_has_the_keys(self):
        code = "for _, l in ipairs(text.languages()) do text.language(l.code) " \
               "printh(l.code .. text.get('hi')) end"
        for table, shown in (("string,en,id\nhi,Hi,Halo\nbye,Bye,\n", ["enHi", "idHalo"]),
                             (",en,id\nhi,Hi,Halo\n,en,id\nbye,Bye,Dah\n", ["enHi", "idHalo"]),
                             ("name,en,id\nhi,Hi,Halo\n", ["enHi", "idHalo"]),
                             ("id,en,id\nhi,Hi,Halo\n", ["enHi", "idHalo"]),
                             ("en,id\nHi,hi\n", ["enHi"]), ("notes,en,id\nx,Hi,hi\n", ["enHi"]),
                             ("speaker,id,en\nAda,hi,Hi\n", ["enHi"]),
                             ("speaker,en,id\nAda,Hi,hi\nAda,Bye,bye\n", ["enHi"])):
            with self.subTest(table):
                self.assertEqual(self.shown(table, code), shown)


class Checking(TableTest):
    def test_check_warns_when_no_included_file_is_a_string_table(self):
        self.write("strings.csv", "word,meaning\n")
        self.cart('text.get("a") text.get("b")', HEADER)
        self.assertRegex(self.sprat("check", "test.cart").stderr,
                         r"^test.cart:4: warning: text.get needs a string table[^\n]*\n$")

    def test_check_finds_keys_in_code_alone_and_however_a_call_is_laid_out(self):
        self.write("strings.csv", "key,en\na,A\n")
        self.cart('--[==[ ]] \n text.get("b") ]==] x = [=[\ntext.get("c")]=]\n'
                  'text.draw(\n"d", 0, 0) x().text.get("e")', HEADER)
        self.assertRegex(self.sprat("check", "test.cart", status=1).stderr,
                         r"^test.cart:7: 'd' is an unknown key[^\n]*\n$")

    def test_check_reports_each_kind_of_problem(self):
        self.write("strings.csv", "key,en,ru,Frnech\na,A,\nb,{n} B,Б\nc,C,{x}\nd,D,魚\n"
                                  "e,{n:i},{n:s}\nf,{n|a|b},{n|а|б}\na,again,ещё\n")
        self.cart('text.draw("d", 0, 0) -- text.get("no")\ntext.get("b" .. 1) text.get "dd"',
                  HEADER)
        lines = self.sprat("check", "test.cart", status=1).stderr.splitlines()
        wanted = ["strings.csv:8: the key 'a' is a duplicate of that at strings.csv:2",
                  "test.cart:5: 'dd' is an unknown key; did you mean 'd'?",
                  "strings.csv:1: warning: the column 'Frnech' is no language",
                  "strings.csv:2: warning: 'a' has a missing translation in ru",
                  "strings.csv:3: warning: 'b' in ru lacks the variable {n}",
                  "strings.csv:4: warning: 'c' in ru has the variable {x}",
                  "strings.csv:5: warning: 'd' in ru has a missing glyph, 魚 (U+9B5A)",
                  "strings.csv:6: warning: 'e' in ru gives {n} another type",
                  "strings.csv:7: warning: 'f' in ru has no plural form for 'many'"]
        self.assertEqual(len(lines), len(wanted), lines)
        for start in wanted:
            self.assertTrue(any(line.startswith(start) for line in lines), (start, lines))


if __name__ == "__main__":
    unittest.main()
