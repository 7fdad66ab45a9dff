# Usage: bash complete.bash SHARE LINE. Prints what the last word of LINE completes to.
read -ra COMP_WORDS <<<"$2"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
source "$1/bash-completion/completions/${COMP_WORDS[0]}"
"_${COMP_WORDS[0]//-/_}"
printf '%s\n' "${COMPREPLY[@]}"
