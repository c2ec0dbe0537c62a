/* Targets that run code: any text as a program, and any bytes as calls of the API. A cart may fail
   or be stopped, but Sprat must not. */
#include <assert.h>
#include <math.h>
#include <signal.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "cart/p8/p8.h"
#include "dialect/dialect.h"
#include "fuzz.h"
#include "os/file.h"
#include "run/guard.h"
#include "script/api/api.h"

enum { FRAMES = 4, ARGUMENTS_MAX = 11 };
static const double FRAME_SECONDS = 0.05;

static const char *should_stop(void *context) {
    (void)context;
    return watchdog_verdict();
}

static void play(Session *session) {
    watchdog_start(FRAME_SECONDS);
    (void)signal(SIGINT, SIG_DFL);
    (void)signal(SIGTERM, SIG_DFL);
    guard_session(session);
    session_start(session);
    while (!session_is_over(session)) {
        uint8_t colours[SCREEN_SIZE * SCREEN_SIZE];
        /* The pause button is among them, so that the cart's menu is drawn too. */
        session_frame(session, &(Input){.buttons = {session_frame_number(session) < 2 ? 1 : 0x7f}});
        session_picture(session, colours);
        for (int i = 0; i < 2 * SESSION_FRAME_SAMPLES; i++)
            assert(fabsf(session_sound(session)[i]) <= 1);
    }
    guard_session(NULL);
}

bool play_cart(Span text) {
    const SessionOptions options = {.host.should_stop = should_stop,
                                    .has_frame_limit = true,
                                    .frame_limit = FRAMES,
                                    .keep_sound = true};
    Report report = {0};
    /* It has no folder, and so no neighbours to load. */
    Cart *cart = cart_parse(text, "no-such-folder/fuzz.cart", &report);
    Session *session = cart ? session_open(cart, &options, &report) : NULL;
    if (session)
        play(session);
    session_close(session);
    bool ok = report.error_count == 0;
    report_free(&report);
    return ok;
}

static const char *cart_header(Dialect dialect) {
    return dialect == DIALECT_PICO8 ? P8_SIGNATURE "\nversion 43\n__lua__\n"
                                    : "sprat cart 1\nid: fuzz\n__lua__\n";
}

static bool translate_and_play(Span code, Dialect dialect) {
    Translation translation = {.code = code, .dialect = dialect, .first_line = 1};
    bool ok = dialect_translate(&translation);
    assert(ok || translation.error[0]);
    buffer_free(&translation.lua);
    if (ok) {
        Buffer cart = {0};
        buffer_append_text(&cart, cart_header(dialect));
        buffer_append_span(&cart, code);
        play_cart(buffer_span(&cart));
        buffer_free(&cart);
    }
    return ok;
}

bool fuzz_dialect(Span input) {
    dialect_count_tokens(input);
    bool is_pico8 = translate_and_play(input, DIALECT_PICO8);
    return translate_and_play(input, DIALECT_LUA) || is_pico8;
}

void make_dialect_samples(Corpus *samples) {
    corpus_add(samples, span_of("a,b=0x1.8,0b1.1 a\\=b a^^=~b a>>>=1 a<<>=2 a..=b\n"
                                "if (a!=b) ?\"\\^w\\f7\"..@1+%2+$3,1,2 else a=-a^2 // note\n"
                                "while (b<9) b+=1\nfor i=1,9,.5 do t={[i]=#a,a} end\n"
                                "::top:: flip() --[[ long ]] goto top\n"));
    for (const ApiGroup *const *group = API_GROUPS; *group; group++)
        for (const ApiFunction *function = (*group)->functions; function->name; function++)
            corpus_add(samples, span_of(function->example));
}

/* In both dialects. call() picks any function that a cart can reach, and keeps its results for the
   arguments of later calls. */
static const char PRELUDE[] =
    "local create, resume, functions, r, s = cocreate, coresume, {}\n"
    "for _, value in pairs(_ENV) do\n"
    " if type(value) == 'function' then add(functions, value) end\n"
    " if type(value) == 'table' and value ~= _ENV then\n"
    "  for _, member in pairs(value) do\n"
    "   if type(member) == 'function' then add(functions, member) end\n"
    "  end\n"
    " end\n"
    "end\n"
    "local list, ring, long = {3, 1, 2, 'a', x = 1}, {}, 'ab,1 '\n"
    "ring[1], ring.next = ring, ring\n"
    "for i = 1, 10 do long = long .. long end\n"
    "local function meddle(t) list[#list + 1], list[1] = t, nil return 32767 end\n"
    "local sly = setmetatable({}, {__index = meddle, __len = meddle, __tostring = meddle,\n"
    " __call = meddle, __lt = meddle, __pairs = meddle, __newindex = meddle})\n"
    "local function call(n, ...)\n"
    " local ok, first, second = resume(create(functions[n % #functions + 1]), ...)\n"
    " if ok then r, s = first, second end\n"
    "end\n";

