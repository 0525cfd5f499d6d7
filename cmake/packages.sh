# shellcheck shell=bash
# The Debian and Ubuntu packages that the workbook needs, and how they get installed.

# shellcheck disable=SC2034  # The scripts that read this file use it.
student_packages=(
  g++ cmake ninja-build make
  opencl-c-headers opencl-clhpp-headers ocl-icd-opencl-dev pocl-opencl-icd
  libgtest-dev libfmt-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev libuv1-dev libpng-dev
  libcmark-gfm-dev libcmark-gfm-extensions-dev
)
jpeg_packages=(libturbojpeg0-dev libexif-dev)
peer_packages=(libclblast-dev libopenblas-dev libopencv-imgproc-dev)

# Whether these words of a command line give a JPEG file to --picture, or as NAME=@FILE.
names_a_jpeg() {
  local word previous=''
  for word in "$@"; do
    [[ $previous != --picture ]] || word=--picture=$word
    [[ $word == -* || $word != *=@* ]] || word=--picture=${word#*=@}
    if [[ $word == --picture=* && -f ${word#*=} && -r ${word#*=} ]]; then
      [[ $(od -An -tx1 -N3 <"${word#*=}") != *ff*d8*ff* ]] || return 0
    fi
    previous=$word
  done
  return 1
}

# The values of a key in all the exercises' manifests.
in_manifests() {
  sed -n "s/^$1 = \"\(.*\)\"/\1/p" "$(dirname "${BASH_SOURCE[0]}")"/../chapters/*/*/exercise.toml
}

# What single exercises need, by their [library]. A student is only told of it.
library_packages() { in_manifests packages; }

# The command that these words of a command line start.
command_in() {
  [[ ${1:-} != --exercises ]] || shift 2 || return 0
  [[ ${1:-} != --exercises=* ]] || shift
  echo "${1:-}"
}

# What a command needs beyond those, and gets when it is first used.
packages_for() {
  case $(command_in "$@") in
    book) echo doxygen doxygen-awesome-css graphviz ;;
    show | try) ! names_a_jpeg "$@" || echo "${jpeg_packages[@]}" ;;
    debug) command -v lldb >/dev/null || echo gdb ;;
    handout | gradescope | sample)
      echo libarchive-dev libssl-dev libyaml-cpp-dev libcsv-dev libutf8proc-dev libzip-dev libicu-dev \
        libkainjow-mustache-dev ;;
    bench) echo libbenchmark-dev ;;
    grade)
      echo "$(packages_for handout)" bubblewrap
      [[ " $* " != *.[xX][lL][sS][xX]' '* ]] || echo python3-openpyxl
      [[ " $* " != *' --speed '* ]] || packages_for bench ;;
    test)
      echo "$(packages_for book) $(packages_for grade a.xlsx) $(library_packages) $(in_manifests package)" "${jpeg_packages[@]}" chromium gdb git
      echo "$(packages_for bench)" "${peer_packages[@]}"
      [[ ! " $* " =~ \ --(slow|all)\  ]] || echo slurmctld slurmd slurm-client munge clinfo clpeak python3-pyopencl ;;
  esac
}

missing_among() {
  local installed package
  installed=$(dpkg-query -W -f ' ${Package}:${db:Status-Status} ' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $installed == *" $package:installed "* ]] || printf '%s ' "$package"
  done
}

# sudo may ask for a password only if someone is there to type it.
can_be_root() {
  (($(id -u) == 0)) && return
  command -v sudo >/dev/null && { sudo -n true 2>/dev/null || { [[ -t 0 ]] && sudo -v; }; }
}

# Does nothing on a system without apt, or if WORKBOOK_NO_INSTALL is set.
install_missing() {
  [[ -z ${WORKBOOK_NO_INSTALL:-} ]] && command -v apt-get >/dev/null || return 0
  local missing
  missing=$(missing_among "$@")
  [[ -n $missing ]] || return 0

  echo "The workbook needs these packages, and will install them with apt: ${missing% }" >&2
  local install="apt-get install -y --no-install-recommends ${missing% }"
  local by_hand="    sudo sh -c 'apt-get update; $install'"
  local as_root=(env)
  if (($(id -u) != 0)); then
    if ! can_be_root; then
      printf '%s\n' 'That takes the rights of root. Run this, or ask your administrator to:' "$by_hand" >&2
      exit 2
    fi
    as_root=(sudo env)
  fi
  # One dead source makes the update fail, though the install may still succeed.
  # dpkg finishes first what an interrupted set-up has left half done.
  "${as_root[@]}" DEBIAN_FRONTEND=noninteractive sh -c "dpkg --configure -a; apt-get update; $install" </dev/null >&2 && return
  printf '%s\n' 'apt could not install them. When you have fixed the error above, run:' "$by_hand" >&2
  exit 2
}

# The checks need a clang, as cmake/Drivers.cmake looks for it. PoCL's package usually brings one.
# If it has not, this takes the one whose libraries PoCL uses, to avoid a second LLVM.
install_clang() {
  local name version
  for name in clang-{14..40}; do
    ! command -v "$name" >/dev/null || return 0
  done
  version=$(dpkg-query -W -f '${Depends}\n' 'libpocl*' 2>/dev/null || true)
  if [[ $version =~ libclang-cpp([0-9]+) ]]; then
    install_missing "clang-${BASH_REMATCH[1]}"
  else
    install_missing clang
  fi
}

# Oclgrind is only a debugger for kernels, and Debian 13 has no package of it. So this never fails.
install_oclgrind() {
  [[ -n $(missing_among oclgrind) && $(apt-cache show oclgrind 2>/dev/null) == *Filename:* ]] || return 0
  (install_missing oclgrind) || echo 'The workbook continues without Oclgrind, its debugger for kernels.' >&2
}

# Installs all that this command line of the workbook needs.
install_for() {
  # shellcheck disable=SC2046  # It is a list of words.
  install_missing "${student_packages[@]}" $(packages_for "$@")
  install_clang
  case $(command_in "$@") in
    debug | test) install_oclgrind ;;
  esac
}
