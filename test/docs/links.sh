#!/usr/bin/env bash
# Every relative link in the Markdown files of FOLDER and FOLDER/docs must lead to a file, and every
# anchor to a heading.
#
#   links.sh FOLDER
set -euo pipefail
shopt -s nullglob
cd "$1"

outside_code_blocks() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }

links() {
    # shellcheck disable=SC2016
    outside_code_blocks "$1" | sed 's/`[^`]*`//g' | grep -oP '\]\(\K[^) ]+|^\[[^]]+\]: *\K\S+' || true
}

# As GitHub makes them, with a number after each repeat.
anchors() {
    outside_code_blocks "$1" | sed -nE 's/^#+ +//p' |
        sed -E 's/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/' |
        awk '{ print $0 (seen[$0]++ ? "-" seen[$0] - 1 : "") }'
}

checked=0 broken=0
for page in *.md docs/*.md; do
    while read -r link; do
        [[ $link =~ ^[a-z]+: ]] && continue
        checked=$((checked + 1))
        target=$(dirname "$page")/${link%%#*}
        [[ $link == '#'* ]] && target=$page
        if [[ ! -e $target ]]; then
            echo "$page: $link: no such file"
        elif [[ $link == *'#'* ]] && ! grep -qxF -- "${link#*#}" <(anchors "$target"); then
            echo "$page: $link: no such heading"
        else
            continue
        fi
        broken=$((broken + 1))
    done < <(links "$page")
done
echo "$checked links, $broken broken"
((checked > 0 && broken == 0))
