/// \file
/// Marks the function of a module that os::find_symbol() is to find.
#pragma once

#ifdef _WIN32
#define WORKBOOK_EXPORT extern "C" __declspec(dllexport)
#else
#define WORKBOOK_EXPORT extern "C" __attribute__((visibility("default")))
#endif
