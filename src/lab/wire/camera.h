// The matrices behind `model`, `view` and `projection`, by cglm. All are column-major.
#pragma once

#include "lab/read/description.h"

// A box around whatever a camera should frame. Zeros are an empty one.
typedef struct lab_bounds {
    bool any;
    float low[3], high[3];
    double origin[3]; // that the box counts from, and so must the camera
} lab_bounds;

void lab_bounds_add_point(lab_bounds *bounds, const float point[3]);
void lab_bounds_add_box(lab_bounds *bounds, const lab_bounds *box, const float model[16]);

typedef struct lab_viewpoint {
    float view[16], projection[16], position[3];
} lab_viewpoint;

// How the user has moved a camera from where the lab has it. Zeros leave it there.
typedef struct lab_orbit {
    float yaw, pitch; // radians about the target
    float zoom;       // the logarithm of how much closer
    float pan[2];     // right and up, in heights of the picture
} lab_orbit;

// Whatever the camera leaves unsaid is chosen so that it frames `bounds`.
bool lab_camera_viewpoint(const lab_camera *camera, const lab_scope *scope,
                          const lab_bounds *bounds, double aspect, lab_orbit orbit,
                          lab_viewpoint *viewpoint);

// Where an object stands, with all that never changes worked out beforehand.
typedef struct lab_placement {
    float model[16];           // if nothing moves
    struct lab_motion *motion; // otherwise
} lab_placement;

bool lab_placement_init(lab_placement *placement, const lab_object *object, const lab_scope *scope,
                        ls_arena *arena);

// Scales, rotates about x, then y, then z, and translates.
bool lab_placement_matrix(const lab_placement *placement, const lab_scope *scope, float model[16]);
