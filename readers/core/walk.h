#pragma once

#include "readers/core/signatures.h"
#include "readers/core/walker.h"

namespace ftprove {

namespace walk_internal {

// One function for the whole walk, so that the cursor stays in registers.
template <Mode M, class Walk>
[[gnu::flatten, gnu::noinline]] void Check(Bytes file, WalkRules rules, Sink& sink,
                                           std::string_view& section, Walk& walk) {
  Walker<M> walker(file, rules, &sink, nullptr, &section);
  walk(walker);
}

template <class Run>
std::optional<std::pair<const Rule*, Stop>> Guard(Bytes file, WalkRules rules, Run run) {
  std::string_view section = "header";
  try {
    if (file.empty()) StopReading(*rules.layout, file.data(), "the file is empty");
    if (file.size() > kMaxFileSize)
      StopReading(*rules.layout, file.data(), "the file is over 2 GiB");
    run(section);
    return std::nullopt;
  } catch (ReadingStopped& lost) {
    // A finding names a byte of the file, also when it is about what is missing after the last.
    const size_t last = std::max<size_t>(file.size(), 1) - 1;
    const size_t offset = std::min(static_cast<size_t>(lost.at - file.data()), last);
    // No format's own start is refused, unless it is cut within its magic and version.
    constexpr size_t kLongestStart = 8;
    if (offset == 0 && file.size() >= kLongestStart) lost.reason += StartsLikeClause(file);
    return std::pair(lost.rule, Stop{offset, section, std::move(lost.reason)});
  }
}

}  // namespace walk_internal

// Runs `walk(walker)` over a file to check it. Returns whether it kept its place to the end.
template <class Walk>
bool RunWalk(Bytes file, WalkRules rules, Sink& sink, Walk walk) {
  const auto lost = walk_internal::Guard(file, rules, [&](std::string_view& section) {
    if (sink.counts() != nullptr) {
      walk_internal::Check<Mode::kCount>(file, rules, sink, section, walk);
    } else {
      walk_internal::Check<Mode::kCheck>(file, rules, sink, section, walk);
    }
  });
  if (lost) {
    const Stop& stop = lost->second;
    sink.Report(*lost->first, stop.offset, [&] { return stop.reason; });
    sink.Stopped(stop);
  }
  return !lost;
}

// Runs `walk(walker)` over a file to show it to `observer`.
template <class Walk>
void RunWalk(Bytes file, WalkRules rules, Observer& observer, Walk walk) {
  const auto lost = walk_internal::Guard(file, rules, [&](std::string_view& section) {
    Walker<Mode::kObserve> walker(file, rules, nullptr, &observer, &section);
    walk(walker);
  });
  if (lost) observer.Stopped(lost->second);
}

// How a format writes its version numbers, and which it knows.
struct Versions {
  std::string_view format;
  const Rule* rule;
  std::string_view known;
  std::span<const uint32_t> layouts;
  std::string (*text)(uint32_t version);
  uint32_t major_mask = UINT32_MAX;
};

// The versions with a layout that `found` may be a later or earlier version of, the nearest first.
inline std::vector<uint32_t> VersionsNear(const Versions& versions, uint32_t found) {
  constexpr uint32_t kFarthest = 32;
  const uint32_t major = found & versions.major_mask;
  const auto distance = [major](uint32_t known) {
    return std::max(known, major) - std::min(known, major);
  };
  std::vector<uint32_t> near;
  for (const uint32_t known : versions.layouts) {
    if (major != 0 && distance(known) <= kFarthest) near.push_back(known);
  }
  std::ranges::sort(near, {}, distance);
  return near;
}

// "; to read it anyway, pass ...", or nothing if `found` is far from every known version.
inline std::string AdviceToAssume(const Versions& versions, uint32_t found) {
  const std::vector<uint32_t> near = VersionsNear(versions, found);
  if (near.empty()) return {};
  return absl::StrFormat("; to read it anyway, pass --assume-version %s:%s=%s", versions.format,
                         versions.text(found), versions.text(near.front()));
}

inline std::string DecimalVersion(uint32_t version) { return std::to_string(version); }

// Returns the version whose layout to read. An unknown one breaks the rule, and ends the walk
// unless the options say what to take it for.
template <class W, class IsKnown>
uint32_t ChooseLayout(W& w, const Versions& versions, IsKnown is_known, uint32_t version,
                      const uint8_t* at, const ReadOptions& options) {
  w.Judged(*versions.rule);
  if (w.When(is_known(version))) [[likely]] {
    return version;
  }
  const uint32_t layout = options.LayoutFor(version);
  const std::string version_text = versions.text(version);
  const std::string_view found = version_text;  // The arguments of a finding are copied.
  const bool is_of_other_format =
      at == w.report.file && !FormatStartingWith({at, sizeof version}).empty();
  const std::string advice = is_of_other_format ? "" : AdviceToAssume(versions, version);
  w.Require(is_known(layout), *versions.rule, at, "expected version %s, found %s%s", versions.known,
            found, std::string_view(advice));
  w.Expect(false, *versions.rule, at, "expected version %s, found %s; read as %s because of %s",
           versions.known, found, std::string_view(versions.text(layout)),
           options.assumed.value_or(AssumedVersion()).because_of);
  return layout;
}

}  // namespace ftprove
