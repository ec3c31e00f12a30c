#pragma once

#include "content/load/level/landmarks.h"

namespace tactus::content {

/// Gives a level a placement for each object whose class has a type, with the variables that its properties set.
void place_objects(LevelSource& source, Landmarks& landmarks);

/// Once the physics has taken its share, warns of each class that nothing was made of.
void report_unmatched_classes(const LevelSource& source);

} // namespace tactus::content
