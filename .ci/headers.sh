# shellcheck shell=bash
# Gathers the libraries that are only headers into a prefix, for a toolchain that cannot link to
# Debian's builds of them.
copy_header_libraries() {
  local prefix=$1 name target
  mkdir -p "$prefix/include"
  cp -rp /usr/include/{CL,CLI,fmt,nlohmann,toml++} "$prefix/include"
  for name in fmt nlohmann_json CLI11 tomlplusplus; do
    target=$name::$name
    mkdir -p "$prefix/share/cmake/$name"
    cat >"$prefix/share/cmake/$name/${name}Config.cmake" <<END
add_library($target INTERFACE IMPORTED)
set_target_properties($target PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "$prefix/include")
END
  done
}
