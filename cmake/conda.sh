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
      fail 'micromamba could not install them. When you have fixed the error above, start again.'
    cp "$wanted" "$conda/main/set-up"
  fi
}

# Oclgrind is only a debugger for kernels, so this never fails. It needs an older LLVM than PoCL, and
# so an environment of its own.
add_oclgrind() {
  local place=$1/oclgrind
  [[ ! -f $place/set-up ]] || return 0
  rm -rf "$place"
  if ! (call_micromamba create --quiet --prefix "$place" oclgrind); then
    echo "The workbook continues without Oclgrind, its debugger for kernels. To try again, delete $place." >&2
    rm -rf "$place"
  fi
  mkdir -p "$place"
  touch "$place/set-up"
}

# What a command needs beyond environment.yml.
add_to_conda() {
  local conda=$1 command=$2
  if [[ $command == book && ! -x $conda/main/bin/dot ]]; then
    call_micromamba install --prefix "$conda/main" doxygen graphviz
  elif [[ $command == debug ]]; then
    command -v gdb lldb >/dev/null || call_micromamba install --prefix "$conda/main" gdb
    add_oclgrind "$conda"
  fi
}
