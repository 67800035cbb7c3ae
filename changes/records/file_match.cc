#include "changes/records/file_match.h"

#include <set>

namespace ftprove {
namespace {

const Section* SectionNamed(const Item* item, std::string_view name) {
  if (item == nullptr) return nullptr;
  const std::vector<Section>& sections = item->log.sections();
  const auto found = std::ranges::find(sections, name, &Section::name);
  return found != sections.end() ? &*found : nullptr;
}

// The section, and all that it leads to in any number of steps.
std::set<const SectionMatch*> ReachedFrom(const SectionMatch& start) {
  std::set<const SectionMatch*> reached = {&start};
  for (std::vector waiting = {&start}; !waiting.empty();) {
    const SectionMatch* section = waiting.back();
    waiting.pop_back();
    for (const SectionMatch::Target target : section->Targets()) {
      if (reached.insert(target.section).second) waiting.push_back(target.section);
    }
  }
  return reached;
}

// A section's turn comes when those that it leads into have had theirs.
void MatchInTurn(const std::vector<SectionMatch*>& sections, Workers& workers) {
  for (std::vector waiting = sections; !waiting.empty();) {
    const auto next = std::ranges::find_if(waiting, [&](const SectionMatch* section) {
      return std::ranges::none_of(section->Targets(), [&](SectionMatch::Target target) {
        return !target.is_late && std::ranges::contains(waiting, target.section);
      });
    });
    if (next == waiting.end())
      throw std::logic_error("the indexes of a format go round in a circle");
    (*next)->Match(workers);
    waiting.erase(next);
  }
  for (SectionMatch* section : sections) section->Refine(workers);
}

}  // namespace

FileMatch::FileMatch(BothSides<const Item*> items) {
  const WalkedFile either = items[items[kNew] != nullptr ? kNew : kOld]->walked();
  const Format& format = either.format;
  schema_ = either.MakeSchema();
  AddSections(format, items);
  for (const std::string_view name : {kSurplusSection, kUndescribedSection}) {
    if (SectionNamed(items[kOld], name) != nullptr || SectionNamed(items[kNew], name) != nullptr)
      not_compared_.emplace_back(name);
  }
  std::vector<SectionMatch*> compared;
  for (SectionMatch& section : all_) {
    if (SetColumns(section, format)) {
      compared.push_back(&section);
    } else {
      not_compared_.emplace_back(section.info().path);
    }
  }
  // A name may differ where the bytes that refer to it do not.
  const auto may_differ = [&](const SectionMatch* section) {
    const auto has_names = [&](const SchemaField& field) {
      return IsWithin(field.record, section->info().path) && !field.info.resolves_as.empty() &&
             field.info.points_into.empty();
    };
    return !section->has_same_bytes() || std::ranges::any_of(schema_.fields, has_names);
  };
  std::ranges::copy_if(compared, std::back_inserter(differing_), [&](const SectionMatch* section) {
    return std::ranges::any_of(ReachedFrom(*section), may_differ);
  });
}

void FileMatch::AddSections(const Format& format, BothSides<const Item*> items) {
  BothSides<bool> has_all{};
  for (const Side side : kSides)
    has_all[side] = items[side] == nullptr || WhyNotAllSections(*items[side]).empty();
  for (const std::string& name : schema_.sections) {
    const ListInfo info = InfoOf(format.lists, name);
    const BothSides<const Section*> found = {SectionNamed(items[kOld], name),
                                             SectionNamed(items[kNew], name)};
    const auto is_known = [&](Side side) {
      return has_all[side] || (found[side] != nullptr && !found[side]->is_piece);
    };
    const auto may_have_it = [&](Side side) {
      return !is_known(side) && SectionNamed(items[side], kUndescribedSection) == nullptr;
    };
    const bool is_nowhere = found[kOld] == nullptr && found[kNew] == nullptr;
    if (info.kind == ListInfo::Kind::kEncoding) continue;
    if (is_known(kOld) && is_known(kNew)) {
      all_.emplace_back(info, std::ranges::contains(schema_.lists, name), items, found);
    } else if (!is_nowhere || (may_have_it(kOld) && may_have_it(kNew))) {
      not_compared_.push_back(name);
    }
  }
}

SectionMatch* FileMatch::Find(std::string_view name) {
  const auto found =
      std::ranges::find(all_, name, [](const SectionMatch& each) { return each.info().path; });
  return found != all_.end() ? &*found : nullptr;
}

bool FileMatch::SetColumns(SectionMatch& section, const Format& format) {
  const ListInfo& info = section.info();
  if (!info.parallel_to.empty()) {
    const SectionMatch* target = Find(info.parallel_to);
    if (target == nullptr) return false;
    section.columns.push_back({.name = {}, .is_key = true, .target = target, .is_own_index = true});
  }
  for (const SchemaField& each : schema_.fields) {
    const FieldInfo& field = each.info;
    if (!field.id_in.empty() && IsWithin(each.record, info.path)) {
      SectionMatch* target = Find(field.id_in);
      if (target == nullptr) return false;
      target->has_ids = true;
      if (!std::ranges::contains(section.id_targets, target)) section.id_targets.push_back(target);
    }
    if (each.record != info.path || field.is_encoding || !each.resolved_from.empty()) continue;
    SectionMatch::Column column{field.shown_name(), field};
    column.is_key = info.IsKey(column.name);
    if (!field.points_into.empty()) {
      column.target = Find(field.points_into);
      if (column.target == nullptr && column.is_key) return false;
      if (column.target == nullptr) {
        not_compared_.push_back(each.path());
        continue;
      }
      column.is_late = column.target == &section || !field.counts_from.empty();
    }
    for (const SchemaField& other : schema_.fields) {
      if (other.record == info.path && other.info.name == field.counts_from)
        column.base = other.info;
    }
    section.columns.push_back(column);
  }
  for (const std::string_view list : schema_.lists) {
    const size_t dot = list.rfind('.');
    if (dot == std::string_view::npos || list.substr(0, dot) != info.path) continue;
    section.columns.push_back({.name = list.substr(dot + 1),
                               .has_named_entries = !InfoOf(format.lists, list).key.empty()});
  }
  return true;
}

// The sections that depend on each other take longest, and one at a time. So the others, which need
// no more than the sections without indexes, are done beside them.
void FileMatch::Run(Workers& workers, absl::FunctionRef<void(size_t, SectionMatch&)> done) {
  std::set<const SectionMatch*> needed;
  std::set<const SectionMatch*> targets;
  for (const SectionMatch* section : differing_) needed.merge(ReachedFrom(*section));
  for (const SectionMatch* section : needed) {
    for (const SectionMatch::Target target : section->Targets()) targets.insert(target.section);
  }
  const auto has_no_index = [](const SectionMatch* section) {
    return ReachedFrom(*section).size() == 1;
  };
  std::vector<SectionMatch*> first;
  std::vector<SectionMatch*> chain;
  std::vector<SectionMatch*> beside;
  for (SectionMatch& section : all_) {
    if (!needed.contains(&section)) continue;
    const bool needs_only_first = std::ranges::all_of(section.Targets(), [&](const auto& target) {
      return !target.is_late && has_no_index(target.section);
    });
    if (!targets.contains(&section)) {
      (needs_only_first ? beside : chain).push_back(&section);
    } else {
      (has_no_index(&section) ? first : chain).push_back(&section);
    }
  }
  const auto finish = [&](SectionMatch* section) {
    const auto found = std::ranges::find(differing_, section);
    if (found != differing_.end()) done(static_cast<size_t>(found - differing_.begin()), *section);
  };
  workers.ForEach(first.size(), [&](size_t at) {
    MatchInTurn({first[at]}, workers);
    finish(first[at]);
  });
  workers.ForEach(1 + beside.size(), [&](size_t at) {
    // From the back, where the longest are.
    const std::vector some = at == 0 ? chain : std::vector{beside[beside.size() - at]};
    MatchInTurn(some, workers);
    workers.ForEach(some.size(), [&](size_t index) { finish(some[some.size() - 1 - index]); });
  });
}

}  // namespace ftprove
