# shellcheck shell=sh
# What archives call, apart from what matches the caller's $allowed, and what data they can write.

foreign_calls() {
    "$NM" -P -g "$@" | awk '
        $2 == "U" { wanted[$1] = 1; next }
        NF > 1 { defined[$1] = 1 }
        END { for (name in wanted) if (!(name in defined)) print name }' |
        grep -Evx "${allowed:?}" || true
}

writable_data() {
    "$NM" -f sysv "$@" | awk -F '|' '
        $4 ~ /OBJECT|TLS/ && $7 ~ /^ *\.t?(data|bss)/ && $7 !~ /\.rel\.ro/ && $1 !~ /^(__odr|\.L)/ {
            print $1
        }'
}
