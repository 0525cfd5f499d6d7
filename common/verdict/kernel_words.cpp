#include "verdict/kernel_words.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "text/text.hpp"

namespace workbook {
namespace {

constexpr std::string_view kFloatFunctions =
    "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh cospi erf erfc exp exp2 "
    "exp10 expm1 fabs fdim floor fma fmax fmin fmod fract frexp hypot ldexp lgamma log log2 log10 "
    "log1p logb mad modf nextafter pow pown powr remainder rint rootn round rsqrt sin sincos sinh "
    "sinpi sqrt tan tanh tgamma trunc degrees radians mix step smoothstep sign cross dot distance "
    "length normalize isnan isinf isfinite signbit";
constexpr std::string_view kOtherFunctions =
    "abs abs_diff add_sat sub_sat hadd rhadd clamp clz mad24 mul24 mul_hi max min popcount rotate "
    "upsample any all select bitselect shuffle prefetch barrier mem_fence printf get_work_dim "
    "get_global_id get_global_size get_global_offset get_local_id get_local_size get_group_id "
    "get_num_groups atomic_add atomic_sub atomic_inc atomic_dec atomic_min atomic_max atomic_and "
    "atomic_or atomic_xor atomic_xchg atomic_cmpxchg async_work_group_copy wait_group_events "
    "read_imagef read_imagei read_imageui write_imagef write_imagei write_imageui get_image_width "
    "get_image_height";
constexpr std::string_view kOtherNames =
    "CLK_LOCAL_MEM_FENCE CLK_GLOBAL_MEM_FENCE CLK_NORMALIZED_COORDS_FALSE CLK_FILTER_NEAREST "
    "CLK_FILTER_LINEAR CLK_ADDRESS_CLAMP_TO_EDGE INFINITY MAXFLOAT FLT_MAX INT_MAX INT_MIN "
    "__kernel __global __local __constant __private size_t float image2d_t sampler_t";

struct WordRow {
  std::string_view words;  // A * at the end of one stands for any ending.
  std::string_view instead;
};

constexpr auto kCudaWords = std::to_array<WordRow>({
    {"threadIdx", "get_local_id(0)"},
    {"blockIdx", "get_group_id(0)"},
    {"blockDim", "get_local_size(0)"},
    {"gridDim", "get_num_groups(0)"},
    {"__syncthreads syncthreads", "barrier(CLK_LOCAL_MEM_FENCE)"},
    {"__threadfence*", "mem_fence(CLK_GLOBAL_MEM_FENCE)"},
    {"__global__", "kernel"},
    {"__shared__ __shared shared", "local"},
    {"__constant__", "constant"},
    {"atomicAdd", "atomic_add"},
    {"atomicSub", "atomic_sub"},
    {"atomicInc", "atomic_inc"},
    {"atomicDec", "atomic_dec"},
    {"atomicMin", "atomic_min"},
    {"atomicMax", "atomic_max"},
    {"atomicAnd", "atomic_and"},
    {"atomicOr", "atomic_or"},
    {"atomicXor", "atomic_xor"},
    {"atomicExch", "atomic_xchg"},
    {"atomicCAS", "atomic_cmpxchg"},
    {"__float_as_int", "as_int"},
    {"__float_as_uint", "as_uint"},
    {"__int_as_float __uint_as_float", "as_float"},
    {"__clz __clzll", "clz"},
    {"__popc __popcll", "popcount"},
    {"__mul24 __umul24", "mul24"},
    {"__fdividef", "x / y"},
    {"__ldg", "*pointer"},
    {"__shfl* __ballot* __any_sync __all_sync __syncwarp __activemask warpSize", ""},
});

constexpr auto kOtherLanguagesNames = std::to_array<WordRow>({
    {"int8_t", "char"},
    {"uint8_t byte", "uchar"},
    {"int16_t", "short"},
    {"uint16_t", "ushort"},
    {"int32_t", "int"},
    {"uint32_t", "uint"},
    {"int64_t ssize_t", "long"},
    {"uint64_t", "ulong"},
    {"INT32_MAX", "INT_MAX"},
    {"INT32_MIN", "INT_MIN"},
    {"UINT32_MAX", "UINT_MAX"},
    {"labs llabs", "abs"},
    {"lround lroundf", "(int)round(x)"},
    {"True TRUE", "true"},
    {"False FALSE", "false"},
    {"elif elsif elseif", "else if"},
    {"__local__", "local"},
    {"__kernel__", "kernel"},
    {"MAX", "max"},
    {"MIN", "min"},
    {"FLOAT_MAX", "FLT_MAX"},
    {"INF inf", "INFINITY"},
    {"puts putchar fprintf print cout", "printf"},
    {"exit abort", "return"},
    {"get_local_group_id get_work_group_id get_block_id", "get_group_id"},
    {"get_group_size get_work_group_size get_block_size", "get_local_size"},
    {"atomic_cas atomic_compare_and_swap", "atomic_cmpxchg"},
});

constexpr auto kNewerNames = std::to_array<WordRow>({
    {"work_group_barrier", "barrier"},
    {"atomic_work_item_fence", "mem_fence"},
    {"get_enqueued_local_size", "get_local_size"},
    {"get_global_linear_id", "get_global_id(1) * get_global_size(0) + get_global_id(0)"},
    {"get_local_linear_id", "get_local_id(1) * get_local_size(0) + get_local_id(0)"},
    {"ctz", "popcount(~x & (x - 1))"},
    {"atomic_int", "int"},
    {"atomic_uint", "uint"},
    {"atomic_fetch_add*", "atomic_add"},
    {"atomic_fetch_sub*", "atomic_sub"},
    {"atomic_fetch_min*", "atomic_min"},
    {"atomic_fetch_max*", "atomic_max"},
    {"atomic_fetch_and*", "atomic_and"},
    {"atomic_fetch_or*", "atomic_or"},
    {"atomic_fetch_xor*", "atomic_xor"},
    {"atomic_exchange* atomic_store*", "atomic_xchg"},
    {"atomic_compare_exchange*", "atomic_cmpxchg"},
    {"atomic_load*", "atomic_or(pointer, 0)"},
    {"atomic_float atomic_long atomic_ulong atomic_flag* atomic_init memory_order* memory_scope* "
     "to_global to_local to_private get_fence read_pipe write_pipe enqueue_kernel "
     "get_default_queue queue_t ndrange_t clk_event_t",
     ""},
});

// After the prefix that is_compiler_function() knows.
constexpr auto kCompilerFunctions = std::to_array<WordRow>({
    {"clz*", "clz"},
    {"ctz*", "popcount(~x & (x - 1))"},
    {"ffs*", "32 - clz(x & -x)"},
    {"popcount*", "popcount"},
    {"parity*", "popcount(x) & 1"},
    {"rotateleft*", "rotate"},
    {"rotateright*", "rotate(x, -n)"},
    {"labs llabs", "abs"},
    {"inf inff huge_val huge_valf", "INFINITY"},
    {"nan nanf", "NAN"},
    {"expect*", "if (condition)"},
    {"shufflevector", "shuffle2"},
    {"convertvector", "convert_float4, convert_int4, …"},
    {"astype bit_cast", "as_float, as_int, …"},
    {"nontemporal_store", "*pointer = value"},
    {"nontemporal_load", "*pointer"},
    {"fetch_add fetch_and_add add_fetch add_and_fetch", "atomic_add"},
    {"fetch_sub fetch_and_sub sub_fetch sub_and_fetch", "atomic_sub"},
    {"fetch_and fetch_and_and and_fetch and_and_fetch", "atomic_and"},
    {"fetch_or fetch_and_or or_fetch or_and_fetch", "atomic_or"},
    {"fetch_xor fetch_and_xor xor_fetch xor_and_fetch", "atomic_xor"},
    {"fetch_min fetch_and_min fetch_and_umin min_fetch", "atomic_min"},
    {"fetch_max fetch_and_max fetch_and_umax max_fetch", "atomic_max"},
    {"val_compare_and_swap bool_compare_and_swap compare_exchange*", "atomic_cmpxchg"},
    {"lock_test_and_set lock_release swap exchange* store*", "atomic_xchg"},
    {"load*", "atomic_or(pointer, 0)"},
    {"synchronize thread_fence", "mem_fence"},
});

// The longer of two that start alike comes first.
constexpr auto kCompilerPrefixes =
    std::to_array<std::string_view>({"__builtin_elementwise_", "__builtin_", "__sync_", "__atomic_",
                                     "__c11_atomic_", "__opencl_atomic_", "__scoped_atomic_"});

template <std::size_t Count>
const WordRow* row_with(std::string_view word, const std::array<WordRow, Count>& rows) {
  for (const WordRow& row : rows) {
    if (is_listed(word, row.words)) return &row;
  }
  return nullptr;
}

// "sqrt" for C's "sqrtf", or "".
std::string_view without_float_suffix(std::string_view name) {
  const std::string_view stem = name.substr(0, name.size() - 1);
  return name.ends_with('f') && is_float_function(stem) ? stem : "";
}

bool is_name_character(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

bool starts_with_digit(std::string_view code) {
  return !code.empty() && std::isdigit(static_cast<unsigned char>(code.front())) != 0;
}

// Of the token or the comment that `code` starts with.
std::size_t length_of_token(std::string_view code) {
  if (code.starts_with("//")) return code.find('\n');
  if (code.starts_with("/*")) return std::min(code.find("*/", 2), code.size()) + 2;
  std::size_t end = 1;
  if (code[0] == '"' || code[0] == '\'') {
    while (end < code.size() && code[end] != code[0] && code[end] != '\n')
      end += code[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  for (const std::string_view sign : {"...", "::", "<<<"}) {
    if (code.starts_with(sign)) return sign.size();
  }
  const bool is_number = starts_with_digit(code.substr(code[0] == '.' ? 1 : 0));
  if (!is_number && !is_name_character(code[0])) return 1;
  const auto continues_number = [&] {
    return code[end] == '.' ||
           (contains("+-", code.substr(end, 1)) && contains("eEpP", code.substr(end - 1, 1)));
  };
  while (end < code.size() && (is_name_character(code[end]) || (is_number && continues_number())))
    ++end;
  return end;
}

}  // namespace

std::vector<std::string_view> kernel_tokens(std::string_view code) {
  std::vector<std::string_view> tokens;
  while (!code.empty()) {
    const std::string_view token = code.substr(0, length_of_token(code));
    if (!trim(token).empty() && !token.starts_with("//") && !token.starts_with("/*"))
      tokens.push_back(token);
    code.remove_prefix(token.size());
  }
  return tokens;
}

bool is_listed(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view entry = list.substr(0, list.find(' '));
    const bool is_start = entry.size() > 1 && entry.ends_with('*');
    if (is_start ? word.starts_with(entry.substr(0, entry.size() - 1)) : word == entry) return true;
    list.remove_prefix(std::min(entry.size() + 1, list.size()));
  }
  return false;
}

std::optional<ForeignWord> foreign_word(std::string_view word) {
  const auto is = [&](std::string_view list) { return is_listed(word, list); };
  const auto from = [](std::string_view rule, std::string_view instead = "") {
    return ForeignWord{rule, std::string(instead)};
  };
  if (const WordRow* row = row_with(word, kCudaWords)) return from("cuda-word", row->instead);
  if (const WordRow* row = row_with(word, kNewerNames)) return from("newer-name", row->instead);
  if (const WordRow* row = row_with(word, kOtherLanguagesNames))
    return from("other-name", row->instead);
  if (const std::string_view stem = without_float_suffix(word); !stem.empty())
    return from("c-math-name", stem);
  if (word.starts_with("__") && !without_float_suffix(word.substr(2)).empty())
    return from("cuda-word", without_float_suffix(word.substr(2)));
  if (is("make_float* make_int* make_uint* make_uchar*"))
    return from("cuda-word", "(" + std::string(word.substr(5)) + ")(…)");
  if (is("__device__ __host__ __forceinline__ __launch_bounds__")) return from("cuda-qualifier");
  if (is("malloc calloc realloc free alloca new delete")) return from("allocates-memory");
  if (is("memcpy memset memmove memcmp strlen strcpy strcmp qsort sort swap rand srand assert time "
         "clock scanf"))
    return from("c-library-function");
  if (is("cl_char* cl_uchar* cl_short* cl_ushort* cl_int* cl_uint* cl_long* cl_ulong* cl_float*"))
    return from("host-name", word.substr(3));
  if (is("cl_mem clEnqueue* clCreate* clFinish clFlush clGet* clSet*")) return from("host-name");
  if (is("work_group_reduce* work_group_scan* work_group_broadcast work_group_all work_group_any "
         "sub_group_* get_sub_group_* get_num_sub_groups get_max_sub_group_size intel_sub_group_*"))
    return from("group-function");
  if (is("amd_* arm_* intel_*")) return from("vendor-function");
  if (is("half2 half3 half4 half8 half16 convert_half* as_half*")) return from("half-arithmetic");
  if (is(kDoubleConstants)) {
    const std::string name(word);
    return from("uses-double", word.starts_with("DBL") ? "FLT" + name.substr(3) : name + "_F");
  }
  if (is("class template typename namespace using")) return from("cpp-in-kernel");
  if (word == "constexpr") return from("cpp-in-kernel", "const");
  if (word == "nullptr") return from("cpp-in-kernel", "0");
  return std::nullopt;
}

bool is_compiler_function(std::string_view name) {
  return std::any_of(kCompilerPrefixes.begin(), kCompilerPrefixes.end(),
                     [&](std::string_view prefix) { return name.starts_with(prefix); });
}

std::string portable_form_of(std::string_view compiler_function) {
  for (const std::string_view prefix : kCompilerPrefixes) {
    if (!compiler_function.starts_with(prefix)) continue;
    const std::string_view name = compiler_function.substr(prefix.size());
    if (const WordRow* row = row_with(name, kCompilerFunctions)) return std::string(row->instead);
    return std::string(is_built_in_function(name) ? name : without_float_suffix(name));
  }
  return "";
}

bool is_float_function(std::string_view name) {
  return is_listed(name, kFloatFunctions);
}

bool is_built_in_function(std::string_view name) {
  return is_float_function(name) || is_listed(name, kOtherFunctions);
}

std::string nearest_built_in_name(std::string_view word, bool is_function) {
  // A short name is near to many others by chance.
  std::size_t best = word.size() < 6 ? 1 : word.size() < 10 ? 2 : word.size() < 15 ? 3 : 5;
  std::string nearest;
  for (const std::string_view list : {kFloatFunctions, kOtherFunctions, kOtherNames}) {
    if (is_function == (list == kOtherNames)) continue;
    for (const std::string_view name : kernel_tokens(list)) {
      const std::size_t distance = edit_distance(lower_case(word), lower_case(name));
      if (distance >= best || name == word) continue;
      best = distance;
      nearest = name;
    }
  }
  return nearest;
}

}  // namespace workbook
