// What most tests include.
#include "source.h"

#define GTEST_HAS_PTHREAD 1 // As its CMake package does.
#include <gmock/gmock.h>
#include <rapidcheck.h>
