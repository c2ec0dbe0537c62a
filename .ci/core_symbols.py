"""Checks that the core calls nothing that reaches the system, and has no writable data."""

import fnmatch
import re
import subprocess
import sys

ALLOWED = """
    lua* __real_lua* csv_* fribidi_* utf8proc_* src_* ogg_* vorbis_* png_* spng_* crc32 sf_*
    deflate* inflate* XML_* yajl_* ZSTD_decompress ZSTD_isError
    malloc calloc realloc free qsort bsearch abort __assert_fail __errno_location
    mem* strlen strnlen strcmp strncmp strchr strrchr strstr strspn strcspn strpbrk
    strtod strtol strtoll strtoull snprintf vsnprintf is* __ctype_* _setjmp longjmp
    floor floorf ceil fmax fmaxf fmin fminf fmod __real_fmod frexp ilogb ldexp
    __cpu_* __popcountdi2 __stack_chk_fail _GLOBAL_OFFSET_TABLE_
""".split()
# The libraries' own ways to a file or the system.
REFUSED = "luaL_loadfilex luaL_openlibs luaopen_io luaopen_os sf_open sf_open_fd isatty".split()
# Running out of memory is the one failure that ends the program.
LAST_WORDS = {("memory.c.o", name) for name in ("fwrite", "stderr", "exit")}
# .data.rel.ro is constant once the program has been loaded.
WRITABLE = re.compile(r"\s(\.t?(data|bss)(?!\.rel\.ro)\S*|\*COM\*)\s+0*[1-9a-f][0-9a-f]*\s+(\S+)$")


def run(*command: str) -> list[str]:
    return subprocess.check_output(command, text=True).splitlines()


def check(library: str) -> list[str]:
    defined = {line.split()[-1] for line in run("nm", "-A", "--defined-only", library)}
    faults = []
    for line in run("nm", "-A", "--undefined-only", library):
        file, name = line.split(":")[1], line.split()[-1]
        if name in defined or (file, name) in LAST_WORDS:
            continue
        is_allowed = any(fnmatch.fnmatchcase(name, pattern) for pattern in ALLOWED)
        if name in REFUSED or not is_allowed:
            faults.append(f"{file} uses {name}, which the core may not")
    return faults + [f"{match[3]} is writable data, which the core may not have"
                     for line in run("objdump", "-t", library) if (match := WRITABLE.search(line))]


if __name__ == "__main__":
    sys.exit("\n".join(check(sys.argv[1])) or 0)
