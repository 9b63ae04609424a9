// Linked into every program of a sanitizer build, so that the leak checker blames only our code.

int dlclose(void *library);
const char *__lsan_default_suppressions(void); // NOLINT(bugprone-reserved-identifier)

// Drivers keep pointers in their globals. Unloading one would make that memory look leaked.
int dlclose(void *library) {
    (void)library;
    return 0;
}

const char *__lsan_default_suppressions(void) { // NOLINT(bugprone-reserved-identifier)
    return "leak:libVkLayer_khronos_validation\nleak:libvulkan_lvp\nleak:libvk_swiftshader\n";
}
