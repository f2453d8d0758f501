#compdef xspaced

local -a help project also colour rules
help=('(- *)'{-h,--help}'[show help]')
project=(
    '*-p[use this compilation database]:database or its folder:_files'
    '--no-toolkit[use the built-in declarations]'
)
also=('--also=[check under the rules of this compiler too]:compiler:(nvcc clang-cuda)')
colour=('--color=[when to use colour]:when:(auto always never)')

if ((CURRENT == 2)) || [[ $words[2] == -* ]]; then
    _arguments $help $project $also \
        '--stdio[accepted for editors that pass it]' \
        '--clientProcessId=[accepted for editors that pass it]:process id:' \
        '(- *)--version[show the version]' \
        '1:command:((check\:"report findings" doctor\:"show how a file is analysed"
                     explain\:"explain a rule" port\:"list what keeps a function off the GPU"
                     spaces\:"list where each function runs"))'
    return
fi

shift words
((CURRENT--))
case $words[1] in
check)
    _arguments -S $help $project $also $colour \
        '(-j --jobs)'{-j+,--jobs=}'[check this many files at once]:number:' \
        '--format=[output format]:format:(text json sarif github)' \
        '--fail-on=[the least severity that fails]:severity:(error warning)' \
        '--shard=[check one share of the files]:I/N:' \
        '--baseline=[show only findings that this file does not hold]:baseline:_files' \
        '--save-summaries[save the summaries of a shard]:folder:_directories' \
        '--link-summaries[link the summaries that shards saved]:folder:_directories' \
        '--no-baseline[show all findings]' \
        '--write-baseline=[record the findings in this file]:baseline:_files' \
        '--fix[make the safe fixes]' \
        '--diff[print those fixes as a diff]' \
        '*:file:_files'
    ;;
doctor) _arguments -S $help $project $colour '*:file:_files' ;;
port)
    _arguments -S $help $project $colour '--format=[output format]:format:(text json)' \
        '--diff[print the edits as a diff]' '1:file:_files' '2:function:'
    ;;
spaces) _arguments -S $help $project $colour '--format=[output format]:format:(table json dot)' '*:file:_files' ;;
explain)
    rules=(${(f)"$(xspaced explain 2>/dev/null | sed -n 's/^  \([a-z0-9-]*\)$/\1/p')"})
    _arguments $help $colour '--markdown[print Markdown]' "1:rule:($rules)"
    ;;
esac
