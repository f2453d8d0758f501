# shellcheck shell=bash
# Copies the notices of what the packages bundle from where it is installed, into a folder for each component.

# conda_download RECORD: the folder that a package of conda-meta was unpacked in, which alone keeps its licence files.
conda_download() {
    local folder
    folder=$(sed -n 's/.*"extracted_package_dir": *"\([^"]*\)".*/\1/p' "$1")
    [[ -d $folder ]] || fail "micromamba's cache no longer has '$folder': remove ${1%/conda-meta/*}, and run this again"
    echo "$folder"
}

# add_conda_notice PREFIX FILE NOTICES: for the package that installed PREFIX/FILE.
add_conda_notice() {
    local record download folder
    record=$(grep --files-with-matches --fixed-strings "\"$2\"" "$1"/conda-meta/*.json) ||
        fail "no package in $1 has installed $2"
    download=$(conda_download "$record") || exit
    folder=$3/$(basename "$record" .json)
    mkdir -p "$folder"
    find "$download" -type f \( -path "$download/info/licenses/*" -o -path "$download/share/licenses/*" \) \
        -exec cp -t "$folder" {} +
    [[ $(ls "$folder") ]] || fail "found no licence file in $download"
}

# add_gpl_text PREFIX NOTICES: GCC's runtime packages have only their exception to it.
add_gpl_text() {
    local download
    download=$(conda_download "$1"/conda-meta/binutils_impl_*.json) || exit
    cp "$download/info/licenses/COPYING3" "$2"/libgcc-*/
    cp "$download/info/licenses/COPYING3" "$2"/libstdcxx-*/
}

# add_npm_notices PROJECT NOTICES: for the packages that are bundled into the project's script.
add_npm_notices() {
    local packages package folder
    packages=$(npm --prefix "$1" ls --omit=dev --all --parseable | grep /node_modules/)
    while IFS= read -r package; do
        folder=$2/${package##*/node_modules/}
        mkdir -p "$folder"
        find "$package" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname '*notices*' \) -exec cp -t "$folder" {} +
        [[ $(ls "$folder") ]] || fail "found no licence file in $package"
    done <<<"$packages"
}
