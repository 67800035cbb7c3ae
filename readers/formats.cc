#include "readers/formats.h"

#include "readers/particles/particles.h"
#include "readers/plib/plib.h"
#include "readers/ppr/ppr.h"
#include "readers/pvs/pvs.h"

namespace ftprove {

std::span<const Format* const> AllFormats() {
  static constexpr std::array kAll = {&pvs::kFormat, &plib::kFormat, &ppr::kFormat,
                                      &particles::kFormat};
  return kAll;
}

const Format* FormatOfFile(std::string_view file_name) {
  for (const Format* format : AllFormats()) {
    if (EndsWithIgnoringCase(file_name, format->extension)) return format;
  }
  return nullptr;
}

const Format* FormatNamed(std::string_view name) {
  for (const Format* format : AllFormats()) {
    if (name == format->name || name == format->extension.substr(1)) return format;
  }
  return nullptr;
}

}  // namespace ftprove
