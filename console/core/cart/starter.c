#include "cart/starter.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

#include "base/hash.h"
#include "cart/cart.h"

void cart_id_from_title(const char *title, Buffer *id) {
    utf8proc_uint8_t *plain;
    utf8proc_map((const utf8proc_uint8_t *)title, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_STRIPMARK | UTF8PROC_CASEFOLD);
    bool lost_letters = false, after_gap = false;
    for (const utf8proc_uint8_t *letter = plain; letter && *letter; letter++) {
        bool fits = id->size < CART_ID_MAX - 8, is_plain = isalnum(*letter) || *letter == '_';
        if (fits && is_plain)
            buffer_printf(id, "%s%c", after_gap && id->size ? "-" : "", *letter);
        lost_letters |= !fits || *letter > 127;
        after_gap = !is_plain;
    }
    if (lost_letters || !id->size)
        buffer_printf(id, "%s-%04x", id->size ? "" : "game",
                      (unsigned)(hash_bytes(0, span_of(title)) & 0xffff));
    free(plain);
}

void starter_write_cart(const char *title, const char *id, const char *folder, Buffer *out) {
    buffer_printf(out,
                  "sprat cart 1\n"
                  "title: %s\n"
                  "id: %s\n"
                  "include: %s/*.lua\n"
                  "include: %s/*.sfx\n"
                  "__lua__\n"
                  "require(\"%s.main\")\n"
                  "__gfx__\n"
                  "00000000000000000000000000000000\n"
                  "00000000000dd000000dd00000099000\n"
                  "00000000d0cccc0000cccc00009aa900\n"
                  "00000000ddccc1c0d0ccc1c009a7aa90\n"
                  "000000000dc6ccccddc6cccc09aaaa90\n"
                  "00000000dd666770dd666770009aa900\n"
                  "00000000d00677000006770000099000\n",
                  title, id, folder, folder, folder);
}

const char STARTER_CODE[] =
    "-- Steer with the arrows, and eat the crumbs before they reach the sand.\n"
    "-- Ctrl+R in the window runs what you have saved. `sprat api` lists every function.\n"
    "\n"
    "local SAND_Y = 116\n"
    "\n"
    "local fish = { x = 60, y = 60, dx = 0, dy = 0, faces_left = false }\n"
    "local crumb = { x = 90, y = 0 }\n"
    "local score = 0\n"
    "local best = store.load(\"best\") or 0\n"
    "\n"
    "local function drop_crumb()\n"
    "  crumb.x, crumb.y = 8 + rnd(104), -8\n"
    "end\n"
    "\n"
    "local function swim()\n"
    "  if btn(0) then fish.dx, fish.faces_left = fish.dx - 0.2, true end\n"
    "  if btn(1) then fish.dx, fish.faces_left = fish.dx + 0.2, false end\n"
    "  if btn(2) then fish.dy = fish.dy - 0.2 end\n"
    "  if btn(3) then fish.dy = fish.dy + 0.2 end\n"
    "  fish.dx, fish.dy = fish.dx * 0.9, fish.dy * 0.9\n"
    "  fish.x = mid(0, fish.x + fish.dx, 120)\n"
    "  fish.y = mid(0, fish.y + fish.dy, SAND_Y - 8)\n"
    "end\n"
    "\n"
    "-- Called 60 times a second.\n"
    "function _update60()\n"
    "  swim()\n"
    "  crumb.y = crumb.y + 0.4 + score * 0.05\n"
    "  if abs(crumb.x - fish.x) < 7 and abs(crumb.y - fish.y) < 7 then\n"
    "    sfx(\"gulp\")\n"
    "    score = score + 1\n"
    "    best = max(best, score)\n"
    "    store.save(\"best\", best)\n"
    "    drop_crumb()\n"
    "  elseif crumb.y > SAND_Y then\n"
    "    score = 0\n"
    "    drop_crumb()\n"
    "  end\n"
    "end\n"
    "\n"
    "-- Called after each update.\n"
    "function _draw()\n"
    "  cls(1)\n"
    "  for x = 10, 120, 22 do\n"
    "    for height = 0, 14 + x % 17, 2 do\n"
    "      circfill(x + sin(t() / 3 + (x + height) / 30) * height / 10, SAND_Y - height, 1, 3)\n"
    "    end\n"
    "  end\n"
    "  spr(3, crumb.x, crumb.y)\n"
    "  rectfill(0, SAND_Y, 127, 127, 15)\n"
    "  spr(1 + flr(t() * 4) % 2, fish.x, fish.y, 1, 1, fish.faces_left)\n"
    "  print(\"score \" .. score .. \"   best \" .. best, 3, SAND_Y + 4, 4)\n"
    "end\n";

const char STARTER_SOUND[] = "sprat sound 1\n"
                             "row_ms: 40\n"
                             "\n"
                             "C-5 sine 12\n"
                             "G-5 . . slide\n"
                             "C-6 . 10 fade-out\n";
