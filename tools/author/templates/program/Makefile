CFLAGS = -std=c99 -Wall -DCL_TARGET_OPENCL_VERSION=120

solution: main.c helpers.c helpers.h
	$(CC) $(CFLAGS) -o $@ main.c helpers.c -lOpenCL
