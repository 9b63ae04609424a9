// Reads and plans an AmberScript file.
#include "amber/plan/plan.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static ls_device *device;
    device = device ? device : fuzz_open_simulator();
    ls_error error = {0};
    amber_script script;
    amber_plan plan = {&script, device, &error};
    results_run results = {0};
    fuzz_check(amber_read(fuzz_file("script.amber", bytes, size), &script, &error) &&
                   amber_make_plan(&plan, &results),
               &error);
    amber_plan_finish(&plan);
    results_run_finish(&results);
    amber_finish(&script);
    return 0;
}
