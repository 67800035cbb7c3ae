#pragma once

#include "layouts/search/placing.h"

// What to tell the user of a layout under which the file is whole.
namespace ftprove {

// Why the file may just as well be damaged. Empty if the layout is to be believed.
std::string WhyNotBelieved(const Trial& trial, const Placed& placed);

// The layout file, with a comment on all that is uncertain.
std::string AnswerText(const Trial& trial, const Placed& placed, bool reached_bound);

}  // namespace ftprove
