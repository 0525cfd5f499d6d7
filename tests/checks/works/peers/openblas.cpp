#include <cblas.h>

#include "bench/kernels/problem.hpp"
#include "os/export.hpp"

namespace workbook::bench {

WORKBOOK_EXPORT void workbook_peer(Problem& problem, std::vector<Contender>& contenders) {
  openblas_set_num_threads(problem.threads());
  const auto run = [&problem] {
    const int n = problem.side;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, n, n, n, 1, problem.inputs[0].host.get(),
                n, problem.inputs[1].host.get(), n, 0, problem.output.host.get(), n);
  };
  contenders.push_back({.name = "OpenBLAS",
                        .role = "peer",
                        .run = run,
                        .on_host = true,
                        .note = std::string("OpenBLAS chose its code for ") +
                                openblas_get_corename() + "; OPENBLAS_CORETYPE overrides that"});
}

}  // namespace workbook::bench
