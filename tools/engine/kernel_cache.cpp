#include "engine/kernel_cache.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "os/os.hpp"

namespace workbook {
namespace {

constexpr std::uintmax_t kLargestKernelCache = 256 << 20;  // docs/student/commands.md states it.
constexpr std::chrono::hours kBetweenPrunings{1};

struct CachedKernel {
  fs::path folder{};
  fs::file_time_type used = fs::file_time_type::min();
  std::uintmax_t bytes = 0;
};

std::vector<CachedKernel> kernels_in(const fs::path& cache) {
  std::vector<CachedKernel> kernels;
  std::error_code gone;
  for (const fs::path& group : fs::directory_iterator(cache, gone)) {
    for (const fs::path& folder : fs::directory_iterator(group, gone)) {
      CachedKernel& kernel = kernels.emplace_back(CachedKernel{folder});
      for (const fs::directory_entry& file : fs::recursive_directory_iterator(folder, gone)) {
        kernel.used = std::max(kernel.used, file.last_write_time(gone));
        if (const std::uintmax_t bytes = file.file_size(gone); !gone) kernel.bytes += bytes;
      }
    }
  }
  return kernels;
}

}  // namespace

std::string kernel_cache(const Installation& installation) {
  const std::string chosen = os::environment("POCL_CACHE_DIR");
  return chosen.empty() ? to_text(installation.cache / "kernels") : chosen;
}

void prune_kernel_cache(const Installation& installation) {
  const fs::path cache = installation.cache / "kernels";
  const fs::path stamp = installation.cache / "kernels-pruned";
  const auto an_hour_ago = fs::file_time_type::clock::now() - kBetweenPrunings;
  try {
    if (!fs::exists(cache) || (fs::exists(stamp) && fs::last_write_time(stamp) > an_hour_ago))
      return;
    write_file(stamp, "pruned\n");
    // PoCL leaves its temporary files here.
    for (const fs::directory_entry& file : fs::directory_iterator(cache)) {
      if (file.is_regular_file() && file.last_write_time() < an_hour_ago) fs::remove(file);
    }
    std::vector<CachedKernel> kernels = kernels_in(cache);
    std::sort(kernels.begin(), kernels.end(),
              [](const CachedKernel& a, const CachedKernel& b) { return a.used > b.used; });
    std::uintmax_t bytes = 0;
    for (const CachedKernel& kernel : kernels) {
      if ((bytes += kernel.bytes) > kLargestKernelCache) fs::remove_all(kernel.folder);
    }
  } catch (const std::system_error&) {
    return;  // Another process may be using it. The next pruning goes on.
  }
}

void drop_kernels(const Installation& installation, const fs::path& fresh) {
  std::error_code absent;
  for (const CachedKernel& kernel : kernels_in(fresh))
    fs::remove_all(to_path(kernel_cache(installation)) / kernel.folder.lexically_relative(fresh),
                   absent);
}

}  // namespace workbook
