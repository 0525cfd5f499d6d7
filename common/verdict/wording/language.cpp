// The rules of OpenCL C itself: what a compiler rejects, and what only some compilers accept.
#include "verdict/wording/rule.hpp"

namespace workbook {
namespace {

// The fix comes after the compiler's own line.
Rule build_fix(std::string_view id, std::string_view title, const std::string& fix) {
  return {id, Kind::build_error, title, "{error}\n" + fix};
}

// Some versions of clang accept it. The finding then has the field `accepted` in place of `error`.
Rule build_fix_or_title(std::string_view id, std::string_view title, const std::string& fix) {
  return {id, Kind::build_error, title, "?{error}\n?{accepted}" + std::string(title) + "\n" + fix};
}

// The finding has the field `instead` or `no_other`.
std::string word_fix(const std::string& start, const std::string& with,
                     const std::string& without) {
  return "?" + start + " " + with + "\n?" + start + " " + without + "{no_other}";
}

// clang accepts it, so the checks can go on and find out whether the output is right.
Rule not_allowed(std::string_view id, std::string_view title, const std::string& what,
                 const std::string& fix) {
  return {id, Kind::portability, title,
          "the kernel " + what +
              ", which OpenCL C does not allow\nA GPU's compiler may reject it. " + fix};
}

// A driver may crash on it, or the tracer cannot follow it.
Rule never_run(Rule rule) {
  rule.severity = Severity::wrong_output;
  return rule;
}

// The answer passes, and this is shown beside the verdict.
Rule language_note(std::string_view id, std::string_view title, const std::string& text) {
  return {id, Kind::portability, title, "{file}:{line}: " + text};
}

Rules rules_for_names() {
  const std::string share =
      "Work-items share values through local memory, with a barrier between the write and the "
      "read.";
  return {
      build_fix(
          "reserved-word", "a reserved word is used as a name",
          "`{word}` is a reserved word in a kernel, so nothing can have that name. Rename it."),
      build_fix("undeclared-name", "a name is not declared",
                "Nothing is called `{word}` at this place. Check its spelling, and that it is "
                "declared before this line. A kernel sees none of the host's variables, except "
                "through its parameters."),
      build_fix("name-out-of-scope", "a variable is used outside its block",
                "`{word}` is declared further up, but a variable exists only inside its own block, "
                "loop or function. Declare it before that block, or pass it as an argument."),
      build_fix("misspelt-built-in", "a built-in name is misspelt",
                "OpenCL C has no `{word}`. The most similar name that it has is `{instead}`."),
      build_fix("function-defined-later", "a function is used before it is declared",
                "`{word}` is defined further down, and the compiler reads from the top. Move it "
                "above the function that calls it."),
      {"function-without-body", Kind::build_error, "a kernel uses something that is never defined",
       "`{word}` is declared, but never defined\n"
       "Only this file is built, so its definition must be in it, with exactly that name."},
      build_fix("cuda-word", "a kernel uses a word of CUDA",
                word_fix("`{word}` belongs to CUDA.", "In OpenCL C, write `{instead}`.",
                         "OpenCL C 1.2 has no warps. " + share)),
      build_fix("cuda-qualifier", "a kernel uses a qualifier of CUDA",
                "`{word}` belongs to CUDA. Delete it: in OpenCL C, a helper function needs no "
                "qualifier."),
      build_fix("launch-in-kernel", "a kernel file launches a kernel",
                "`<<<…>>>` belongs to CUDA. In OpenCL the host launches a kernel, and this file "
                "holds only the kernel and its helper functions."),
      build_fix("c-math-name", "a kernel uses C's name for a mathematical function",
                "`{word}` is the name in C's library. Write `{instead}`: in OpenCL C, that takes a "
                "float and returns a float."),
      build_fix("other-name", "a kernel uses another language's name for something",
                "OpenCL C has no `{word}`. Write `{instead}`."),
      build_fix("c-library-function", "a kernel calls the standard library",
                "A kernel has no standard library, so there is no `{word}`. Write those steps "
                "yourself, such as a loop that copies or sets each element."),
      build_fix(
          "allocates-memory", "a kernel allocates memory",
          "A kernel cannot allocate or free memory, so there is no `{word}`. Declare an array "
          "of a fixed size, such as `float values[16];`, or use the kernel's buffers."),
      build_fix_or_title(
          "kernel-includes-header", "a kernel includes a header",
          "A kernel cannot include C's headers, and no other file is handed in. Delete this line: "
          "sqrt, fabs, printf, FLT_MAX and many others are built in."),
      build_fix("host-name", "a kernel uses a name of the host's API",
                word_fix("`{word}` exists only in host code.", "In a kernel, write `{instead}`.",
                         "A kernel cannot call the host's functions, and it gets a buffer as a "
                         "pointer, such as `global float* data`.")),
      build_fix("newer-name", "a kernel uses a name from a newer OpenCL C",
                word_fix("`{word}` came with OpenCL C 2.0, and this kernel is built as 1.2.",
                         "Write `{instead}`.", "Solve the task without it.")),
      build_fix("group-function", "a kernel uses a group or sub-group function",
                "`{word}` is not part of OpenCL C 1.2, and many devices lack it. " + share),
      build_fix("vendor-function", "a kernel uses one vendor's function",
                "`{word}` belongs to one vendor's extension. Use only the functions of OpenCL C."),
      build_fix("cpp-in-kernel", "a kernel is written in C++",
                word_fix("`{word}` is C++, and a kernel is written in C.", "Write `{instead}`.",
                         "Use plain functions, arrays and structs.")),
      build_fix("cpp-reference", "a kernel uses a C++ reference",
                "`{type}&` is C++, and a kernel is written in C. Use the value, or a pointer: "
                "declare `{type}* p`, give it `&x`, and use `*p`."),
      build_fix("auto-or-register", "a kernel uses auto or register",
                "OpenCL C has neither `auto` nor `register`. Write only the variable's type, such "
                "as `int` or `float`."),
      build_fix("typeof-in-kernel", "a kernel uses typeof",
                "`typeof` is an extension of GCC and clang. Write the type itself."),
      build_fix("struct-without-tag", "a struct's name is used without `struct`",
                "A kernel is written in C. Write `struct` before the name each time, or define the "
                "type with `typedef struct {{ … }} Name;`."),
      build_fix("default-argument", "a parameter has a default value",
                "That is C++, and a kernel is written in C. Pass the value in each call."),
      build_fix("macro-with-sign", "a macro contains a sign by mistake",
                "The `#define {macro}` on line {at} has a `{sign}`, which is copied to here with "
                "its value. Delete that `{sign}`, as in `#define SIZE 16`."),
      {"uses-double", Kind::portability, "the kernel uses double",
       "the kernel uses double, which many GPUs do not have\nUse float.\n"
       "?`{word}` is a double. For a float, write `{instead}`."},
      build_fix("half-arithmetic", "a kernel computes with half",
                "Many devices cannot compute with `half`. Use `float`. For a buffer that stores "
                "halves, read with vload_half and write with vstore_half."),
  };
}

Rules rules_for_memory() {
  return {
      build_fix("two-memory-regions", "a declaration names two memory regions",
                "`{words}` names two memory regions, and data lies in only one.\n"
                "?{constant}Write `constant` alone for constant memory, or `global const` for a "
                "buffer in global memory that is only read."),
      build_fix(
          "pointer-changes-region", "a pointer is given another memory region",
          "This data lies in {from} memory, but the pointer is for {to} memory. A pointer must "
          "name the region of its data.\n"
          "?{unnamed}A pointer whose type names no region is for private memory.\n"
          "?{declaration}Declare it as `{pointer}`.\n"
          "?{cast}Write the cast as `({pointer})`.\n"
          "?{parameter}Declare the function's parameter as `{pointer}`. "
          "For data in two regions, you need two functions.\n"
          "?{copy}A pointer copies no data. To fill local memory, copy the elements one by one."),
      build_fix("kernel-pointer-without-region", "a kernel's pointer names no memory region",
                "Each pointer that a kernel takes must say where its data lies. Write `global`, "
                "`constant` or `local` before its type, as the task does: `global float* out`."),
      build_fix("kernel-parameter-holds-pointer", "a kernel's parameter holds a pointer",
                "The host cannot pass a pointer inside other data. Give the kernel one pointer for "
                "each buffer, and reach a row with `data[row * width + column]`."),
      build_fix("kernel-parameter-type", "a kernel's parameter has a type that cannot be passed",
                "A kernel cannot take a `size_t`, a `bool` or an `event_t`, not even in a struct, "
                "because their sizes differ between devices. Use the type that the task gives, "
                "such as `int`."),
      build_fix("region-without-pointer", "a memory region is named for a plain variable",
                "Here a region can only say where a pointer's data lies, as in `global float* p`. "
                "Add the `*` if you mean a pointer. For a plain value, delete the region."),
      build_fix(
          "program-scope-variable", "a variable is declared outside the functions",
          "Outside a function, only `constant` data is allowed, and `const` is not enough: "
          "`constant float weights[] = {{1, 2, 1}};`. Declare a variable that changes, and any "
          "`local` array, inside the kernel."),
      build_fix("static-variable", "a function has a static variable",
                "Delete `static`. A work-item keeps nothing between calls: pass such a value as an "
                "argument. A fixed table can be `constant`, outside the functions."),
      build_fix("constant-without-value", "a constant variable has no fixed value",
                "A `constant` variable needs a value that is known when the kernel is built. For a "
                "value that the kernel computes, write `const`, inside the function."),
      build_fix("constant-in-wrong-place", "a constant variable is declared in the wrong place",
                "Declare a `constant` variable outside all functions, or write `const`."),
      build_fix(
          "local-in-helper", "a helper function declares local memory",
          "Only a function that starts with `kernel` can declare local memory. If this one is "
          "the kernel, add that word. If it is a helper, declare the array in the kernel, and "
          "pass it as a pointer, such as `local float* tile`."),
      build_fix("local-in-inner-block", "local memory is declared inside a block",
                "Local memory belongs to the whole group, so it cannot be declared inside an if or "
                "a loop. Move this declaration to the start of the kernel."),
      build_fix(
          "local-with-initialiser", "a local variable is given a value in its declaration",
          "Declare local memory without a value. Then let the work-items set it, each element "
          "by one of them, and put a barrier before its first use. If each work-item needs a "
          "variable of its own, delete `local`."),
      build_fix("variable-length-array", "an array's size is not fixed",
                "An array's size must be known when the kernel is built. Use a number or a "
                "#define, for the largest size that the task allows. If the kernel has a `local` "
                "pointer as a parameter, use that: the host chooses its size."),
      build_fix("writes-to-const", "a kernel writes to something that is const",
                "This line writes to something that is `const` or `constant`. If it is an input, "
                "leave it as it is, and write to a variable or to the output. If it is a variable "
                "of your own that must change, delete its `const`."),
      build_fix(
          "assigns-array", "a whole array is assigned",
          "C cannot assign a whole array. Give an index, and use a loop to set each element."),
      build_fix("index-not-integer", "an index is not an integer",
                "An index must be an integer. Keep it in an `int`, or convert it with `(int)`."),
      build_fix("index-on-non-array", "something that is not an array is given an index",
                "The value before this `[` is not an array or a pointer. A buffer has only one "
                "dimension: write `data[row * width + column]`, not `data[row][column]`. An image "
                "is read with read_imagef."),
      build_fix("pointer-for-value", "a pointer is used as a number",
                "This uses a pointer or an array where a number is needed. Is an index missing, as "
                "in `data[i]`?"),
      build_fix(
          "value-for-pointer", "a number is used as a pointer",
          "This uses a number where a pointer is needed. To write an element, give its index: "
          "`data[i] = …`. To get its address, write `&data[i]`."),
      build_fix("generic-address-space", "a kernel uses the generic address space",
                "`generic` came with OpenCL C 2.0, and this kernel is built as 1.2. Name the "
                "data's region: `global`, `local`, `constant` or `private`."),
      build_fix("read-write-image", "an image is both read and written",
                "In OpenCL C 1.2 an image is either `read_only` or `write_only`. Read one image, "
                "and write another."),
      build_fix("image-variable", "an image is kept in a variable",
                "An image can only be a parameter. Use the parameter itself."),
      build_fix("bit-field", "a struct has a bit-field",
                "Give each member a whole type, such as `uchar`, or pack the bits yourself with "
                "`<<`, `>>` and `&`."),
      never_run({"private-memory-limit", Kind::portability, "a private array is too large",
                 "the private variable `{name}` takes {bytes} bytes in every work-item\n"
                 "?With the other variables of its function, that makes {total} bytes.\n"
                 "Each work-item has a copy of its own, and a device that lacks the memory refuses "
                 "the launch or crashes. The checks allow {limit} bytes. Make it only as large as "
                 "the task needs, or use each value as you read it, without storing it."}),
  };
}

Rules rules_for_functions() {
  const std::string given = "?`{function}` is given ({types}).\n";
  return {
      build_fix("abs-of-float", "abs is given a float",
                "`abs` takes only integers. For a float, write `fabs`."),
      build_fix("double-argument", "a function is given a double",
                given + "A number such as `0.0` is a double. Write `0.0f`, which is a float."),
      build_fix("integer-argument", "a function for floats is given integers",
                given + "`{function}` takes floats. Convert an integer with `(float)`.\n"
                        "?For an integer result, use `{for_integers}`."),
      build_fix("mixed-arguments", "a function's arguments have different types",
                given + "Its arguments must have the same type. Convert with a cast, such as "
                        "`(int)` or `(float)`, and write a float as `0.0f`.\n"
                        "?{size_t}get_global_id and the other work-item functions return a size_t, "
                        "which is a ulong here."),
      build_fix("no-matching-function", "a function's arguments fit none of its forms",
                given + "Check the number of its arguments, their order and their types. Most "
                        "built-in functions need arguments of the same type."),
      build_fix("atomic-on-float", "an atomic function is given a float",
                "`{function}` works only on an `int` or a `uint`. To update a float, use a loop "
                "with atomic_cmpxchg on its bits, as chapter 10 shows."),
      build_fix("atomic-argument", "an atomic function is given the wrong arguments",
                given +
                    "Its first argument is the address of an `int` or a `uint` in global or "
                    "local memory, as in `atomic_add(&counts[k], 1)`. atomic_inc and atomic_dec "
                    "take only that address."),
      build_fix("vload-arguments", "vload or vstore is given the wrong arguments",
                given + "The forms are `vload4(offset, pointer)` and `vstore4(vector, offset, "
                        "pointer)`. The pointer points to single elements, such as floats, of the "
                        "vector's type, and for a store it is not const."),
      build_fix("image-arguments", "an image function is given the wrong arguments",
                given +
                    "The forms are `read_imagef(image, sampler, (int2)(x, y))` for a `read_only` "
                    "image, and `write_imagef(image, (int2)(x, y), colour)` for a `write_only` "
                    "one. The colour is a vector of four."),
      build_fix("barrier-without-flags", "a barrier has no flags",
                "A barrier names the memory that it covers. For local memory, write "
                "`barrier(CLK_LOCAL_MEM_FENCE)`."),
      build_fix("dimension-missing", "a work-item function is given no dimension",
                "`{function}` takes the dimension: 0 for x, and 1 for y. Write `{function}(0)`."),
      build_fix(
          "argument-count", "a call has too many or too few arguments",
          "Compare this call with the function's parameters: it needs one argument for each."),
      build_fix(
          "function-not-called", "a function is named, but not called",
          "A call needs round brackets, as in `get_global_id(0)`. OpenCL C has no pointers to "
          "functions."),
      build_fix("function-pointer", "a kernel uses a pointer to a function",
                "Call each function by its name, and choose between them with an if or a switch."),
      build_fix("variable-hides-function", "a variable is called as a function",
                "The name before this `(` is a variable. If it has the name of a function, such as "
                "`max` or `step`, rename it. For an index, write `[…]`, and for a product, `*`."),
      build_fix("function-has-built-in-name", "a function has the name of a built-in one",
                "OpenCL C already has a function with this name. Use that one, or rename yours."),
      build_fix("function-defined-twice", "two functions have the same name",
                "In C, two functions cannot have the same name, and a declaration must match its "
                "definition. Rename one, or make their types the same."),
      build_fix("function-in-function", "a function is defined inside another",
                "Define each function outside the others. If that is what you intended, a `}}` is "
                "missing before this line."),
      build_fix("function-named-main", "a kernel file has a main",
                "A kernel file has no `main`: the host launches the kernel. Delete or rename it."),
      build_fix("variadic-function", "a function takes any number of arguments",
                "Only printf can take `...`. Give the function a fixed list of parameters."),
      build_fix("kernel-returns-value", "a kernel or a void function returns a value",
                "A kernel is `kernel void`, and writes its results into a buffer. In a `void` "
                "function, write `return;` without a value."),
      build_fix("missing-type", "a declaration has no type",
                "A type is missing here. Each variable, parameter and function needs one, as in "
                "`const int n` and `kernel void`."),
  };
}

Rules rules_for_expressions() {
  return {
      build_fix("vector-conversion", "a vector is used as a vector of another type",
                "A vector never changes its type by itself, or by a cast. Use a function such as "
                "`convert_float4(v)` or `convert_int4(v)`. For another length, pick lanes, as in "
                "`v.xy`, or build a vector, as in `(float4)(a, b)`."),
      build_fix("vector-for-scalar", "a vector is used as a single number",
                "A vector holds several numbers, and here one is needed. Pick a lane, as in `v.x`, "
                "or store all of them with a function such as `vstore4(v, offset, pointer)`."),
      build_fix("double-with-vector", "a vector is combined with a double",
                "A number such as `0.5` is a double. Write `0.5f`, which is a float."),
      build_fix("vector-condition", "a vector is used as a condition",
                "Comparing vectors gives one result for each lane. Put `any(…)` or `all(…)` around "
                "the comparison, or choose lane by lane with `select`."),
      build_fix("vector-literal-length", "a vector is given the wrong number of values",
                "Give one value for each lane, as in `(float4)(a, b, c, d)`, or a single value for "
                "all, as in `(float4)(0.0f)`."),
      build_fix("vector-lane-name", "a vector has no such lane",
                "The lanes are `.x`, `.y`, `.z` and `.w`, or `.s0`, `.s1` and so on, up to the "
                "vector's length."),
      build_fix("vector-lane-address", "the address of a vector's lane is taken",
                "A lane has no address. Copy it into a variable, or copy the vector into an array "
                "with a function such as vstore4."),
      build_fix("increments-float-vector", "++ or -- is used on a vector of floats",
                "`++` and `--` are only for integers. Write `+= 1.0f` or `-= 1.0f`."),
      build_fix("caret-for-power", "^ is used on a float",
                "`^` is not a power in C: it is the exclusive or (XOR) of two integers. Write `x * "
                "x`, or `pown(x, n)`."),
      build_fix("integer-operator", "an operator for integers is used on a float",
                "`%`, `&`, `|`, `<<` and `>>` take only integers. Keep an index in an `int`. For "
                "the remainder of floats, write `fmod(x, y)`."),
      build_fix("stars-for-power", "** is used for a power",
                "C has no `**`. Write `x * x`, or `pown(x, n)` for a float."),
      build_fix("float-without-point", "a float has no decimal point",
                "A number with `f` needs a decimal point: write `1.0f`, not `1f`."),
      build_fix("member-of-non-struct", "something that is not a struct is given a dot",
                "Only a struct or a vector has members after a `.`. A pointer or an array does not "
                "know its length: use the parameter that gives it, such as `n`."),
      build_fix("assigns-to-value", "a value is assigned to",
                "The left side of `=` must be a variable or an element. To compare, write `==`."),
  };
}

Rules rules_for_syntax() {
  return {
      build_fix("declared-twice", "a name is declared twice",
                "This name is already declared here. To change a variable, leave out its type. For "
                "a new one, choose another name."),
      build_fix("name-starts-with-digit", "a name starts with a digit",
                "A name cannot start with a digit, as `{word}` does. Rename it."),
      build_fix("array-without-braces", "an array's values are not in braces",
                "Put an array's values in braces, as in `int values[3] = {{1, 2, 3}};`."),
      build_fix("condition-without-brackets", "a condition is not in brackets",
                "Put round brackets around the condition, as in `if (i < n)`."),
      build_fix(
          "for-without-semicolons", "a for loop lacks its semicolons",
          "A `for` has three parts, with two semicolons between them: `for (int k = 0; k < n; "
          "++k)`."),
      build_fix("else-without-if", "an else has no if",
                "This `else` does not directly follow an `if` and its one statement. Put braces "
                "around the statements of the `if`, and no `;` after its condition."),
      build_fix("leaves-no-loop", "break or continue is used outside a loop",
                "This line is not inside a loop. To end the work-item or the function, write "
                "`return;`. A work-item must not return before a barrier."),
      build_fix("bracket-not-closed", "a bracket is not closed",
                "A `(` or a `[` is not closed, or a comma or an operator is missing inside it."),
      build_fix("bracket-not-opened", "a bracket is closed twice",
                "This line closes a bracket that it has not opened. Count the brackets."),
      build_fix("string-not-closed", "a string is not closed",
                "A string must end with a `\"` on the line where it starts."),
      build_fix("comment-not-closed", "a comment is not closed", "End this comment with `*/`."),
      build_fix("directive-not-closed", "an #if is not closed",
                "Each #if, #ifdef and #ifndef needs an #endif."),
      build_fix("curly-quotes", "the code has a word processor's quotes or dashes",
                "This line has a quote or a dash that only looks like the plain one. It often "
                "appears in code that was copied from a document. Type it again."),
      build_fix("markdown-in-kernel", "the file has the marks of a code block",
                "The three backticks are not code: they mark a code block on a web page. Delete "
                "this line."),
      build_fix_or_title(
          "label-without-statement", "no statement follows a label",
          "A statement must follow a label or a `case`, and a declaration is not one. Put "
          "braces around the case's lines, or a `;` after the colon."),
      build_fix("semicolon-missing", "a semicolon is missing",
                "The statement seems to end here without its `;`. If it does not end here, an "
                "operator or a comma is missing."),
      build_fix("brace-not-closed", "a brace is not closed",
                "A `{{` has no `}}` of its own. It may be missing anywhere before this line."),
      build_fix("brace-not-opened", "a brace is closed twice",
                "There is one `}}` too many, or a `{{` is missing before this line."),
  };
}

Rules rules_for_extensions() {
  const std::string rejected = ", which OpenCL C does not allow\n";
  return {
      never_run(
          {"not-opencl-c", Kind::portability, "a kernel uses something that is not OpenCL C",
           "?the kernel has a recursive call of {recursive}" + rejected +
               "?the kernel has a call of {word}" + rejected +
               "?Many GPUs have no stack for recursion, and their compilers reject it. Write "
               "`{recursive}` with a loop.\n"
               "?The calls go {chain}.\n"
               "?`{word}` belongs to clang and GCC, and a GPU's compiler may reject it. In "
               "OpenCL C, write `{instead}`.\n"
               "?OpenCL C's atomic functions return the value from before the "
               "update.{returns_old}\n"
               "?`{word}` belongs to clang and GCC, and a GPU's compiler may reject it. Where "
               "OpenCL C has no such function, write those steps yourself, or leave the call "
               "out if it is only a hint.{no_other}"}),
      never_run(not_allowed("inline-assembly", "a kernel has inline assembly",
                            "has inline assembly", "Write those steps in OpenCL C.")),
      never_run(not_allowed("label-as-value", "a kernel uses a label as a value",
                            "uses a label as a value", "Use a switch or an if.")),
      never_run(not_allowed("omitted-operand", "a ?: lacks its middle operand",
                            "has a `?:` without its middle operand",
                            "Write `a ? a : b` for `a ?: b`.")),
      never_run(not_allowed("reserved-type", "a kernel uses a type that OpenCL C lacks",
                            "uses `{word}`", "Write `{instead}`.")),
      never_run(not_allowed("compiler-keyword", "a kernel uses a keyword that OpenCL C lacks",
                            "uses `{word}`",
                            "It comes from a newer C, or from clang and GCC.\n"
                            "?Write `{instead}`.\n?{no_other}Write this part without it.")),
      never_run(not_allowed("wide-atomic", "an atomic function works on 64 bits",
                            "uses `{word}` on a 64-bit integer without an extension",
                            "Use an `int` or a `uint`.")),
      not_allowed("vector-subscript", "a vector is given an index",
                  "uses `[…]` on a vector of type {type}",
                  "Name the lane, as in `v.x` or `v.s0`, or compute with whole vectors. If the "
                  "index varies, copy the vector into an array: `{element} lanes[{lanes}]; "
                  "vstore{lanes}(v, 0, lanes);`."),
      {"low-precision-function", Kind::portability, "a function may give only three digits",
       "`{word}` may give only three correct digits, and the task needs more\n"
       "This CPU happens to compute it exactly, but a GPU need not. Use `{instead}`."},
      not_allowed("statement-expression", "a kernel has a statement inside an expression",
                  "has a statement expression, `({{ … }})`", "Write a helper function instead."),
      not_allowed("uses-typeof", "a kernel takes a type from an expression", "uses `{word}`",
                  "Write the type itself."),
      not_allowed("range-with-dots", "a kernel has a range with ...", "has a range, `low ... high`",
                  "List each value, or use an if or a loop."),
      not_allowed("void-pointer-arithmetic", "a kernel computes with a void pointer",
                  "does arithmetic on a `void` pointer",
                  "Cast it to a pointer to `char` in the same region first."),
      not_allowed("binary-literal", "a kernel has a binary number", "has the binary number {word}",
                  "Write it in decimal, or in hexadecimal with `0x`."),
      not_allowed("increments-float", "++ or -- is used on a float", "uses `{word}` on a float",
                  "Write `+= 1.0f` or `-= 1.0f`, or count in an `int`."),
      not_allowed("array-without-length", "an array has no elements or no size",
                  "has the array `{word}` without a size above 0", "Give it a fixed size."),
      not_allowed("unnamed-member", "a struct has a member without a name",
                  "has a struct or a union as a member without a name", "Give that member a name."),
      not_allowed("cast-to-union", "a value is cast to a union", "casts a value to a union",
                  "Assign to one of its members, or read a value's bits with as_int or as_float."),
      not_allowed("qualified-image", "an image is const or volatile",
                  "declares the image `{word}` as const or volatile",
                  "Use only `read_only` or `write_only`."),
      not_allowed("sampler-in-helper", "a helper function declares a sampler",
                  "declares the sampler `{word}` in a helper function",
                  "Declare it outside all functions, or pass it as an argument."),
      {"newer-syntax", Kind::portability, "a kernel uses syntax from a newer OpenCL C",
       "?the kernel uses `{word}`, which came with OpenCL C {version}\n"
       "?the kernel has the macro `{macro}` with `...`, which came with OpenCL C {version}\n"
       "?It is built for an older version, and a GPU's compiler may reject this. Write "
       "`{instead}`.\n"
       "?It is built for an older version, and a GPU's compiler may reject this. Give `{macro}` a "
       "fixed list of parameters."},
  };
}

Rules rules_for_notes() {
  return {
      language_note("double-literal", "a number is a double (only a note)",
                    "{word} is a double\n"
                    "Some drivers without double reject that, and others compute more slowly. "
                    "Write {word}f."),
      language_note("plain-inline", "a helper function is inline, but not static (only a note)",
                    "`{word}` is `inline` without `static`\n"
                    "Some drivers reject that, because they find no definition to call. Write "
                    "`static inline`, or delete `inline`."),
      language_note("native-function", "a function has no stated accuracy (only a note)",
                    "each device decides how accurate `{word}` is\n"
                    "The checks see only this device's results. `{instead}` is accurate on all."),
      language_note("shadows-built-in",
                    "a helper function has the name of a built-in one (only a note)",
                    "OpenCL C has a function `{word}` of its own\n"
                    "Some drivers reject a second one. Rename yours."),
      language_note("reserved-name", "a name is reserved (only a note)",
                    "OpenCL C reserves the word `{word}`\n"
                    "Some drivers reject it as a name. Rename it."),
      language_note("variable-as-length", "a const variable gives an array's size (only a note)",
                    "the size of `{word}` comes from a variable\n"
                    "In C, even a const variable is not a compile-time constant, so some drivers "
                    "may reject this. Use a #define or an enum."),
      language_note("empty-braces", "an initialiser is empty (only a note)",
                    "this `{{}}` is empty\n"
                    "Some drivers may reject that. Write `{{0}}`."),
      language_note("null-macro", "a kernel uses NULL (only a note)",
                    "`NULL` came with OpenCL C 2.0\n"
                    "Some older drivers reject it. Write 0."),
      language_note("calls-kernel-with-local",
                    "a kernel calls one that declares local memory (only a note)",
                    "this calls the kernel `{word}`, which declares local memory\n"
                    "Some drivers reject that. Move the shared steps into a helper function that "
                    "takes a `local` pointer."),
      language_note("sampler-in-inner-block", "a sampler is declared inside a block (only a note)",
                    "the sampler `{word}` is declared inside an if or a loop\n"
                    "Some drivers reject that. Move it to the start of the kernel."),
      language_note("jump-into-loop", "a goto leads into a loop (only a note)",
                    "this goto leads into a loop\n"
                    "Some drivers reject that. Enter each loop at its start."),
  };
}

}  // namespace

Rules language_rules() {
  Rules rules;
  for (const Rules& part :
       {rules_for_names(), rules_for_memory(), rules_for_functions(), rules_for_expressions(),
        rules_for_syntax(), rules_for_extensions(), rules_for_notes()})
    rules.insert(rules.end(), part.begin(), part.end());
  return rules;
}

}  // namespace workbook
