// What the Go files need beside the public header.
#ifndef BRIDGE_H
#define BRIDGE_H

#include "sightgrid.h"

// cgo cannot write const, but it keeps a typedef's name. With these, the C
// compiler checks every exported function against its public declaration.
typedef const void const_void;
typedef const char const_char;
typedef const int32_t const_int32;
typedef const sightgrid_vector const_vector;
typedef const sightgrid_box const_box;
typedef const sightgrid_place const_place;
typedef const sightgrid_options const_options;
typedef const sightgrid_player const_player;
typedef const sightgrid_client const_client;
typedef const sightgrid_pose const_pose;
typedef const sightgrid_tricks const_tricks;

enum { ERROR_SIZE = 1024 };

// This thread's ERROR_SIZE bytes for sightgrid_last_error.
__attribute__((visibility("hidden"))) char *error_buffer(void);

#endif
