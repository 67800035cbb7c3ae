// The part of layout_file.h that tells which layout a file has.
#include "layouts/layout_file.h"
#include "layouts/translation.h"

namespace ftprove {
namespace {

struct FindingCount final : Sink {
  void Report(const Rule& /*rule*/, size_t /*offset*/, Describe /*describe*/) override { ++count; }

  uint64_t count = 0;
};

// Of `choices`, keeps those for which `measure` is the least.
template <class Measure>
void KeepLeast(std::vector<const LayoutFile*>& choices, Measure measure) {
  if (choices.size() < 2) return;
  std::vector<decltype(measure(nullptr))> measures;
  std::ranges::transform(choices, std::back_inserter(measures), measure);
  const auto least = std::ranges::min(measures);
  std::vector<const LayoutFile*> kept;
  for (size_t index = 0; index < choices.size(); ++index) {
    if (measures[index] == least) kept.push_back(choices[index]);
  }
  choices = std::move(kept);
}

}  // namespace

std::optional<uint32_t> VersionOf(const Format& format, Bytes file) {
  if (!format.guided->version_at) return format.guided->versions->layouts.front();
  const size_t at = *format.guided->version_at;
  if (file.size() < at + sizeof(uint32_t)) return std::nullopt;
  return Load<uint32_t>(&file[at]);
}

bool LayoutFile::IsFor(const Format& format, Bytes file) const {
  return &layout->format() == &format && version == VersionOf(format, file);
}

const LayoutFile* ChooseLayoutFile(const Format& format, Bytes file, const ReadOptions& options,
                                   std::span<const LayoutFile> offered) {
  std::vector<const LayoutFile*> choices;
  for (const LayoutFile& each : offered) {
    if (each.IsFor(format, file)) choices.push_back(&each);
  }
  if (choices.empty() || file.empty()) return nullptr;
  if (std::ranges::contains(format.guided->versions->layouts,
                            options.LayoutFor(choices.front()->version)))
    choices.insert(choices.begin(), nullptr);

  const ChangedLayout known(OutlineOf(format), {});
  KeepLeast(choices, [&](const LayoutFile* choice) {
    const WalkEnd end = choice != nullptr
                            ? WalkChanged(*choice->layout, file, choice->options(), nullptr)
                            : WalkChanged(known, file, options, nullptr);
    if (end.is_whole()) return std::pair(false, size_t{0});
    return std::pair(true,
                     file.size() - (end.stop ? end.stop->offset : end.sections.back().offset));
  });
  KeepLeast(choices, [&](const LayoutFile* choice) {
    FindingCount findings;
    if (choice == nullptr) {
      format.check(file, findings, options);
    } else {
      Translation(*choice->layout, file, choice->options())
          .Check(findings,
                 [&](Bytes bytes, Sink& sink) { format.check(bytes, sink, choice->options()); });
    }
    return findings.count;
  });
  return choices.front();
}

}  // namespace ftprove
