// Reads, wires and plans a lab, for a device with small limits. tools/fuzz gives its scratch folder
// the depth of assets/labs, so the built-in labs find their shaders from there.
#include "fuzz/fuzz.h"
#include "lab/plan/planner.h"

static const ls_device_info *small_device(void) {
    static ls_device_info info;
    if (!info.name[0]) {
        ls_device *device = fuzz_open_simulator();
        info = *ls_device_get_info(device);
        info.limits.buffer_bytes = info.limits.storage_range_bytes = LS_MIB / 4;
        info.limits.image_size = 1024;
        ls_device_close(device);
    }
    return &info;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ls_error error = {0};
    lab_description lab;
    lab_request request = {.device = small_device(), .shows_stages = size % 4 == 0};
    wired_lab wired = {0};
    lab_planner planner = {0};
    fuzz_check(lab_read(NULL, fuzz_file("lab.yaml", bytes, size), &lab, &error) &&
                   lab_wire(&lab, &request, &wired, &error) && lab_planner_init(&planner, &wired) &&
                   lab_plan_frame(&planner, 0) && lab_plan_frame(&planner, 1) &&
                   lab_plan_expectations(&planner),
               &error);
    lab_planner_finish(&planner);
    wired_finish(&wired);
    lab_finish(&lab);
    return 0;
}
