# shellcheck shell=bash
# CMake, Ninja and micromamba misread many characters in a path. So a folder whose path has one is
# given to them as a link with a plain name. It runs on macOS's bash 3.2.

is_plain_path() {
  local LC_ALL=C
  local special='[][!"#$%&'\''*,:;<=>?\^`{|}[:cntrl:]]| $' printable='^[[:print:]]*$'
  [[ ! $1 =~ $special ]] || return 1
  [[ $1 =~ $printable ]] || iconv -f UTF-8 -t UTF-8 <<<"$1" >/dev/null 2>&1
}

# A folder with a plain path, which no other user can change.
folder_for_links() {
  local folder
  for folder in "${XDG_CACHE_HOME:-${HOME:-.}/.cache}/opencl-workbook/links" {/var,}"/tmp/opencl-workbook-$UID"; do
    [[ $folder == /* ]] || continue
    is_plain_path "$folder" || continue
    [[ -d $folder ]] || (umask 077 && mkdir -p "$folder" 2>/dev/null) || continue
    if [[ -O $folder && -w $folder && ! -L $folder ]]; then
      echo "$folder"
      return
    fi
  done
  return 1
}

# Prints a plain path that leads to this folder: always the same one, so that a build stays valid.
plain_path_to() {
  local folder link
  if is_plain_path "$1"; then
    echo "$1"
  elif folder=$(folder_for_links) && link=$(cksum <<<"$1") && link=$folder/${link%%[!0-9]*} &&
    { [[ $link -ef $1 ]] || ln -sfn "$1" "$link"; }; then
    echo "$link"
  else
    fail "CMake cannot build in $1, because of a special character in that path, and no link to it could be made.
Move it to a path of only letters, digits, spaces, - and _."
  fi
}
