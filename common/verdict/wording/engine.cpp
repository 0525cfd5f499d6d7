// About an answer's files, its build, and how its process ends.
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

// The finding has the field `in_kernel` or `in_host_code`.
std::string kernel_or_host(const std::string& rest) {
  return "?{in_kernel}the kernel " + rest + "\n?{in_host_code}your code " + rest;
}

}  // namespace

Rules engine_rules() {
  const std::string one_file =
      "Only {answer} is handed in, so put your own functions into that file. It may include its "
      "own header, ocl/, OpenCL's headers and the standard libraries.";
  return {
      {"file-missing", Kind::bad_file, "an answer file is missing",
       "{file} is missing\n"
       "`workbook reset {id}` restores the starting file."},
      {"file-empty", Kind::bad_file, "the file is empty",
       "the file is empty\nDid your editor save it?"},
      {"file-too-large", Kind::bad_file, "the file is too large",
       "the file has more than the {kib} KiB that an answer may have\nIs it the right file?"},
      {"file-unreadable", Kind::bad_file, "the file cannot be read", "{cause}"},
      {"file-twice", Kind::bad_file, "two files could be the answer",
       "two different files could be {file}\n    {first}\n    {second}\n"
       "Keep only the one that is meant."},
      {"header-changed", Kind::bad_file, "the exercise's header has been changed",
       "{header} has been changed\nIt is not handed in, so your answer would be graded without "
       "that change. Move what you need into {answer}, and undo the change. In a git clone, this "
       "undoes it:\n    git checkout -- {path}"},
      {"utf-16", Kind::encoding, "the file is not saved as UTF-8",
       "the file is saved as UTF-16, or is not text: it has zero bytes or UTF-16's mark\n"
       "Compilers cannot read that. Save it as UTF-8, not as \"Unicode\"."},
      {"backslash-byte", Kind::encoding, "a comment hides the next line",
       "this comment ends in a backslash byte, so the compiler treats the next line as part of it\n"
       "In Big5 and Shift-JIS, some characters end in that byte. Save the file as UTF-8, or end "
       "the comment with a full stop."},
      {"full-width-character", Kind::encoding, "a full-width character in the code",
       "?{semicolon}this line has a full-width semicolon (；), which only looks like the plain "
       "one\n"
       "?{space}this line has a full-width space, which only looks like the plain one\n"
       "?{other}this line has a full-width character, which only looks like the plain one\n"
       "Switch your keyboard to plain English input, and type it again."},
      {"no-break-space", Kind::encoding, "a no-break space in the code",
       "this line has a no-break space, which only looks like the plain one\n"
       "It often appears in code that was copied from a web page or a PDF. Delete the spaces in "
       "this line, and type them again."},

      {"compile-error", Kind::build_error, "the code does not compile", "{error}"},
      {"build-failed", Kind::build_error, "the build fails", "the build failed\n{log}"},
      {"compiler-limit", Kind::build_error, "the compiler runs out of time or memory",
       "the compiler ran out of time or memory on this file"},
      {"build-stopped", Kind::build_error, "the build exceeds a limit",
       "the build was stopped: {cause}"},
      {"includes-own-file", Kind::build_error, "the answer includes a file that is not handed in",
       "this line includes {name}, which is not part of the exercise\n" + one_file},
      {"uses-the-checks", Kind::build_error, "the answer uses the code of the checks",
       "this file uses or defines a name in the namespace `{name}`, which belongs to the checks\n"
       "An answer may call OpenCL, ocl/ and the standard libraries."},
      {"function-not-defined", Kind::wrong_signature, "a function is declared, but not defined",
       "the function {function} is declared, but not defined\nA definition must have exactly the "
       "name and the parameters of its declaration. Compare yours with {header}."},

      {"out-of-time", Kind::timeout, "the code does not end in time",
       kernel_or_host("was stopped after {seconds} seconds of work") +
           "\nIs there a loop that never ends?"},
      {"waits-for-ever", Kind::timeout, "the code waits for something that never happens",
       kernel_or_host("was stopped after {seconds} seconds of doing nothing") +
           "\nIt waits for something that never happens, such as a callback from a queue that "
           "was not flushed."},
      {"out-of-memory", Kind::memory_limit, "the code uses too much memory",
       kernel_or_host("was stopped for using more than {mib} MiB of memory") +
           "\n"
           "Is there a loop that never ends, or a size that has become negative?"},
      {"too-many-threads", Kind::memory_limit, "the code starts too many threads",
       kernel_or_host("was stopped for starting more than {threads} threads or processes")},
      {"too-much-output", Kind::output_limit, "the code prints too much",
       kernel_or_host("was stopped for printing more than {mib} MiB") +
           "\nIs there a print in a loop that never ends? In a kernel, print from one work-item "
           "only."},
      {"calls-exit", Kind::early_exit, "the code ends the program",
       "your code ended the program before the check was over\n"
       "Return from the function, or throw; do not call exit."},
      {"crashed", Kind::crash, "the code crashes", kernel_or_host("crashed: {cause}")},
      {"vector-index", Kind::crash, "an index beyond the end of a vector",
       "your code crashed: it used an index beyond the end of a vector"},

      {"exit-status", Kind::early_exit, "the program ends with an error",
       "the program ended with status {status}\nA program that has done its work returns 0."},
      {"writes-too-much", Kind::output_limit, "the code writes too much",
       "the program was stopped for printing too much, or for writing more than {mib} MiB of "
       "files\nIs there a print or a write in a loop that never ends?"},
      {"no-kernel", Kind::task_not_done, "the program launches no kernel",
       "the program launches no kernel in any case\nThe work has to be done on the device."},
      {"output-missing", Kind::wrong_value, "the program does not write its output file",
       "the program did not write the file {name}"},
      {"output-differs", Kind::wrong_value, "the program's output is wrong",
       "word {word} in line {line} of {name} is {actual}, expected {expected}\n"
       "?A number may differ by {tolerance}, times the expected one if that is larger than 1."},
      {"output-too-short", Kind::wrong_value, "the program's output ends too early",
       "{name} ends too early: {expected} is missing, which is word {word} in line {line} of the "
       "expected output"},
      {"output-too-long", Kind::wrong_value, "the program's output has too many words",
       "{name} should have ended before {actual}, which is word {word} in line {line}\n"
       "Print your own messages to standard error, which is not compared."},
      {"checker-rejects", Kind::wrong_value, "the task's checker rejects the output",
       "the task's checker rejects the output\n?{said}"},
  };
}

}  // namespace workbook
