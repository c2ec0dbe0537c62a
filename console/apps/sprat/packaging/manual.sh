#!/bin/sh
# manual.sh SPRAT OUT: writes the commands and options that the program lists, as the man page or,
# if OUT ends in .md, as the manual's command reference.
set -eu
sprat=$1
out=$2
templates=$(dirname "$0")

command_names() {
    "$sprat" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p'
}

as_roff() {
    for command in $(command_names); do
        "$sprat" "$command" --help
    done | sed -E -e '/^$/d' -e 's/\\/\\e/g' -e 's/--/\\-\\-/g' -e "s/^[.']/\\\\\\&&/" \
        -e 's/^usage: (.*[^ ]) *$/.SS "\1"/' \
        -e 's/^  ((-[a-z], )?[^ ]+( [A-Z][^ ]*)?) +(.*)/.TP\
.B \1\
\4/'
}

# shellcheck disable=SC2016 # the backquotes are Markdown's
as_markdown() {
    for command in $(command_names); do
        printf '\n## sprat %s\n\n```text\n%s\n```\n' "$command" "$("$sprat" "$command" --help)"
    done
}

case $out in
*.md) template=$templates/commands.md.in commands=as_markdown ;;
*) template=$templates/sprat.1.in commands=as_roff ;;
esac
{
    sed -e '/^@COMMANDS@$/,$d' -e "s/@VERSION@/$("$sprat" --version)/" "$template"
    $commands
    sed '1,/^@COMMANDS@$/d' "$template"
} >"$out"
