#pragma once

#include "layouts/layout_file.h"
#include "sample/new_layout.h"

// Files of a changed layout, and layout files for them.
namespace ftprove::test {

// With `bytes` before each occurrence of a field, list or section.
sample::FileBytes WithBytesBefore(const Format& format, Bytes file, const std::string& path,
                                  const sample::FileBytes& bytes);
// Without any of a field.
sample::FileBytes WithoutField(const Format& format, Bytes file, const std::string& path);

// Throws if the text is refused.
LayoutFile LayoutFrom(std::string_view text);
// Each change is the inside of an inline table: "remove = 'instances.frame'".
std::string LayoutText(std::string_view format, uint32_t version, uint32_t based_on,
                       const std::vector<std::string>& changes);

}  // namespace ftprove::test
