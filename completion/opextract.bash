# Bash completion for opextract. It reads the options from --help, so it is never out of date.

_opextract()
{
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local commands='extract merge audit diff lint generate' command=extract words=
    [[ $COMP_CWORD -gt 1 && " $commands " == *" ${COMP_WORDS[1]} "* ]] && command=${COMP_WORDS[1]}

    local help
    help=$("${COMP_WORDS[0]}" "$command" --help 2>/dev/null)
    if [[ $previous == --* && $help =~ " $previous "([a-z]+\|[a-z|]+) ]]; then
        words=${BASH_REMATCH[1]//|/ }
    elif [[ $current == -* ]]; then
        words=$(grep -oE '^  (-[[:alnum:]-]+, )?-[[:alnum:]-]+' <<<"$help" | tr -d ,)
    elif [[ $COMP_CWORD -eq 1 ]]; then
        words=$commands
    elif [[ $COMP_CWORD -eq 2 && $command == generate ]]; then
        words='pybind11 pyi cpp markdown'
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _opextract opextract
