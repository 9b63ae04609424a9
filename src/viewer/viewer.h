// A lab in a window, with panels to look into it, reloaded whenever one of its files is saved.
#pragma once

#include "lab/loose/loose.h"

typedef struct viewer_options {
    lab_loose_files source; // one lab, or loose files
    lab_request request;    // `frames`, if given, is how many to show before closing
    ls_device_desc device;
    void (*on_busy)(bool is_busy); // as in ls_device_extras
    bool hides_panels, starts_paused, skips_vsync;
} viewer_options;

// Whether a window can be opened at all. If not, the error says why.
bool viewer_has_display(ls_error *error);

// Returns when the window is closed. It fails only if the first lab cannot be shown, or the window
// itself fails; later errors are shown in the window.
bool viewer_run(const viewer_options *options, ls_error *error);
