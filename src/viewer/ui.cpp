// The only C++ in Lockstep: Dear ImGui behind the functions of ui.h.
#include "viewer/ui.h"

#include <backends/imgui_impl_glfw.h>
#include <imgui.h>

#include <algorithm>
#include <vector>

namespace {

struct frame_data {
    std::vector<ui_picture> pictures; // the font, then the frame's own
    std::vector<ui_vertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<ui_draw> draws;
};

frame_data &frame() {
    return *static_cast<frame_data *>(ImGui::GetIO().UserData);
}

// Ids count from 1, since 0 means none. Their type is a pointer or an integer, by the version of
// Dear ImGui, and only C's cast fits both.
ImTextureID id_of(ui_picture picture) {
    frame().pictures.push_back(picture);
    return (ImTextureID)frame().pictures.size(); // NOLINT(performance-no-int-to-ptr)
}

ui_picture picture_of(const ImDrawCmd &command) {
    return frame().pictures[(size_t)command.GetTexID() - 1];
}

void scale_text(float scale) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::GetStyle().FontScaleMain = scale;
#else
    ImGui::GetIO().FontGlobalScale = scale;
#endif
}

// Two thin lines, since the place of AddRect's thickness differs between versions.
void frame_last_item() {
    ImVec2 least = ImGui::GetItemRectMin(), most = ImGui::GetItemRectMax();
    for (float out : {0.0F, 1.0F})
        ImGui::GetWindowDrawList()->AddRect({least.x - out, least.y - out},
                                            {most.x + out, most.y + out},
                                            IM_COL32(255, 180, 84, 255));
}

} // namespace

// The build puts this in place of glfwCreateStandardCursor. To GLFW, no cursor means the arrow.
extern "C" void *ui_default_cursor(int /*shape*/) {
    return nullptr;
}

void ui_init(GLFWwindow *window, const void **font, uint32_t *width, uint32_t *height) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = new frame_data;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplGlfw_InitForVulkan(window, true);
    unsigned char *pixels = nullptr;
    int size[2] = {};
    io.Fonts->GetTexDataAsRGBA32(&pixels, &size[0], &size[1]);
    io.Fonts->SetTexID(id_of({nullptr, UI_GLYPHS}));
    *font = pixels;
    *width = static_cast<uint32_t>(size[0]);
    *height = static_cast<uint32_t>(size[1]);
}

