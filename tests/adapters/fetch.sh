#!/bin/sh
# Fetches the engines that are newer than a stable Debian's: fetch.sh FOLDER
# Godot 4 and Luanti's server come from Debian unstable, and .NET from conda-forge. Nothing is
# installed in the system. FOLDER/bin gets the commands godot4, luantiserver and dotnet; an engine
# that is already there is kept.
set -eu

fail() {
    echo "fetch.sh: $1" >&2
    exit 1
}

# With no packages marked as installed, apt downloads every library that the engines need.
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$PWD/apt/sources.list" -o Dir::Etc::SourceParts="$PWD/apt/none" \
        -o Dir::State::Lists="$PWD/apt/lists" -o Dir::State::status="$PWD/apt/status" \
        -o Dir::Cache="$PWD/apt/cache" -o APT::Sandbox::User="$(id -un)" \
        -o Acquire::Languages=none -o Debug::NoLocking=true "$@"
}

# The programs need a newer C library than the system's, so they run through their own loader.
add_command() {
    loader=$(find unstable/usr/lib/*/ -maxdepth 1 -type f -name 'ld-linux*')
    cat >"bin/$1" <<END
#!/bin/sh
top=\$(dirname "\$0")/..
libraries=\$top/${loader%/*}
exec "\$top/$loader" --library-path "\$libraries:\$libraries/pulseaudio" "\$top/unstable/$2" "\$@"
END
    chmod +x "bin/$1"
}

fetch_from_debian() {
    rm -rf apt unstable
    mkdir -p apt/none apt/lists/partial apt/cache/archives/partial
    : >apt/status
    # shellcheck disable=SC2016 # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Identifier: Packages' | head -n 1)
    [ -n "$mirror" ] || fail "apt knows no Debian mirror; this needs Debian, after apt-get update"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" >apt/sources.list
    private_apt update --error-on=any
    private_apt install --download-only --no-install-recommends godot luanti-server
    for package in apt/cache/archives/*.deb; do
        dpkg-deb -x "$package" unstable
    done
    rm -r apt
    # Luanti looks for its own files beside the running program, which is the loader.
    ln -s ../share unstable/usr/lib/share
    add_command luantiserver usr/libexec/luanti/luantiserver
    add_command godot4 usr/bin/godot
}

fetch_dotnet() {
    command -v micromamba >/dev/null ||
        fail "the .NET SDK comes from conda-forge; install micromamba, and put it on the PATH"
    rm -rf dotnet
    micromamba create --quiet --yes --prefix "$PWD/dotnet" --override-channels -c conda-forge 'dotnet-sdk=10'
    ln -sf ../dotnet/lib/dotnet/dotnet bin/dotnet
}

mkdir -p "${1:?usage: fetch.sh FOLDER}/bin"
cd "$1"
[ -x bin/godot4 ] || fetch_from_debian
[ -x bin/dotnet ] || fetch_dotnet
