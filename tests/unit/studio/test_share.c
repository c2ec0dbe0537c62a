/* The Share dialog. */
#include "disk/cart_file.h"
#include "os/file.h"
#include "studio/driver.h"

static void share_cartridge(void) {
    keys("Ctrl+E");
    click_on("A picture that holds the cart");
    keys("Enter");
}

static void assert_holds(const char *path, const char *code) {
    Report report = {0};
    Cart *cart = cart_open(path, &report);
    assert_non_null(cart);
    assert_contains(buffer_text(&cart->code), code);
    cart_free(cart);
    report_free(&report);
}

TEST(it_shares_what_is_not_saved_yet_and_names_files_from_outside) {
    write_text("lib.lua", "");
    write_text("pond/a.cart", "sprat cart 1\ninclude: ../lib.lua\n__lua__\nx = 1\n");
    start("pond/a.cart", "code");
    type("fish");
    share_cartridge();
    assert_holds("pond/export/a.cart.png", "fishx = 1");
    assert_contains(studio->dialog.message, "../lib.lua");
}

TEST(a_faulty_cart_is_refused_and_a_file_of_yours_is_asked_about) {
    write_text("a.cart", "sprat cart 1\n__lua__\nx = 1\n");
    write_text("export/a.cart.png", "mine");
    start("a.cart", "code");
    share_cartridge();
    assert_string_equal(studio->dialog.title, "Replace?");
    keys("Esc");
    assert_string_equal(read_text("export/a.cart.png"), "mine");
    type("=");
    keys("Ctrl+E");
    answer("b.cart.png");
    assert_contains(studio->dialog.message, "a.cart:3:");
    assert_false(file_exists("b.cart.png"));
}

TEST(saving_an_opened_cartridge_leaves_the_picture_alone) {
    write_text("a.cart", "sprat cart 1\n__lua__\nx = 1\n");
    start("a.cart", "code");
    share_cartridge();
    start("export/a.cart.png", "code");
    type("fish = 1 ");
    keys("Ctrl+S Enter");
    assert_holds("export/a.cart", "fish = 1");
    assert_memory_equal(read_text("export/a.cart.png"), "\x89PNG", 4);
}

TEST(each_systems_zip_is_offered_a_name_of_its_own) {
    static const char *const STEPS[][2] = {{"The unchanged player", "export/a-windows.zip"},
                                           {"For downloads", "export/a-linux.zip"},
                                           {"Upload it as", "export/a.zip"}};
    write_text("a.cart", "sprat cart 1\n__lua__\nx = 1\n");
    start("a.cart", "code");
    keys("Ctrl+E");
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        click_on(STEPS[i][0]);
        assert_string_equal(studio->dialog.field.text, STEPS[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(it_shares_what_is_not_saved_yet_and_names_files_from_outside),
        STUDIO_TEST(a_faulty_cart_is_refused_and_a_file_of_yours_is_asked_about),
        STUDIO_TEST(saving_an_opened_cartridge_leaves_the_picture_alone),
        STUDIO_TEST(each_systems_zip_is_offered_a_name_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
