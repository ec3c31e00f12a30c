// What most tests include.
#include "source.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>
