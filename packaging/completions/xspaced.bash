# Completions for xspaced. With no reply, bash falls back to file names.

_xspaced() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} subcommand='' word words=''
    COMPREPLY=()
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        case $word in
        --) return ;;
        check | doctor | explain | port | spaces) subcommand=${subcommand:-$word} ;;
        esac
    done
    # bash cuts --format=json into three words.
    if [[ $current == = ]]; then current=''; elif [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

    local analysis='-p --no-toolkit --color --help'
    case $subcommand:$previous:$current in
    *:-p:* | *:-j:* | *:--jobs:* | *:--shard:* | *:--baseline:* | *:--write-baseline:* | *:--*-summaries:* | *:--clientProcessId:*) ;;
    check:--format:*) words='text json sarif github' ;;
    port:--format:*) words='text json' ;;
    spaces:--format:*) words='table json dot' ;;
    *:--fail-on:*) words='error warning' ;;
    *:--also:*) words='nvcc clang-cuda' ;;
    *:--color:*) words='auto always never' ;;
    check:*:-*)
        words="$analysis --also -j --jobs --format --fail-on --shard"
        words+=' --baseline --no-baseline --write-baseline --save-summaries --link-summaries --fix --diff'
        ;;
    doctor:*:-*) words=$analysis ;;
    port:*:-*) words="$analysis --format --diff" ;;
    spaces:*:-*) words="$analysis --format" ;;
    explain:*:-*) words='--markdown --color --help' ;;
    explain:*) words=$(xspaced explain 2>/dev/null | sed -n 's/^  \([a-z0-9-]*\)$/\1/p') ;;
    :*:-*) words='-p --also --no-toolkit --stdio --clientProcessId --version --help' ;;
    :*) words='check doctor explain port spaces' ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _xspaced xspaced
