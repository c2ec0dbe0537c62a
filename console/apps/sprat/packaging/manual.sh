#!/bin/sh
# manual.sh SPRAT OUT: writes the man page, with the commands and options that the program lists.
set -eu
sprat=$1
template=$(dirname "$0")/sprat.1.in

commands() {
    for command in $("$sprat" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'); do
        "$sprat" "$command" --help
    done | sed -E -e '/^$/d' -e 's/\\/\\e/g' -e 's/--/\\-\\-/g' -e "s/^[.']/\\\\\\&&/" \
        -e 's/^usage: (.*[^ ]) *$/.SS "\1"/' \
        -e 's/^  ((-[a-z], )?[^ ]+( [A-Z][^ ]*)?) +(.*)/.TP\
.B \1\
\4/'
}

{
    sed -e '/^@COMMANDS@$/,$d' -e "s/@VERSION@/$("$sprat" --version)/" "$template"
    commands
    sed '1,/^@COMMANDS@$/d' "$template"
} >"$2"
