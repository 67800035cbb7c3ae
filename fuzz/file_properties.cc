#include "fuzz/file_properties.h"

#include <absl/strings/str_split.h>

#include <nlohmann/json.hpp>

#include "explore/dump.h"
#include "fuzz/targets.h"

namespace ftprove::fuzz {

void RequireSoundLog(const FindingLog& log, Bytes file) {
  for (const RuleFindings& findings : log.rules()) {
    Require((findings.offsets.empty() ? findings.listed.back().offset : findings.offsets.back()) <
                std::max<size_t>(file.size(), 1),
            "a finding is inside the file");
  }
  size_t end = 0;
  for (const Section& section : log.sections()) {
    Require(section.offset == end, "sections have no gap or overlap");
    end += section.size;
  }
  Require(log.rules().empty() ? end == file.size() : end <= file.size(),
          "the sections of an accepted file cover it");
  Require(!log.stop() || !log.rules().empty(), "a stop comes with a finding");
}

void RequireValidDump(const WalkedFile& file) {
  std::string text;
  Dump(file, {}, [&](std::string_view piece) { text += piece; });
  for (const auto line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    Require(nlohmann::json::accept(line), "each line of a dump is JSON");
  }
}

}  // namespace ftprove::fuzz
