#pragma once

#include "sample/editor.h"

// Mutations of a .modelbin. Each writes the container anew, so that its offsets stay in step.
namespace ftprove::fuzz {

// Adds, removes, moves or resizes a blob or a metadata record.
void MutateBlobs(sample::FileBytes& file, sample::Random& random);

// Doubles or removes an entry. Returns false if it does not lie inside one blob's data.
bool ResizeInBlob(sample::FileBytes& file, sample::EntryPlace entry, bool grow);

}  // namespace ftprove::fuzz
