# Bash completion for muster. Options and their choices are read from the program's own help.
_muster() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} help choices
  if ((COMP_CWORD == 1)); then
    choices="studio new check build watch odds solve roll diff --help --version"
  else
    help=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | grep '^  -')
    if [[ $word == -* ]]; then
      choices=$(awk '{ print $1 }' <<<"$help" | tr , ' ')
    elif [[ $previous == --theme ]]; then
      choices="period modern ink-saver"
    elif [[ $previous == --* ]]; then
      choices=$(grep -F -- "  $previous " <<<"$help" | sed -n 's/.*: \(.*\) or /\1 /p' | tr , ' ')
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _muster muster
