# Completes sprat's commands and options from its own help. Bash completes the file names.
_sprat() {
    local word=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]} command=run commands choices=
    commands=$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p' | xargs)
    [[ " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
    if [[ $word == -* ]]; then
        choices="--help $("$program" "$command" --help 2>/dev/null |
            sed -n 's/^  \(-[a-z], \)\{0,1\}\(--[a-z-]*\).*/\2/p')"
    elif ((COMP_CWORD == 1)); then
        choices=$commands
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --format ]]; then
        choices="wav flac ogg mid png"
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == --bits ]]; then
        choices="16 24 32"
    fi
    # shellcheck disable=SC2207 # no choice holds a space, and Bash 3 has no mapfile
    COMPREPLY=($(compgen -W "$choices" -- "$word"))
    if ((COMP_CWORD == 1)); then
        local file
        while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word")
    fi
}
complete -o default -o filenames -F _sprat sprat
