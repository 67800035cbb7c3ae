#pragma once

#include <functional>

#include "testing/test_install.h"

// For every claim, at least one way to damage the sample install so that it fails. Tests run them,
// and the fuzzers start from them.
namespace ftprove::test {

using Damage = std::function<void(TestInstall&)>;

struct ClaimCase {
  std::string id;
  // For a rule, the path of its first finding. For a figure, the name of a value that moves.
  std::string place;
  Damage damage;
  Ids also = {};          // The other rules that cannot help breaking with it.
  std::string file = {};  // If `place` is a field that was set: the file that has it.
};

// The case in which one field gets a wrong value, and the finding is at that field.
inline ClaimCase Setting(std::string id, const char* file, const std::string& field, double value,
                         Ids also = {}) {
  return {std::move(id), field, [=](TestInstall& install) { install.Edit(file).Set(field, value); },
          std::move(also), file};
}

inline ClaimCase SettingText(std::string id, const char* file, const std::string& field,
                             const std::string& text, Ids also = {}) {
  return {std::move(id), field,
          [=](TestInstall& install) { install.Edit(file).SetText(field, text); }, std::move(also),
          file};
}

inline Damage Erasing(const char* file, const std::string& entry) {
  return [=](TestInstall& install) { install.Edit(file).Erase(entry); };
}

inline Damage Doubling(const char* file, const std::string& entry) {
  return [=](TestInstall& install) { install.Edit(file).Duplicate(entry); };
}

inline Damage Replacing(const char* file, const std::string& from, const std::string& to) {
  return [=](TestInstall& install) { install.Replace(file, from, to); };
}

inline Damage AppendingByte(const char* file) {
  return [=](TestInstall& install) { install.files.at(file).push_back(0); };
}

std::vector<ClaimCase> WorldCases();
std::vector<ClaimCase> TrackCases();
std::vector<ClaimCase> LibraryCases();
std::vector<ClaimCase> PropertyCases();
std::vector<ClaimCase> ParticleCases();
// These three are for TestInstall::WithArchives(), and are not among the rest.
std::vector<ClaimCase> ArchiveCases();
std::vector<ClaimCase> PlacementCases();
std::vector<ClaimCase> ModelCases();
// These are for InstallWithDetails(), and are not among the rest.
std::vector<ClaimCase> DetailCases();

inline std::vector<ClaimCase> AllClaimCases() {
  std::vector<ClaimCase> cases;
  for (const auto family : {WorldCases, TrackCases, LibraryCases, PropertyCases, ParticleCases}) {
    std::ranges::move(family(), std::back_inserter(cases));
  }
  return cases;
}

inline std::vector<ClaimCase> DeepClaimCases() {
  std::vector<ClaimCase> cases = ArchiveCases();
  for (const auto family : {PlacementCases, ModelCases})
    std::ranges::move(family(), std::back_inserter(cases));
  return cases;
}

}  // namespace ftprove::test
