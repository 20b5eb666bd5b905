#include "base/isa.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>

#include "base/text.h"
#include "jouseki/error.h"

namespace jouseki::inline base {
namespace {

Isa choose_isa() {
  const std::vector<Isa> available = available_isas();
  const char* wanted = std::getenv("JOUSEKI_ISA");
  if (wanted == nullptr || *wanted == '\0') return available.back();
  std::vector<std::string_view> names;
  for (const Isa isa : available) {
    if (name_of(isa) == wanted) return isa;
    names.push_back(name_of(isa));
  }
  throw InputError(fmt::format("JOUSEKI_ISA is {}, but this processor can run only {}",
                               quote(wanted), fmt::join(names, ", ")));
}

}  // namespace

std::string_view name_of(Isa isa) {
  return isa == Isa::avx512 ? "avx512" : isa == Isa::avx2 ? "avx2" : "portable";
}

std::vector<Isa> available_isas() {
  std::vector<Isa> isas = {Isa::portable};
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt")) {
    return isas;
  }
  isas.push_back(Isa::avx2);
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw")) {
    isas.push_back(Isa::avx512);
  }
#endif
  return isas;
}

Isa best_isa() {
  static const Isa kBest = choose_isa();
  return kBest;
}

}  // namespace jouseki::inline base
