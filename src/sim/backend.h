// The simulator as a backend: a GPU in software that loads no driver and sees every lane.
#pragma once

#include "backend/backend.h"

extern const ls_backend ls_sim_backend;

// offers.c
bool ls_sim_offers(const ls_driver *driver, const char *name);
const ls_limits *ls_sim_limits(const ls_driver *driver);
