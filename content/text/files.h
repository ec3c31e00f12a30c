#pragma once

#include "os/files.h"

namespace tactus::content {

using os::mebibyte;
using os::read_file;
using os::read_file_contents;
using os::write_file;

} // namespace tactus::content
