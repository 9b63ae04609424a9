#version 450
// The vertex shader for loose files that bring none. It writes whichever attributes the next stage
// declares, where that stage has them: Lockstep defines NORMAL_AT as the location, NORMAL_TYPE as
// the type, and so on. Positions and directions are in world space.
#ifndef ADAPTED
#define POSITION_AT 0
#define POSITION_TYPE vec3
#define NORMAL_AT 1
#define NORMAL_TYPE vec3
#define UV_AT 2
#define UV_TYPE vec2
#define COLOR_AT 3
#define COLOR_TYPE vec4
#ifndef NO_MESH
#define EMISSIVE_UV_AT 4
#define EMISSIVE_UV_TYPE vec2
#endif
#endif

#ifdef POSITION_AT
layout(location = POSITION_AT) out POSITION_TYPE out_position;
#endif
#ifdef NORMAL_AT
layout(location = NORMAL_AT) out NORMAL_TYPE out_normal;
layout(location = 1) in vec3 normal;
#endif
#ifdef UV_AT
layout(location = UV_AT) out UV_TYPE out_uv;
#endif
#ifdef COLOR_AT
layout(location = COLOR_AT) out COLOR_TYPE out_color;
layout(location = 3) in vec4 color;
#endif
#ifdef TANGENT_AT
layout(location = TANGENT_AT) out TANGENT_TYPE out_tangent;
layout(location = 4) in vec4 tangent;
#endif
#ifdef EMISSIVE_UV_AT
layout(location = EMISSIVE_UV_AT) out EMISSIVE_UV_TYPE out_emissive_uv;
layout(location = 5) in vec2 emissive_uv;
#endif

#ifndef NO_MESH
layout(location = 0) in vec3 position;
#ifdef UV_AT
layout(location = 2) in vec2 uv;
#endif
layout(set = 3, binding = 0) uniform Transforms { mat4 model, view, projection; };
#endif

void main() {
#ifdef NO_MESH // one triangle that covers the screen
    vec2 uv = vec2(gl_VertexIndex == 2 ? 2 : 0, gl_VertexIndex == 1 ? 2 : 0);
    vec4 world = vec4(2 * uv - 1, 0, 1);
    gl_Position = world;
#else
    vec4 world = model * vec4(position, 1);
    gl_Position = projection * view * world;
#endif
    gl_PointSize = 2;
#if defined(BESIDE_OPENGL) && defined(NO_MESH) // where y points up, and z = 0 is halfway
    world.y = -world.y;
    gl_Position.z = 0.5;
#endif

#ifdef POSITION_AT
    out_position = POSITION_TYPE(world);
#endif
#ifdef NORMAL_AT
    out_normal = NORMAL_TYPE(vec4(mat3(model) * normal, 0));
#endif
#ifdef UV_AT
    out_uv = UV_TYPE(vec4(uv, 0, 1));
#ifdef BESIDE_OPENGL
    out_uv.y = 1 - uv.y;
#endif
#endif
#ifdef COLOR_AT
    out_color = COLOR_TYPE(color);
#endif
#ifdef TANGENT_AT
    out_tangent = TANGENT_TYPE(vec4(mat3(model) * tangent.xyz, tangent.w));
#endif
#ifdef EMISSIVE_UV_AT
    out_emissive_uv = EMISSIVE_UV_TYPE(vec4(emissive_uv, 0, 1));
#ifdef BESIDE_OPENGL
    out_emissive_uv.y = 1 - emissive_uv.y;
#endif
#endif
}
