#include "readers/ppr/ppr.h"

#include "readers/core/guided_walker.h"

namespace ftprove::ppr {
namespace {

constexpr WalkRules kWalkRules{&rules::kLayout, &rules::kStrings};
constexpr std::array<uint32_t, 2> kLayoutVersions = {2, 3};
constexpr Versions kVersions{"ppr", &rules::kVersion, "2 or 3", kLayoutVersions, DecimalVersion};

struct ShortName {
  static constexpr size_t kMinSize = 1;
  Text name;

  template <class W>
  static ShortName Read(W& w) {
    return {w.template String<uint8_t>("name")};
  }
};

template <class W>
void Walk(W& w, Ppr& ppr, const ReadOptions& options) {
  w.Section("header", [&] {
    const uint8_t* at = w.at();
    const auto is_known = [](uint32_t version) { return version == 2 || version == 3; };
    ppr.version =
        ChooseLayout(w, kVersions, is_known, w.template Number<uint32_t>("version"), at, options);
  });
  List<ShortName> names;
  w.ListSection("names", names, [&](const ShortName& entry, uint32_t index) {
    if (index < kMaxNames) ppr.names.push_back(entry.name);
  });
  w.Expect(names.size() <= kMaxNames, rules::kLayout, names.count_at(),
           "there are %d names, and at most %d can be told apart", names.size(), kMaxNames);
  w.context = {ppr.version, names.size()};
  w.Section("root", [&] {
    const Root root = w.template Fixed<Root>();
    CheckName(w, root, Root::kName);
    ppr.root = root;
  });
  w.ListSection("groups", ppr.groups);
  w.ExpectEnd();
}

void Observe(Bytes file, Observer& observer, const ReadOptions& options) {
  Ppr ppr;
  RunWalk(file, kWalkRules, observer, [&](auto& w) { Walk(w, ppr, options); });
}

NameLookup Names(Bytes file, const ReadOptions& options) {
  Sink ignore;
  const Ppr ppr = CollectPpr(file, ignore, options);
  return LookupByIndex({ppr.names.begin(), ppr.names.end()});
}

void WalkGuided(Guide& guide, const ReadOptions& options) {
  Ppr ppr;
  GuidedWalker walker(guide);
  Walk(walker, ppr, options);
}

constexpr GuidedFormat kGuided{
    WalkGuided,
    kWalkRules,
    &kVersions,
    0,
    "header.version names.name root.name_index groups.leaves.type groups.leaves.components.flag",
    "names"};

}  // namespace

constinit const Format kFormat{
    "ppr",
    ".ppr",
    rules::kAll,
    kLayoutVersions,
    [](Bytes file, Sink& sink, const ReadOptions& options) { CollectPpr(file, sink, options); },
    Observe,
    Names,
    {},
    nullptr,
    kLists,
    &kGuided};

Ppr CollectPpr(Bytes file, Sink& sink, const ReadOptions& options) {
  Ppr ppr;
  ppr.complete = RunWalk(file, kWalkRules, sink, [&](auto& w) { Walk(w, ppr, options); });
  return ppr;
}

absl::StatusOr<Ppr> ReadPpr(Bytes file) { return ReadStrictly(kFormat, file, CollectPpr); }

}  // namespace ftprove::ppr
