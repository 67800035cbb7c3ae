#pragma once

#include "layouts/search/trial.h"

namespace ftprove {

struct Placed {
  Attempt attempt;  // The rivals that it has left fit just as well as its guesses.
  Breaches breaches;
};

// For an attempt that reads the file whole: settles where in its record each change is.
Placed PlaceChanges(Trial& trial, Attempt attempt);

}  // namespace ftprove
