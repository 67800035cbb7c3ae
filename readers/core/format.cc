#include "readers/core/format.h"

#include "readers/core/finding_log.h"

namespace ftprove {
namespace {

struct Refused {};

class FirstOnly final : public Sink {
 public:
  void Report(const Rule& rule, size_t offset, Describe describe) override {
    log.emplace(1).Report(rule, offset, describe);
    throw Refused{};
  }

  std::optional<FindingLog> log;
};

}  // namespace

NameLookup LookupByIndex(std::vector<std::string_view> names) {
  return [names = std::move(names)](uint32_t index, size_t max_size) {
    return index < names.size() ? std::optional(names[index].substr(0, max_size)) : std::nullopt;
  };
}

absl::Status FirstFinding(const Format& format, Bytes file,
                          absl::FunctionRef<void(Sink&)> collect) {
  FirstOnly sink;
  try {
    collect(sink);
  } catch (const Refused&) {
    if (sink.log) sink.log->NamePlaces(format, file);
  }
  return sink.log ? sink.log->rules().front().AsStatus() : absl::OkStatus();
}

}  // namespace ftprove
