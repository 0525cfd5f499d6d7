/// \file
/// JPEG files, as cameras write them.
#pragma once

#include <string>

#include "ocl/picture.hpp"

namespace workbook {

/// Turned as its Exif data says, since a camera stores every picture the same way up.
/// Throws std::runtime_error, naming the file and the cause, if it cannot be read.
ocl::ColourPicture read_jpeg(const std::string& path, const ocl::AdmitSize& admit);

}  // namespace workbook
