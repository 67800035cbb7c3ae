#include "testing/layouts.h"

#include "invariants/user/layout_parser.h"

namespace ftprove::test {

sample::FileBytes WithBytesBefore(const Format& format, Bytes file, const std::string& path,
                                  const sample::FileBytes& bytes) {
  return sample::ReplaceEach(file, sample::PlacesOf(format, file, path),
                             [&](Bytes old) { return sample::Writer().Raw(bytes).Raw(old).bytes; });
}

sample::FileBytes WithoutField(const Format& format, Bytes file, const std::string& path) {
  return sample::ReplaceEach(file, sample::AllOf(sample::PlacesOfFields(format, file).at(path)),
                             [](Bytes /*old*/) { return sample::FileBytes(); });
}

LayoutFile LayoutFrom(std::string_view text) {
  LayoutFile file = ParseLayoutFile(text).value();
  file.name = "test.toml";
  return file;
}

std::string LayoutText(std::string_view format, uint32_t version, uint32_t based_on,
                       const std::vector<std::string>& changes) {
  std::string text =
      absl::StrFormat("format = '%s'\nversion = %d\nbased_on = %d\n", format, version, based_on);
  if (changes.empty()) return text;
  text += "change = [\n";
  for (const std::string& change : changes) text += "{ " + change + " },\n";
  return text + "]\n";
}

}  // namespace ftprove::test
