/* Everything that a cart can be shared as. The command and the Share dialog both read this. */
#include <string.h>

#include "convert/p8_write.h"
#include "export/share/cartridge_file.h"
#include "export/share/program.h"
#include "export/share/share.h"
#include "export/share/web_page.h"

static bool write_p8(const Shared *shared, Buffer *out, Report *report) {
    return p8_write_text(shared->cart, out, report);
}

static bool write_p8_png(const Shared *shared, Buffer *out, Report *report) {
    return p8_write_picture(shared->cart, span_of(""), out, report);
}

const ShareTarget SHARE_TARGETS[] = {
    {".html", "web", "Web page", "One file that plays from disk, from any server, and on phones",
     "web", .takes_songs = true, .holds_loaded_carts = true, .write = web_page_write},
    {".zip", "web", "Zip for itch.io", "Upload it as an HTML game, to be played in the browser",
     "web", .takes_songs = true, .holds_loaded_carts = true, .write = web_zip_write},
    {".exe", "windows", "Program for Windows", "One file, with the cart's label as its icon",
     "windows", .holds_loaded_carts = true, .write = windows_program_write},
    {".zip", "windows", "Zip for Windows", "The unchanged player, with the cart beside it",
     "windows", .holds_loaded_carts = true, .write = windows_zip_write},
    {"", "linux", "Program for Linux", "One file that needs nothing installed", "linux",
     .holds_loaded_carts = true, .is_program = true, .write = linux_program_write},
    {".zip", "linux", "Zip for Linux", "For downloads, since the program in it stays executable",
     "linux", .holds_loaded_carts = true, .write = linux_zip_write},
    {".cart.png", NULL, "Cartridge", "A picture that holds the cart, for anyone who has Sprat",
     .write = cartridge_file_write},
    {".p8", NULL, "For PICO-8, as text", "A cart in PICO-8's dialect, with its includes put in",
     .write = write_p8},
    {".p8.png", NULL, "For PICO-8, as a picture",
     "The same as a cartridge, which PICO-8's forum takes", .write = write_p8_png},
    {0},
};

static bool has_ending(const char *out, const ShareTarget *target) {
    const char *ending = file_ending(out);
    if (span_is(span_of(ending), ".htm"))
        out = ".html";
    /* The 2 of `game-1.2` says nothing of a format. Other engines name theirs `game.x86_64`. */
    return *target->ending
               ? span_ends_with(span_of(out), target->ending)
               : !ending[strspn(ending, ".0123456789")] || file_ending_is_among(out, ".x86_64");
}

static bool is_for(const ShareTarget *target, const char *system) {
    return system ? target->system && span_is(span_of(system), target->system) : *target->ending;
}

const ShareTarget *share_target_for(const char *out, const char *system, Buffer *advice) {
    for (const ShareTarget *target = SHARE_TARGETS; target->ending; target++)
        if (has_ending(out, target) && is_for(target, system))
            return target;
    buffer_printf(advice, "cannot write '%s'%s%s; the choices are", out, system ? " for " : "",
                  system ? system : "");
    for (const ShareTarget *target = SHARE_TARGETS; target->ending; target++)
        buffer_printf(advice, "\n  -o game%-9s %-6s%-8s %s", target->ending,
                      target->system ? "--for" : "", target->system ? target->system : "",
                      target->title);
    return NULL;
}
