// The list of devices, for people and for scripts.
#pragma once

#include <lockstep/device.h>

void report_devices_text(const ls_device_info *infos, size_t count, FILE *to);
void report_devices_json(const ls_device_info *infos, size_t count, FILE *to);
