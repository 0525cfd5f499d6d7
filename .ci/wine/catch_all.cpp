// Catches a crash as GoogleTest does under MSVC. GCC has no __try, so clang compiles this file.
extern "C" void call_and_catch_all(void (*function)()) {
  __try {
    function();
  } __except (1) {
  }
}
