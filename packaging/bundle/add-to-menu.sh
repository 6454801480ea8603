#!/bin/sh
# Puts SameHand in this user's applications menu. Run it again after moving the folder.
set -eu
folder=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
# A desktop entry unescapes its command twice, and gives % a meaning.
program=$(printf '%s' "$folder/samehand" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v -e '^Exec=' -e '^Icon=' "$folder/samehand.desktop"
    printf 'Exec="%s" %%F\nIcon=%s\n' "$program" "$folder/samehand.png"
} >"$menu/samehand.desktop"
echo "Added $menu/samehand.desktop"
