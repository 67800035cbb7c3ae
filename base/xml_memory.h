#pragma once

namespace ftprove {

// Gives the trees of large XML files huge pages. It replaces the allocator of pugixml for the whole
// process, so it is for a program to call, once, before anything is parsed.
void UseHugePagesForXml();

}  // namespace ftprove
