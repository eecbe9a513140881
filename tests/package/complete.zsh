# Types a line and a tab into an interactive zsh, and waits for a word to appear.
# Usage: zsh -f complete.zsh FOLDER_OF_COMPLETIONS LINE WORD
zmodload zsh/zpty
zpty shell TERM=dumb timeout --foreground 60 zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D; setopt zle; echo RE''ADY"
zpty -r shell seen '*READY*'
zpty -w -n shell "$2"$'\t'
zpty -r -m shell seen "*$3*"
