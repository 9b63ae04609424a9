// Finds a device for a lab, and wires the lab for it.
#include "cli/lab_job.h"
#include "cli/simulation.h"
#include "gpu/unstable.h"
#include "shader/features.h"

#include <strings.h>

static void close_device(cli_lab_job *job) {
    ls_device_close(job->device);
    job->device = NULL;
}

void cli_lab_job_finish(cli_lab_job *job) {
    close_device(job);
    ls_device_close(job->quick_simulator);
    ls_device_close(job->test_simulator);
}

static bool wire_for_device(cli_lab_job *job, const lab_description *lab, wired_lab *wired) {
    job->request.device = job->device ? ls_device_get_info(job->device) : NULL;
    return lab_wire(lab, &job->request, wired, wired->error) && cli_check_saves(job, wired) &&
           cli_read_questions(job->call, wired, &job->questions) &&
           (job->purpose != CLI_EXPLAINS || cli_ask_for_explanation(job, wired));
}

// --quick wants the simulator and a Vulkan device, so naming the simulator leaves that one open.
static ls_device *open_for_data(cli_lab_job *job, uint32_t needs, ls_error *error) {
    ls_device_desc desc = cli_device_desc(job->call, needs);
    desc.select = strcasecmp(ls_device_selection(&desc), LS_SIM_NAME) ? desc.select : "";
    ls_device *device = cli_open_described(job->call, &desc, false, error);
    if (device && ls_device_probe(device)) {
        (void)LS_FAIL(error, LS_ERROR_UNSUPPORTED,
                      "--quick needs a Vulkan device that can run this lab, for its data");
        ls_error_hint(error, "%s, or check a smaller size without --quick",
                      LOCKSTEP_VULKAN ? "install Mesa's lavapipe (package mesa-vulkan-drivers)"
                                      : "build Lockstep with -DLOCKSTEP_VULKAN=ON");
    } else if (device && !job->quick_simulator) {
        job->quick_simulator =
            cli_open_described(job->call, &(ls_device_desc){LS_SIM_NAME}, true, error);
    }
    if (device && !ls_device_probe(device) && job->quick_simulator)
        return device;
    ls_device_close(device);
    return NULL;
}

static ls_device *open_device(cli_lab_job *job, bool on_simulator, uint32_t needs,
                              ls_error *error) {
    if (job->call->options[CLI_QUICK])
        return open_for_data(job, needs, error);
    if (on_simulator)
        return cli_open_simulator(job->call,
                                  job->purpose == CLI_CHECKS     ? "`check` without --quick"
                                  : job->purpose == CLI_EXPLAINS ? "`explain` without --quick"
                                                                 : "this lab",
                                  error);
    return cli_open_device(job->call, needs, error);
}

bool cli_choose_device(cli_lab_job *job, bool on_simulator, ls_error *error) {
    on_simulator |= job->purpose >= CLI_CHECKS;
    if (!job->device || job->is_only_for_one_lab ||
        (on_simulator && !ls_device_probe(job->device))) {
        close_device(job);
        job->device = open_device(job, on_simulator, 0, error);
        job->is_only_for_one_lab = on_simulator;
        job->had_device |= job->device != NULL;
    }
    return job->device;
}

// A shader may adapt to the device through its macros, so the lab is wired for the best device
// first. Only if that one lacks something is another sought, and the lab wired again.
bool cli_wire_and_choose(cli_lab_job *job, const lab_description *lab, bool on_simulator,
                         wired_lab *wired) {
    ls_error no_device, *error = wired->error;
    on_simulator |=
        job->purpose >= CLI_CHECKS || (lab->device.text && !job->call->options[CLI_DEVICE]);
    cli_choose_device(job, on_simulator, &no_device);
    if (!wire_for_device(job, lab, wired)) // a mistake in the lab outranks a missing device
        return false;
    if (!job->device) {
        *error = no_device;
        return false;
    }
    if (ls_require_features(job->request.device, wired->needs, error))
        return true;
    ls_device *other =
        on_simulator && !job->quick_simulator ? NULL : open_device(job, false, wired->needs, error);
    if (!other) {
        ls_error_locate(error, (ls_place){.file = lab->path});
        return false;
    }
    wired_finish(wired);
    wired->error = error;
    close_device(job);
    job->device = other;
    job->is_only_for_one_lab = true;
    return wire_for_device(job, lab, wired);
}
