// The review of a kernel's source. It runs clang alone; WORKBOOK_CLANG chooses another version.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "engine/installation.hpp"
#include "random_text.hpp"
#include "text/text.hpp"
#include "trace/kernel/language/review.hpp"
#include "trace/kernel/program.hpp"
#include "verdict/kernel_errors.hpp"
#include "verdict/kernel_words.hpp"

namespace workbook::trace {
namespace {

// What stands before an @ in `code` is line 1. The rest is line 3, in the body of a kernel.
struct LanguageCase {
  std::string code;
  std::string rule;
  std::string says{};
  int line = 0;  // If it is not that of the last part that has any code.
};

std::string program_with(const std::string& code) {
  const std::size_t at = code.find('@');
  return fmt::format("{}\nkernel void k(global float* a, int n) {{\n{}\n}}\n",
                     at == std::string::npos ? "" : code.substr(0, at), code.substr(at + 1));
}

std::string clang_program() {
  static const Installation installation = find_installation();
  return to_text(installation.clang);
}

LanguageReview review_of(const std::string& code, const char* options = "") {
  return review_language({program_with(code), "k.cl", options, "#undef cl_khr_fp64\n"},
                         clang_program());
}

void expect_finding(const LanguageCase& known, const std::optional<Finding>& found) {
  ASSERT_TRUE(found) << known.code;
  EXPECT_EQ(found->rule, known.rule) << known.code << "\n" << found->message;
  EXPECT_TRUE(contains(found->message, known.says)) << known.code << "\n" << found->message;
  const int usual_line = known.code.ends_with('@') ? 1 : 3;
  EXPECT_EQ(found->line, known.line > 0 ? known.line : usual_line) << known.code;
}

void expect_mistakes(const std::vector<LanguageCase>& cases) {
  for (const LanguageCase& known : cases) expect_finding(known, review_of(known.code).mistake);
}

void expect_nothing(const std::string& code, const char* options = "") {
  const LanguageReview review = review_of(code, options);
  EXPECT_EQ(review.mistake.value_or(Finding{}).message, "") << code;
  for (const Finding& note : review.notes) ADD_FAILURE() << code << "\n" << note.message;
}

TEST(Language, RejectsWhatOnlyClangAccepts) {
  expect_mistakes({
      {"float4 v = 0; a[0] = v[n];", "vector-subscript", "float lanes[4]"},
      {"typedef int2 Pair;@Pair p[2] = {0}; n = p[1][0];", "vector-subscript", "int2"},
      {"a[0] = half_divide(a[0], 3.0f);", "low-precision-function", "Use `/`"},
      {"a[0] = fast_distance(a[0], a[1]);", "low-precision-function", "Use `distance`"},
      {"n = ({ int x = n; x; });", "statement-expression"},
      {"__typeof__(n) x = n;", "uses-typeof"},
      {"n = n ?: 1;", "omitted-operand"},
      {"switch (n) { case 1 ... 3: break; }", "range-with-dots"},
      {"void* p = &&end; goto *p; end:;", "label-as-value"},
      {"global void* p = a; p += 4;", "void-pointer-arithmetic"},
      {"__asm__(\"nop\");", "inline-assembly"},
      {"asm volatile(\"nop\");", "inline-assembly"},
      {"n &= 0b11;", "binary-literal"},
      {"unsigned long long x = 1;", "reserved-type", "Write `long`"},
      {"n = 1ULL << n;", "reserved-type", "`1UL`"},
      {"n = _Generic(n, int: 1);", "compiler-keyword", "_Generic"},
      {"__attribute__((overloadable)) void f(int x) {}@", "compiler-keyword", "overloadable"},
      {"struct S { union { int i; float f; }; };@", "unnamed-member"},
      {"union U { int i; float f; } u = (union U)n;", "cast-to-union"},
      {"float4 v = 0; a[0] = v.rg.x;", "newer-syntax", "`.xy`"},
      {"__attribute__((opencl_unroll_hint)) while (n) --n;", "newer-syntax", "#pragma unroll"},
      {"atom_add((global long*)a, 1);", "wide-atomic"},
  });
}

TEST(Language, RejectsWhatTheSpecificationRestricts) {
  expect_mistakes({
      {"#define LOG(...) printf(__VA_ARGS__)@", "newer-syntax", "`LOG`"},
      {"#include <stdint.h>@", "kernel-includes-header"},
      {"struct S { int count; int rest[]; };@", "array-without-length", "`rest`"},
      {"float count = 0; count++;", "increments-float"},
      {"void f(const read_only image2d_t picture) {}@", "qualified-image"},
      {"void f() { const sampler_t s = CLK_FILTER_NEAREST; }@", "sampler-in-helper"},
      {"switch (n) { case 0: int x = 1; }", "label-without-statement"},
      {"switch (n) { default: }", "label-without-statement"},
      {"float twice(float x);@a[0] = twice(1);", "function-without-body", "`twice`"},
  });
}

TEST(Language, NamesACompilersFunctionAndItsPortableForm) {
  expect_mistakes({
      {"n = __builtin_clz(n);", "not-opencl-c", "write `clz`"},
      {"#define ROOT __builtin_sqrtf@a[0] = ROOT(2);", "not-opencl-c", "write `sqrt`"},
      {"a[0] = __builtin_inff();", "not-opencl-c", "write `INFINITY`"},
      {"n = __builtin_elementwise_popcount(n);", "not-opencl-c", "write `popcount`"},
      {"__sync_fetch_and_add((global int*)a, 1);", "not-opencl-c", "write `atomic_add`"},
      {"__atomic_sub_fetch((global int*)a, 1, 0);", "not-opencl-c", "before the update"},
      {"__builtin_trap();", "not-opencl-c", "no such function"},
  });
}

TEST(Language, NamesRecursionAndHugePrivateArrays) {
  expect_mistakes({
      {"int f(int x) { return x ? f(x - 1) : 0; }@", "not-opencl-c", "recursive call of f"},
      {"int g(int); int f(int x) { return g(x); } int g(int x) { return f(x); }@", "not-opencl-c",
       "f → g → f"},
      {"if (n) k(a, n - 1);", "not-opencl-c", "recursive call of k"},
      {"float window[200000]; window[n] = 0;", "private-memory-limit",
       "`window` takes 800000 bytes"},
      {"void f() { int4 grid[40][40]; grid[0][0] = 1; }@", "private-memory-limit", "25600 bytes"},
      {"float x[3000], y[3001]; x[n] = y[n];", "private-memory-limit", "makes 24004 bytes"},
      {"typedef struct { float v[5000]; } Big; struct Small { int i; };@Big one; one.v[n] = 0;",
       "private-memory-limit", "`one` takes 20000"},
  });
}

TEST(Language, ShowsFirstWhatKeepsAKernelFromRunning) {
  const Finding tolerable = review_of("float2 v = 0; a[0] = v[0];").mistake.value();
  EXPECT_EQ(severity_of(tolerable), Severity::untidy);
  const Finding both = review_of("float f(float2 v) { return v[0]; }@n = n ?: 1;").mistake.value();
  EXPECT_EQ(both.rule, "omitted-operand");
  EXPECT_EQ(severity_of(both), Severity::wrong_output);
}

TEST(Language, NotesWhatSomeDriversReject) {
  for (const LanguageCase& known : std::vector<LanguageCase>{
           {"a[0] *= 0.5;", "double-literal", "k.cl:3: 0.5 is a double"},
           {"#define TINY 1e-3@a[0] = TINY;", "double-literal", "1e-3f"},
           {"inline int f(int x) { return x; }@n = f(n);", "plain-inline", "`f`", 1},
           {"float mix(float x) { return x; }@", "shadows-built-in"},
           {"a[0] = native_rsqrt(a[0]);", "native-function", "`rsqrt` is accurate"},
           {"float4 quad = 0;", "reserved-name"},
           {"const int side = 3; float w[side * side];", "variable-as-length"},
           {"float sums[4] = {};", "empty-braces"},
           {"global float* p = NULL;", "null-macro"},
           {"kernel void g() { local int t[2]; }@g();", "calls-kernel-with-local"},
           {"if (n) { const sampler_t s = CLK_FILTER_NEAREST; }", "sampler-in-inner-block"},
           {"goto in; while (n) { in: --n; }", "jump-into-loop"}}) {
    const LanguageReview review = review_of(known.code);
    EXPECT_FALSE(review.mistake) << known.code;
    ASSERT_EQ(review.notes.size(), 1U) << known.code;
    expect_finding(known, review.notes.front());
  }
}

TEST(Language, LeavesPortableCodeAlone) {
  expect_nothing(R"(#define SIDE (4)
    #define TWICE(x) (2 * (x))  // Not TWICE(...), and not 0.5 or __builtin_clz(x).
    #pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
    enum { kRows = 3 };
    typedef struct { float r, g; int values[kRows]; } __attribute__((packed)) Pixel;
    constant sampler_t nearest = CLK_FILTER_NEAREST;
    constant float weights[] = {.5f, 1e-3f, 0x1p-2f, 2.F};
    static inline float first(const float row[], read_only image2d_t picture);
    static inline float first(const float row[], read_only image2d_t picture) {
      return row[0] + read_imagef(picture, nearest, (int2)(0)).x;
    }
    int leaf(int x) { return x; }
    int branch(int x) { return leaf(x) + leaf(-x); }
    @local float tile[8192];
    float4 rows[SIDE] = {0}, v = (float4)(INFINITY, NAN, -HUGE_VALF, M_PI_F);
    float largest[4000] = {0}, unused[9000], copy[sizeof n];
    a[0] = largest[n];
    union { float f; uint bits; } both = {.bits = 0xE0u + 0x1e + 10UL};
    Pixel p = {0};
    int asm = branch(leaf(n)), cleanup = as_int(v.s0), address_space = 0;
    #pragma unroll
    for (int i = 0; i < SIDE; i++) { if (n) goto next; rows[i].x = p.r + weights[i]; next:; }
    switch (n) { case 1: { int x = 0; } default: break; }
    atom_inc((global int*)a);
    printf("long long ... 0.5 %d", asm ? 1 : 0);)");
}

TEST(Language, AllowsAnExtensionWhereTheProgramHasAskedForIt) {
  expect_nothing("\n#ifdef __clang__\nn = __builtin_clz(n);\n#else\nn = clz(n);\n#endif");
  expect_nothing("\n#if __has_builtin(__builtin_prefetch)\n__builtin_prefetch(a);\n#endif");
  expect_nothing("\n#ifdef cl_khr_fp16\nhalf h = 1;\n#endif");
  expect_nothing("#ifndef __OPENCL_VERSION__\n#include <math.h>\n#endif@");
  expect_nothing("#ifndef M_PI\n#define M_PI 3.14f\n#endif@a[0] = M_PI;");
}

TEST(Language, AllowsWhatANewerVersionHas) {
  const std::string code = "#define ALL(...) __VA_ARGS__@float4 v = 0; a[ctz(n)] = ALL(v.r);";
  expect_nothing(code, "-cl-std=CL3.0");
  expect_nothing("enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ k(a, n - 1); });",
                 "-cl-std=CL2.0");
  EXPECT_EQ(review_of("float4 v = 0; a[0] = v[0];", "-cl-std=CL3.0").mistake.value().rule,
            "vector-subscript");
}

TEST(Language, TheTracerRejectsACompilersFunctionInAnyProgram) {
  try {
    rewrite_program(program_with("n = __builtin_clz(n);"), "", {clang_program()});
    ADD_FAILURE() << "it was rewritten";
  } catch (const Untraceable& obstacle) {
    EXPECT_EQ(obstacle.mistake.value().field("instead"), "clz");
  }
}

TEST(SlowLanguage, GivesAFixForANameFromElsewhere) {
  expect_mistakes({
      {"a[0] = sqrtf(a[1]);", "c-math-name", "`sqrt`"},
      {"a[0] = fmaxf(a[0], 0);", "c-math-name", "`fmax`"},
      {"float* p = malloc(4);", "allocates-memory"},
      {"memset(a, 0, 4);", "c-library-function"},
      {"#include <math.h>@", "kernel-includes-header"},
      {"uint32_t x = 0;", "other-name", "`uint`"},
      {"void f(cl_float x) {}@", "host-name", "`float`"},
      {"a[0] = M_PI;", "uses-double", "`M_PI_F`"},
      {"int i = threadIdx.x;", "cuda-word", "get_local_id(0)"},
      {"n = convert_double(n);", "uses-double"},
      {"__syncthreads();", "cuda-word", "barrier("},
      {"__shared__ float t[4];", "cuda-word", "`local`"},
      {"atomicAdd(a, 1);", "cuda-word", "`atomic_add`"},
      {"n = __shfl_down_sync(0, n, 1);", "cuda-word", "no warps"},
      {"float4 v = make_float4(1, 2, 3, 4);", "cuda-word", "(float4)("},
      {"__global__ void g(float* p) {}@", "cuda-word", "`kernel`"},
      {"__device__ float g(float p) { return p; }@", "cuda-qualifier"},
      {"k<<<1, 1>>>(a, n);", "launch-in-kernel"},
      {"work_group_barrier(CLK_LOCAL_MEM_FENCE);", "newer-name", "`barrier`"},
      {"n = work_group_reduce_add(n);", "group-function"},
      {"n = get_sub_group_id();", "group-function"},
      {"n = amd_bfe(n, 1, 2);", "vendor-function"},
      {"generic float* p = a;", "generic-address-space"},
      {"typeof(n) x = 1;", "typeof-in-kernel"},
      {"n = get_global_ID(0);", "misspelt-built-in", "`get_global_id`"},
      {"barrier(LOCAL_MEM_FENCE);", "misspelt-built-in", "`CLK_LOCAL_MEM_FENCE`"},
      {"a[0] = STEP;", "undeclared-name"},
      {"if (n) { int time = 0; }\nn = time;", "name-out-of-scope", "", 4},
      {"a[0] = f(1); }\nfloat f(float x) { return x;", "function-defined-later"},
      {"int local = 0;", "reserved-word"},
  });
}

TEST(SlowLanguage, GivesAFixForCpp) {
  expect_mistakes({
      {"n = static_cast<int>(a[0]);", "cpp-in-kernel", "(type)value"},
      {"a[0] = std::max(a[0], a[1]);", "cpp-in-kernel", "Write `max`"},
      {"a[0] = float(n);", "cpp-in-kernel", "(float)("},
      {"float4 v = float4(1, 2, 3, 4);", "cpp-in-kernel", "(float4)("},
      {"float t[2] = {1, 2}; for (float x : t) a[0] += x;", "cpp-in-kernel", "int i = 0"},
      {"if (n and n) {}", "cpp-in-kernel", "`&&`"},
      {"template <typename T> T f(T x) { return x; }@", "cpp-in-kernel"},
      {"constexpr int side = 3;", "cpp-in-kernel", "`const`"},
      {"void f(float& x) {}@", "cpp-reference"},
      {"const auto i = get_global_id(0);", "auto-or-register"},
      {"float* p = new float[4];", "allocates-memory"},
      {"struct S { int x; }; S s;", "struct-without-tag"},
      {"int f(int x) { return x; } float f(float x) { return x; }@", "function-defined-twice"},
      {"int f(int x, int y = 1) { return x; }@", "default-argument"},
  });
}

TEST(SlowLanguage, GivesAFixForMemoryAndDeclarations) {
  expect_mistakes({
      {"const float* p = a;", "pointer-changes-region", "`global float*`"},
      {"float4 v = *(float4*)a;", "pointer-changes-region", "`(global float4*)`"},
      {"local float t[4]; a = t;", "pointer-changes-region",
       "local memory, but the pointer is for global"},
      {"void f(global float* p) {}@float t[2]; f(t);", "pointer-changes-region", "lies in private"},
      {"float* f(local float* p) { return p; }@", "pointer-changes-region", "lies in local"},
      {"global constant float* p;", "two-memory-regions"},
      {"kernel void g(float* p) {}@", "kernel-pointer-without-region"},
      {"kernel void g(global float* global* p) {}@", "kernel-parameter-holds-pointer"},
      {"kernel void g(size_t p) {}@", "kernel-parameter-type"},
      {"kernel void g(bool p) {}@", "kernel-parameter-type"},
      {"kernel void g(global int p) {}@", "region-without-pointer"},
      {"kernel int g() { return 1; }@", "kernel-returns-value"},
      {"return 0;", "kernel-returns-value"},
      {"const x = 1;", "missing-type"},
      {"const float w[3] = {1, 2, 3};@", "program-scope-variable"},
      {"static int calls = 0;", "static-variable"},
      {"constant int c = n;", "constant-without-value"},
      {"void f() { constant int c = 1; }@", "constant-in-wrong-place"},
      {"void f() { local float t[4]; }@", "local-in-helper"},
      {"if (n) { local float t[4]; }", "local-in-inner-block"},
      {"local float t[4] = {0};", "local-with-initialiser"},
      {"local float t[get_local_size(0)];", "variable-length-array"},
      {"half h = 1;", "half-arithmetic"},
      {"#pragma OPENCL EXTENSION cl_khr_fp16 : enable@half4 h;", "half-arithmetic"},
      {"a[0] = *(global half*)a;", "half-arithmetic"},
      {"void f(global const float* p) { p[0] = 1; }@", "writes-to-const"},
      {"float t[4]; t = 0;", "assigns-array"},
      {"struct S { int x : 3; };@", "bit-field"},
      {"image2d_t picture;", "image-variable"},
      {"kernel void g(read_write image2d_t picture) {}@", "read-write-image"},
      {"void f(int n, ...) {}@", "variadic-function"},
      {"void f() {}@void (*p)() = f;", "function-pointer"},
      {"int min(int x, int y) { return x; }@", "function-has-built-in-name"},
      {"int main() { return 0; }@", "function-named-main"},
      {"float g(float y) { return y; }", "function-in-function"},
  });
}

TEST(SlowLanguage, GivesAFixForCallsAndExpressions) {
  expect_mistakes({
      {"a[0] = abs(a[1]);", "abs-of-float", "`fabs`"},
      {"a[0] = fmax(a[0], 0.0);", "double-argument", "(float, double)"},
      {"a[0] = sqrt(n);", "integer-argument", "(float)"},
      {"n = fmax(n, 1);", "integer-argument", "`max`"},
      {"n = min(min(n, 1), get_local_size(0));", "mixed-arguments", "size_t"},
      {"a[0] = max(a[0], 0);", "mixed-arguments", "(float, int)"},
      {"a[0] = clamp(a[0], 1.0f);", "no-matching-function"},
      {"atomic_add(&a[0], 1.0f);", "atomic-on-float"},
      {"atomic_inc(&n);", "atomic-argument", "(private int*)"},
      {"float4 v = vload4(a, 0);", "vload-arguments"},
      {"void f(read_only image2d_t p) { write_imagef(p, (int2)(0), 1.0f); }@", "image-arguments"},
      {"barrier();", "barrier-without-flags"},
      {"n = get_global_id();", "dimension-missing"},
      {"void f(int x) {}@f(1, 2);", "argument-count"},
      {"n = get_global_id[0];", "function-not-called"},
      {"float max = 0; max = max(max, a[0]);", "variable-hides-function"},
      {"int4 i = 1; float4 v = (float4)i;", "vector-conversion"},
      {"int4 i = 1; float4 v = i;", "vector-conversion"},
      {"float4 v = 1; a[0] = v;", "vector-for-scalar"},
      {"float4 v = 1; v = v * 0.5;", "double-with-vector"},
      {"float4 v = 1; if (v > 0) n = 1;", "vector-condition"},
      {"float4 v = (float4)(1, 2);", "vector-literal-length"},
      {"float2 v = 1; a[0] = v.z;", "vector-lane-name"},
      {"float4 v = 1; float* p = &v.x;", "vector-lane-address"},
      {"float4 v = 1; v++;", "increments-float-vector"},
      {"a[0] = a[1] ^ 2;", "caret-for-power"},
      {"a[0] = a[1] % 2;", "integer-operator"},
      {"a[a[0]] = 1;", "index-not-integer"},
      {"a[0][1] = 1;", "index-on-non-array"},
      {"a[0] = a + a;", "pointer-for-value"},
      {"n = a;", "pointer-for-value"},
      {"a = a[0] + 1;", "value-for-pointer"},
  });
}

TEST(SlowLanguage, GivesAFixForSyntax) {
  expect_mistakes({
      {"#define SIDE 16;@float t[SIDE];", "macro-with-sign", "line 1 has a `;`"},
      {"n = 1\nn = 2;", "semicolon-missing"},
      {"if (n) {", "brace-not-closed", "", 4},
      {"}", "brace-not-opened", "", 4},
      {"n = (n + 1;", "bracket-not-closed"},
      {"n = n + 1);", "bracket-not-opened"},
      {"printf(\"a);", "string-not-closed"},
      {"/* a", "comment-not-closed"},
      {"#ifdef A@", "directive-not-closed"},
      {"if n { }", "condition-without-brackets"},
      {"for (int i = 0, i < 3, i++) {}", "for-without-semicolons"},
      {"if (n) n = 1; n = 2; else n = 3;", "else-without-if"},
      {"break;", "leaves-no-loop"},
      {"int n = 2;", "declared-twice"},
      {"int 2x = 1;", "name-starts-with-digit"},
      {"int t[2] = (1, 2);", "array-without-braces"},
      {"a[0] = 1f;", "float-without-point"},
      {"n = n ** 2;", "stars-for-power"},
      {"n = a.length;", "member-of-non-struct"},
      {"if (n % 2 = 0) return;", "assigns-to-value"},
      {"printf(“a”);", "curly-quotes"},
      {"```c@", "markdown-in-kernel"},
      {"extern \"C\" {@", "cpp-in-kernel"},
      {"barrier(local);", "barrier-without-flags"},
      {"n = get_local_id(x);", "dimension-missing"},
  });
}

std::string rule_for_error(const std::string& error, const std::string& line) {
  return with_its_fix(finding_for("compile-error", {{"error", error}}, "k.cl", 1), {line}).rule;
}

TEST(KernelErrors, NameAReservedWordOnlyWhereItIsMisused) {
  for (const char* line :
       {"int local = get_local_id(0);", "out[global] = 1;", "float half;", "void f(int kernel) {"})
    EXPECT_EQ(rule_for_error("x", line), "reserved-word") << line;
  EXPECT_EQ(rule_for_error("x", "__global constant float* a"), "two-memory-regions");
  for (const char* line :
       {"", "local", "local float tile[4]", "kernel void f(global const int* a,", "x = (half)y",
        "float local* p", "int local_id = 0  // local, not global.", "printf(\"local = %d\", i)"})
    EXPECT_EQ(rule_for_error("x", line), "compile-error") << line;
}

TEST(KernelErrors, AreAlsoReadFromPoclsLog) {
  EXPECT_EQ(rule_for_error("call to '_cl_abs' is ambiguous", "x = abs(y);"), "abs-of-float");
  EXPECT_EQ(rule_for_error("redeclaration of '_cl_min' must have the 'overloadable' attribute", ""),
            "function-has-built-in-name");
}

TEST(KernelErrors, KeepTheCompilersWordsWhateverTheSourceIs) {
  RandomText random;
  for (int round = 0; round < RandomText::kRounds; ++round) {
    const std::string error =
        random.of({"expected expression", "use of undeclared identifier ", "'", "x", " to ",
                   "changes address space", "incompatible type", "call to ", " is ambiguous"});
    const std::string source = random.of({"x", "(", "\"", "'", "\\", "/*", "//", "#define ", ";",
                                          "float ", "std", "::", "\n", "1e", ".", ":", "\xFF"});
    const Finding finding = with_its_fix(
        finding_for("compile-error", {{"error", error}}, "k.cl", 1 + round % 3), {source});
    EXPECT_EQ(finding.field("error"), error) << source;
    EXPECT_EQ(finding.kind, Kind::build_error) << source;
  }
}

TEST(KernelTokens, KeepNumbersAndStringsWhole) {
  EXPECT_EQ(kernel_tokens("x+1e-3f /* a */ 'b'\"c\\\"\"...std::y // d\n.5"),
            (std::vector<std::string_view>{"x", "+", "1e-3f", "'b'", "\"c\\\"\"", "...", "std",
                                           "::", "y", ".5"}));
}

}  // namespace
}  // namespace workbook::trace
