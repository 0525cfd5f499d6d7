// Play a device without double precision. An answer that asks for it first still builds.
#undef cl_khr_fp64
#undef __opencl_c_fp64
#define double double_is_optional
#define double2 double_is_optional
#define double3 double_is_optional
#define double4 double_is_optional
#define double8 double_is_optional
#define double16 double_is_optional