static const char *const VALUES[] = {
    "nil",
    "true",
    "false",
    "r",
    "s",
    "list",
    "ring",
    "long",
    "sly",
    "meddle",
    "{}",
    "call",
    "create(meddle)",
    "0",
    "1",
    "-1",
    "0.5",
    "127",
    "128",
    "32767",
    "-32768",
    "65535",
    "1/0",
    "-1/0",
    "0/0",
    "2^31",
    "-2^31",
    "2^28",
    "2^53",
    "2^63",
    "2^-1000",
    "0x7fffffffffffffff",
    "0x8000000000000000",
    "0x3100",
    "0x3200",
    "0x5fff",
    "0x6000",
    "''",
    "'a'",
    "'b'",
    "'music'",
    "'sfx'",
    "'a.song'",
    "'-0x.8'",
    "'(.-)%1%b()'",
    "'%99.99f%s%q'",
    "'ar'",
    "'hello'",
    "'catch'",
};

/* The keys of the API's tables of options. */
static const char *const KEYS[] = {"volume", "pan",   "pitch",   "x",      "y",           "fade",
                                   "loop",   "group", "variant", "sync",   "colour",      "outline",
                                   "shadow", "align", "width",   "height", "line_height", "wrap",
                                   "moving", "name",  "count"};

static unsigned take(Span *bytes) {
    unsigned byte = bytes->size ? (uint8_t)bytes->data[0] : 0;
    *bytes = span_skip(*bytes, bytes->size > 0);
    return byte;
}

static void write_value(Span *bytes, Buffer *code) {
    unsigned kind = take(bytes), first = take(bytes);
    if (kind < 96) {
        buffer_append_text(code, VALUES[first % COUNT_OF(VALUES)]);
    } else if (kind < 160) {
        buffer_printf(code, "%d", (int)first - 64);
    } else if (kind < 184) {
        buffer_printf(code, "0x%02x%02x.%x", first, take(bytes), kind % 16);
    } else if (kind < 208) {
        buffer_printf(code, "0x5f%02x", first % 128); /* a register */
    } else if (kind < 232) {
        buffer_append_text(code, "'");
        for (unsigned count = first % 24; count; count--)
            buffer_printf(code, "\\%03u", take(bytes));
        buffer_append_text(code, "'");
    } else {
        buffer_append_text(code, "{");
        for (unsigned count = kind % 3 + 1; count; count--, first = take(bytes))
            buffer_printf(code, "%s = %s, ", KEYS[first % COUNT_OF(KEYS)],
                          VALUES[take(bytes) % COUNT_OF(VALUES)]);
        buffer_append_text(code, "}");
    }
}

static void append_file(Buffer *cart, const char *marker, const char *path) {
    buffer_append_text(cart, marker);
    bool is_read = file_read(path, SIZE_MAX, cart, &(Report){0});
    assert(is_read);
}

bool fuzz_api(Span input) {
    Dialect dialect = take(&input) % 2 ? DIALECT_PICO8 : DIALECT_LUA;
    Buffer cart = {0};
    buffer_printf(&cart, "%s%s", cart_header(dialect), PRELUDE);
    buffer_append_text(&cart, "for i = 0, 0x42ff, 61 do poke4(i, i * 1.37) end\n"
                              "function _update60()\n");
    while (input.size) {
        unsigned function = take(&input), count = take(&input);
        if (count >= 224) { /* the registers change what most other calls do */
            buffer_printf(&cart, "poke(0x5f%02x, %u)\n", function % 128, take(&input));
            continue;
        }
        buffer_printf(&cart, "call(%u", function + (count & 1) * 256);
        for (count = count / 2 % (ARGUMENTS_MAX + 1); count && input.size; count--) {
            buffer_append_text(&cart, ", ");
            write_value(&input, &cart);
        }
        buffer_append_text(&cart, ")\n");
    }
    buffer_append_text(&cart, "end\n");
    if (dialect == DIALECT_LUA) {
        append_file(&cart, "__file a.song__\n", "tests/api/assets/theme.song");
        append_file(&cart, "__file b.sfx__\n", "tests/api/assets/splash.sfx");
        append_file(&cart, "__file c.csv__\n", "tests/api/assets/strings.csv");
    }
    bool ok = play_cart(buffer_span(&cart));
    buffer_free(&cart);
    return ok;
}

void make_api_samples(Corpus *samples) {
    uint64_t state = 1;
    for (int i = 0; i < 100; i++) {
        char bytes[400];
        for (size_t j = 0; j < sizeof bytes; j++)
            bytes[j] = (char)(maths_random(&state) >> 32);
        corpus_add(samples, (Span){bytes, sizeof bytes});
    }
}
