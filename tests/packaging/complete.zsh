# Usage: zsh complete.zsh SHARE LINE. Prints what the last word of LINE completes to.
# zsh completes only on a terminal, so LINE and a Tab are typed into one.
zmodload zsh/zpty
export FUNCTIONS=$1/zsh/site-functions
zpty shell zsh -f
zpty -w shell 'fpath=($FUNCTIONS $fpath); autoload compinit; compinit -u; bindkey -e'
zpty -w shell 'show() { print "<<"${${${(z)BUFFER}[-1]}%=}">>END" }; zle -N show; bindkey ^G show'
zpty -w shell 'print REA""DY'
zpty -r shell text '*READY*'
zpty -wn shell "$2"$'\t\a'
zpty -r shell text '*>>END*'
zpty -d shell
print -r -- ${${text##*<<}%%>>END*}
