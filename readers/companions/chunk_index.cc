#include "readers/companions/chunk_index.h"

#include <absl/strings/ascii.h>

namespace ftprove::companions {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

uint32_t NameSize(std::string_view line) {
  const size_t bar = line.rfind('|');
  if (bar == std::string_view::npos || !IsDecimal(line.substr(bar + 1)))
    return ContentsList::kMalformed;
  return static_cast<uint32_t>(bar);
}

}  // namespace

ChunkMap CollectChunkMap(Bytes file, FindingLog& log) {
  const auto words = static_cast<uint32_t>(file.size() / sizeof(uint32_t));
  if (const size_t rest = file.size() % sizeof(uint32_t); rest != 0) {
    const Stop stop{file.size() - rest, "entries",
                    absl::StrFormat("the last word has only %d of its 4 bytes", rest)};
    log.ReportEntry(rules::kChunkIndexLayout, stop.offset, "entries", words,
                    [&] { return stop.reason; });
    log.Stopped(stop);
  }
  log.counts()->Add(rules::kChunkIndexLayout, words);
  return {file.data(), words};
}

ContentsList CollectContentsList(Bytes file, FindingLog& log) {
  ContentsList list{false, AsText(file), {}};
  const std::string_view text = list.text;
  if (IsWideText(text)) {
    const Stop stop{0, "lines", "the file is UTF-16, UTF-32 or not text; save it as UTF-8"};
    log.ReportEntry(rules::kChunkIndexLayout, 0, "lines", 0, [&] { return stop.reason; });
    log.Stopped(stop);
    return list;
  }
  const char line_end = !text.contains('\n') ? '\r' : '\n';
  for (size_t start = text.starts_with(kUtf8Mark) ? kUtf8Mark.size() : 0; start < text.size();) {
    const size_t end = std::min(text.find(line_end, start), text.size());
    std::string_view line = text.substr(start, end - start);
    while (!line.empty() && absl::ascii_isspace(static_cast<uint8_t>(line.back())))
      line.remove_suffix(1);
    if (!line.empty()) {
      const uint32_t name_size = NameSize(line);
      if (name_size == ContentsList::kMalformed) {
        log.ReportEntry(rules::kChunkIndexLayout, start, "lines", list.lines.size(),
                        [&] { return Quoted(line) + " does not end with a bar and a number"; });
      }
      list.lines.push_back({static_cast<uint32_t>(start), name_size});
    }
    start = end + 1;
  }
  log.counts()->Add(rules::kChunkIndexLayout, list.lines.size());
  list.complete = true;
  return list;
}

bool CheckSameLength(ChunkMap map, const ContentsList& list, FindingLog& list_log) {
  if (list.lines.size() == map.size()) return true;
  const size_t first_unpaired = std::min<size_t>(list.lines.size(), map.size());
  const size_t offset = first_unpaired < list.lines.size()
                            ? list.lines[first_unpaired].offset
                            : std::max<size_t>(list.text.size(), 1) - 1;
  list_log.ReportEntry(rules::kChunkIndexLayout, offset, "lines", first_unpaired, [&] {
    return absl::StrFormat("the list has %d lines, but its chunk map has %d entries",
                           list.lines.size(), map.size());
  });
  return false;
}

std::optional<std::string_view> WithoutClusterEnding(std::string_view name) {
  constexpr std::string_view kEnding = "_clusterNNN.K.modelbin";
  if (name.size() < kEnding.size()) return std::nullopt;
  const std::string_view ending = name.substr(name.size() - kEnding.size());
  const bool matches = EqualsIgnoringCase(ending.substr(0, 8), "_cluster") &&
                       IsDecimal(ending.substr(8, 3)) && ending[11] == '.' &&
                       absl::ascii_isalpha(static_cast<uint8_t>(ending[12])) &&
                       EqualsIgnoringCase(ending.substr(13), ".modelbin");
  return matches ? std::optional(name.substr(0, name.size() - kEnding.size())) : std::nullopt;
}

std::string_view PathInCache(std::string_view name) {
  constexpr std::string_view kCache = "\\zipcache\\pc\\";
  for (size_t at = 0; at + kCache.size() <= name.size(); ++at) {
    const bool may_match = name[at] == '\\' && name[at + kCache.size() - 1] == '\\';
    if (may_match && EqualsIgnoringCase(name.substr(at, kCache.size()), kCache))
      return name.substr(at + kCache.size());
  }
  return name;
}

}  // namespace ftprove::companions
