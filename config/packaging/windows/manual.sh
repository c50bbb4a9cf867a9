#!/bin/sh
# Writes the README, docs/ and the man pages as linked web pages, beginning at index.html.
#
#   manual.sh SOURCE INSTALLED_MAN_PAGES FOLDER
set -eu
top=$1
out=$3
mkdir -p "$out/docs" "$out/man"
cp "$(dirname "$0")/manual.css" "$out"
cp "$top"/docs/*.png "$top"/docs/*.svg "$top"/docs/*.json "$out/docs"

# page MARKDOWN PATH_TO_THE_TOP. A link into the source becomes plain text, and a
# heading's id keeps its code and loses its punctuation, as in links to it.
page() {
    sed '/^###* /s/`//g' "$1" | lowdown -s --html-no-num-ent --html-no-escapehtml --html-no-skiphtml --out-no-smarty \
        --parse-no-metadata --parse-no-super --parse-no-autolink \
        -m title="$(sed -n '1s/^# //p' "$1")" -m css="$2manual.css" |
        sed -E 's|<a href="(\.\./)?(config\|src\|tests)/[^"]*">|<a>|g
            s|(href="[^":]*)README\.md|\1index.html|g
            s|(href="[^":]*)\.md([#"])|\1.html\2|g
            s|(href="(\.\./)?man/[^"]*)"|\1.html"|g
            :unpunctuate
            s/(<h[1-6] id="[[:alnum:]_-]*)(%..|[^"[:alnum:]_-])/\1/
            t unpunctuate'
}

page "$top/README.md" '' >"$out/index.html"
for file in "$top"/docs/*.md; do
    page "$file" ../ >"$out/docs/$(basename "$file" .md).html"
done
# mandoc links a page that is in the current folder, and is given nowhere to look for others.
pages=$(cd "$2" && pwd)
cd "$out/man"
cp "$pages"/man*/* .
for file in *.[1-8]; do
    mandoc -T html -O 'style=../manual.css,toc,man=%N.%S.html;#' "$file" |
        sed 's|<a class="Xr" href="#">|<a>|g' >"$file.html"
done
rm ./*.[1-8]
sed -i 's|directord\.json(5)|<a href="man/directord.json.5.html">&</a>|g' ../index.html
