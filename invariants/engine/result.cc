#include "invariants/engine/result.h"

#include <cmath>

namespace ftprove {

std::string NameWithEntry(std::string_view file, std::string_view entry) {
  return std::string(file).append(entry.empty() ? "" : ":").append(entry);
}

bool Figure::differs() const {
  if (!expected || !found) return expected != found;
  const double* a = std::get_if<double>(&*expected);
  const double* b = std::get_if<double>(&*found);
  // A decimal at the very edge of its tolerance may come out a rounding error beyond it.
  constexpr double kRounding = 1 + 1e-9;
  return a != nullptr && b != nullptr ? std::abs(*a - *b) > tolerance * kRounding
                                      : expected != found;
}

CorpusManifest CorpusManifestOf(const Result& result) {
  CorpusManifest manifest{result.build, true, result.inventory, {}};
  for (const ClaimResult& claim : result.claims) {
    for (const std::vector<Figure>* figures : {&claim.figures, &claim.uncompared_figures}) {
      for (const Figure& figure : *figures) {
        if (figure.found)
          manifest.claims[claim.id].figures.push_back({figure.scope, figure.name, *figure.found});
      }
    }
  }
  return manifest;
}

}  // namespace ftprove
