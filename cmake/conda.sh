# shellcheck shell=bash
# The conda-forge environments in .conda/, for where apt is not used. It runs on macOS's bash 3.2.

# shellcheck disable=SC2016  # It is for the student to type.
get_micromamba='    "${SHELL}" <(curl -L micro.mamba.pm/install.sh)'

# Its installer puts it where a shell that is already open may not look.
find_micromamba() {
  local place
  for place in micromamba "${MAMBA_EXE:-}" "${HOME:-}/.local/bin/micromamba"; do
    command -v "$place" && return
  done
  return 1
}

call_micromamba() {
  local micromamba
  micromamba=$(find_micromamba) ||
    fail "it sets up PoCL with micromamba, which needs no root. Run this, and start again:
$get_micromamba"
  "$micromamba" "$@" --yes --override-channels --channel conda-forge </dev/null >&2
}

# An environment counts only once its stamp is written. micromamba keeps what it has downloaded, so
# an interrupted set-up goes on from there.
set_up_conda() {
  local conda=$1 wanted=$2
  if ! cmp -s "$wanted" "$conda/main/set-up"; then
    echo "The workbook will install PoCL and its other needs into $conda. It takes a few minutes." >&2
    rm -rf "$conda/main"
    call_micromamba create --prefix "$conda/main" --file "$wanted" ||
      fail 'micromamba could not install them. When its error above is mended, start again.'
    cp "$wanted" "$conda/main/set-up"
  fi
  if [[ ! -f $conda/oclgrind/set-up ]]; then
    rm -rf "$conda/oclgrind"
    call_micromamba create --quiet --prefix "$conda/oclgrind" oclgrind ||
      echo "Oclgrind is not to be had, so races will go unchecked. To try again, delete $conda/oclgrind." >&2
    mkdir -p "$conda/oclgrind"
    touch "$conda/oclgrind/set-up"
  fi
}

# What a command needs beyond environment.yml.
add_to_conda() {
  local conda=$1 command=${2:-}
  if [[ $command == book && ! -x $conda/main/bin/dot ]]; then
    call_micromamba install --prefix "$conda/main" doxygen graphviz
  elif [[ $command == debug ]] && ! command -v gdb lldb >/dev/null; then
    call_micromamba install --prefix "$conda/main" gdb
  fi
}