void ui_finish() {
    delete &frame();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void ui_begin_frame(float scale) {
    ImGuiStyle &style = ImGui::GetStyle();
    style = ImGuiStyle();
    style.FrameRounding = style.GrabRounding = 3;
    style.Colors[ImGuiCol_WindowBg] = ImVec4(0.09F, 0.10F, 0.13F, 0.94F);
    style.ScaleAllSizes(scale);
    scale_text(scale);
    frame().pictures.resize(1);
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

ui_mesh ui_end_frame() {
    ImGui::Render();
    const ImDrawData *data = ImGui::GetDrawData();
    frame_data &out = frame();
    out.vertices.clear();
    out.indices.clear();
    out.draws.clear();
    for (int i = 0; i < data->CmdListsCount; i++) {
        const ImDrawList *list = data->CmdLists[i];
        auto base = static_cast<uint32_t>(out.vertices.size());
        for (const ImDrawVert &vertex : list->VtxBuffer)
            out.vertices.push_back(
                {vertex.pos.x, vertex.pos.y, vertex.uv.x, vertex.uv.y, vertex.col});
        for (const ImDrawCmd &command : list->CmdBuffer) {
            const ImVec4 &clip = command.ClipRect;
            out.draws.push_back({picture_of(command),
                                 {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y},
                                 static_cast<uint32_t>(out.indices.size()),
                                 command.ElemCount});
            for (unsigned k = 0; k < command.ElemCount; k++)
                out.indices.push_back(base + command.VtxOffset +
                                      list->IdxBuffer.Data[command.IdxOffset + k]);
        }
    }
    return {data->DisplaySize.x, data->DisplaySize.y, out.vertices.data(), out.indices.data(),
            out.draws.data(),    out.vertices.size(), out.indices.size(),  out.draws.size()};
}

bool ui_wants_mouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool ui_wants_keys() {
    return ImGui::GetIO().WantTextInput;
}

void ui_begin_panel(const char *name, ui_box box, bool alarming) {
    ImGui::SetNextWindowPos({box.x, box.y});
    ImGui::SetNextWindowSize({box.width, box.height});
    ImVec4 background =
        alarming ? ImVec4(0.45F, 0.05F, 0.05F, 1) : ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, background);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::PopStyleColor();
    ImGui::PushItemWidth(box.width * 0.6F);
}

void ui_end_panel() {
    ImGui::PopItemWidth();
    ImGui::End();
}

void ui_begin_tooltip() {
    ImGui::BeginTooltip();
}

void ui_end_tooltip() {
    ImGui::EndTooltip();
}

bool ui_section(const char *title, bool open_at_first) {
    return ImGui::CollapsingHeader(title, open_at_first ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void ui_same_line() {
    ImGui::SameLine();
}

void ui_begin_group() {
    ImGui::BeginGroup();
}

void ui_end_group() {
    ImGui::EndGroup();
}

float ui_free_width() {
    return ImGui::GetContentRegionAvail().x;
}

void ui_text(const char *text) {
    ImGui::TextWrapped("%s", text);
}

void ui_faint_text(const char *text) {
    ImGui::TextColored({0.66F, 0.69F, 0.76F, 1}, "%s", text);
}

bool ui_button(const char *label) {
    return ImGui::Button(label);
}

bool ui_checkbox(const char *label, bool *value) {
    return ImGui::Checkbox(label, value);
}

bool ui_slider(const char *label, double *values, int count, double least, double greatest,
               bool whole) {
    return ImGui::SliderScalarN(label, ImGuiDataType_Double, values, count, &least, &greatest,
                                whole ? "%.0f" : "%.4g");
}

bool ui_choice(const char *label, int *chosen, const char *const *choices, int count) {
    return ImGui::Combo(label, chosen, choices, count, 24);
}

void ui_plot(const char *caption, const float *values, int count, int first, float height) {
    ImGui::PlotLines("##plot", values, count, first, caption, 0, FLT_MAX,
                     {ui_free_width(), height});
}

bool ui_image(ui_picture picture, float width, float height, ui_box part, bool framed) {
    ImGui::Image(id_of(picture), {width, height}, {part.x, part.y},
                 {part.x + part.width, part.y + part.height});
    if (framed)
        frame_last_item();
    return ImGui::IsItemClicked();
}

void ui_backdrop(ui_picture picture, ui_box box) {
    ImGui::GetBackgroundDrawList()->AddImage(id_of(picture), {box.x, box.y},
                                             {box.x + box.width, box.y + box.height});
}

bool ui_hovered(float *u, float *v) {
    ImVec2 mouse = ImGui::GetMousePos(), corner = ImGui::GetItemRectMin(),
           size = ImGui::GetItemRectSize();
    *u = (mouse.x - corner.x) / size.x;
    *v = (mouse.y - corner.y) / size.y;
    return ImGui::IsItemHovered();
}

void ui_lines(float height, size_t count,
              void (*write_line)(void *user, size_t line, char *text, size_t size), void *user) {
    ImGui::BeginChild("lines", {0, height}, true, ImGuiWindowFlags_HorizontalScrollbar);
    ImGuiListClipper clipper;
    clipper.Begin(
        static_cast<int>(std::min<size_t>(count, 1000000))); // floats cannot scroll further
    while (clipper.Step())
        for (int line = clipper.DisplayStart; line < clipper.DisplayEnd; line++) {
            char text[1024] = "";
            write_line(user, static_cast<size_t>(line), text, sizeof text);
            ImGui::TextUnformatted(text);
        }
    ImGui::EndChild();
}
