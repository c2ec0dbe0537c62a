#compdef sprat
# Completes sprat's commands and options from its own help.
local program=$words[1] command=run
local -a commands=(${(f)"$($program --help | sed -n 's/^  \([a-z][a-z]*\)  */\1:/p')"})
[[ -n ${commands[(r)${(b)words[2]}:*]} ]] && command=$words[2]
if [[ $PREFIX == -* ]]; then
    local -a choices=(${(f)"$($program $command --help |
        sed -En 's/^  (-[a-z], )?(--[a-z-]+)( [A-Z][^ ]*)? +/\2:/p')"})
    _describe option choices
else
    ((CURRENT == 2)) && _describe command commands
    _files
fi
