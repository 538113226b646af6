# Bash completion for opextract. It reads the options and their values from --help, which is made
# from the program's option table, so it is never out of date.

_opextract()
{
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    # Bash splits --option=value into three words.
    [[ $current == = ]] && current=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    local program=${COMP_WORDS[0]} commands command=extract help value='' words=''
    commands="extract $("$program" --help 2>/dev/null |
        sed -n '/^Other commands/,/^$/s/^  \([a-z]*\) .*/\1/p' | xargs)"
    [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}
    help=$("$program" "$command" --help 2>/dev/null)

    [[ $COMP_CWORD -eq 2 && $command == generate && $current != -* ]] && previous=--generator
    local row=$'\n'"  (-[[:alnum:]]+, )?" rest='(, [-a-z]+)? ([^[:space:]]+)'
    [[ $previous == -* && $help =~ $row"$previous"$rest ]] && value=${BASH_REMATCH[3]}

    if [[ $value == DIR ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
        return
    elif [[ $value == *'|'* ]]; then
        words=${value//|/ }
    elif [[ $current == -* ]]; then
        words=$(grep -oE '^  (-[[:alnum:]-]+, )?-[[:alnum:]-]+' <<<"$help" | tr -d ,)
    elif [[ $COMP_CWORD -eq 1 ]]; then
        words=$commands
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _opextract opextract
