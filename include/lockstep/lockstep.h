// Lockstep's C library: open a device, make resources and pipelines, record commands into a
// stream, submit it, and wait for the ticket. Barriers and image layouts are derived for you.
//
// Descriptors  Objects are made from a struct whose zeros are good defaults. Write it with
//              designated initialisers, as fields may be added. The library copies what it needs,
//              so nothing that a descriptor points to has to outlive the call.
// Errors       A call that can fail returns NULL, false or 0 and fills its `ls_error`, which may
//              be NULL. Recording cannot fail: its first error comes out of ls_submit.
// Ownership    Every destroy function accepts NULL, and may be called while the device still uses
//              the object. Closing a device destroys whatever was made on it.
// Threads      A device and its objects belong to one thread at a time. Devices are independent.
#ifndef LOCKSTEP_LOCKSTEP_H
#define LOCKSTEP_LOCKSTEP_H

#include <lockstep/device.h>
#include <lockstep/error.h>
#include <lockstep/kernels.h>
#include <lockstep/pipeline.h>
#include <lockstep/resources.h>
#include <lockstep/shader.h>
#include <lockstep/stream.h>

#endif
