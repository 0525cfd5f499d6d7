#pragma once

#include <opencv2/core.hpp>
#include <opencv2/core/ocl.hpp>
#include <opencv2/imgproc.hpp>
#include <stdexcept>

// In both functions, `program` is opencv_umat.cl, already built. The images have the type CV_8UC3,
// three bytes to a pixel, and each may be a region of a larger one.

// Runs the kernel dither from `src` into `dst`. If `dst` has the size and type of `src`, its pixels
// are overwritten where they are. Otherwise it is given new memory.
void dither(const cv::ocl::Program& program, const cv::UMat& src, cv::UMat& dst);

// Turns `picture` into squares of block × block pixels, in eight colours. Its sides are multiples
// of `block`, and at least 11 times as long.
void pixel_art(const cv::ocl::Program& program, cv::UMat& picture, int block);
