set -l top 'not __fish_seen_subcommand_from check doctor explain spaces'
set -l check '__fish_seen_subcommand_from check'
set -l explain '__fish_seen_subcommand_from explain'

complete -c xspaced -s h -l help -d 'Show help'
complete -c xspaced -n $top -f -a check -d 'Report findings'
complete -c xspaced -n $top -f -a doctor -d 'Show how a file is analysed'
complete -c xspaced -n $top -f -a explain -d 'Explain a rule'
complete -c xspaced -n $top -f -a spaces -d 'List where each function runs'
complete -c xspaced -n $top -l version -d 'Show the version'
complete -c xspaced -n $top -l stdio -d 'Accepted for editors that pass it'
complete -c xspaced -n $top -l clientProcessId -x -d 'Accepted for editors that pass it'

complete -c xspaced -n "not $explain" -s p -r -F -d 'Use this compilation database'
complete -c xspaced -n "not $explain" -l no-toolkit -d 'Use the built-in declarations'
complete -c xspaced -n "not $top" -l color -x -a 'auto always never' -d 'When to use colour'

complete -c xspaced -n $check -s j -l jobs -x -d 'Check this many files at once'
complete -c xspaced -n $check -l format -x -a 'text json sarif github' -d 'Output format'
complete -c xspaced -n $check -l fail-on -x -a 'error warning' -d 'The least severity that fails'
complete -c xspaced -n $check -l shard -x -d 'Check one share of the files, as I/N'

complete -c xspaced -n '__fish_seen_subcommand_from spaces' -l format -x -a 'table json dot' -d 'Output format'

complete -c xspaced -n $explain -l markdown -d 'Print Markdown'
complete -c xspaced -n $explain -f -a '(xspaced explain 2>/dev/null | string replace -rf "^  ([a-z0-9-]+)\$" "\$1")'
