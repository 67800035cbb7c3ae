#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "readers/core/bytes.h"

namespace ftprove {

// The format whose files start like this, as in "a zip archive". Empty if none that is known does.
// It is for the message about a file that has the wrong name, and never picks a reader.
std::string_view FormatStartingWith(Bytes start);

// "; it starts like a zip archive", to end such a message with. Or nothing.
std::string StartsLikeClause(Bytes start);

// Why a file that should be text in UTF-8 is not, as far as its start shows. Or nothing.
std::optional<std::string> WhyNotText(std::string_view file);

}  // namespace ftprove
