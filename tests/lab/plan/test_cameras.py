"""Cameras and objects, against matrices written out from their definitions."""

import numpy as np
import pytest

RECORD = """
    #version 450
    layout(location = 0) in vec3 position;
    layout(binding = 0) buffer Seen { mat4 seen[]; };
    layout(binding = 1) uniform U {
        mat4 model, view, projection, light_projection; vec3 camera_position; };
    layout(push_constant) uniform P { uint slot; };
    void main() {
        seen[slot] = model;
        seen[3] = view; seen[4] = projection; seen[5] = light_projection;
        seen[6][0] = vec4(camera_position, 0);
        gl_Position = vec4(position, 0);
    }
"""


def rotation(axis, degrees):
    matrix, c, s = np.eye(4), np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix[[a, a, b, b], [a, b, a, b]] = c, -s, s, c
    return matrix


@pytest.fixture
def matrices(lockstep, need):
    need("graphics_stores")
    lockstep.write("record.vert", RECORD)

    def run(camera, *options):
        lockstep.write("lab.yaml", f"""
            size: [200, 100]
            camera: {camera}
            cameras: {{light: {{ortho: 4, near: 1, far: 9}}}}
            buffers: {{seen: {{shape: [7, 4, 4]}}}}
            images: {{tall: {{size: [10, 40], format: d32}}}}
            passes:
              - {{draw: record.vert, target: none, depth: {{image: tall}}, camera: light,
                 mesh: {{shape: cube}}, set: {{slot: 2}}}}
              - draw: record.vert
                target: none
                set: {{slot: 0}}
                objects:
                  - {{mesh: {{shape: cube}}, scale: [2, 3, 4], rotate: [10, 20, 30 + 60 * time],
                     translate: [5, 6, 7]}}
                  - {{mesh: {{shape: cube}}, scale: 0.5, set: {{slot: 1}}}}
        """)
        lockstep("run", ".", "--save", "seen=seen.npy", *options)
        return np.load(lockstep.folder / "seen.npy").transpose(0, 2, 1)
    return run


def test_objects_are_scaled_then_rotated_about_x_y_z_then_moved(matrices):
    seen = matrices("{}", "--time", 0.5)
    want = rotation(2, 60) @ rotation(1, 20) @ rotation(0, 10) @ np.diag([2, 3, 4, 1])
    want[:3, 3] = 5, 6, 7
    assert np.allclose(seen[0], want, atol=1e-5)
    assert np.allclose(seen[1], np.diag([0.5, 0.5, 0.5, 1]))


def test_the_projection_flips_y_and_maps_depth_to_0_and_1(matrices):
    seen = matrices("{eye: [3, 0, 0], target: [0, 0, 0], fov: 90, near: 1, far: 5}")

    def project(point):
        clip = seen[4] @ seen[3] @ np.append(point, 1)
        return clip[:3] / clip[3]
    assert np.allclose(project([2, 1, -2]), [1, -1, 0], atol=1e-5)  # near, up and to the right
    assert np.allclose(project([-2, -5, 0]), [0, 1, 1], atol=1e-5)
    assert np.allclose(seen[6][:3, 0], [3, 0, 0])


def test_a_named_camera_keeps_the_aspect_of_its_own_pass(matrices):
    want = [[2, 0, 0, 0], [0, -0.5, 0, 0], [0, 0, -1 / 8, -1 / 8], [0, 0, 0, 1]]
    assert np.allclose(matrices("{}")[5], want)


@pytest.mark.parametrize("size", ["200x100", "50x200"])
def test_without_a_camera_every_object_is_framed(matrices, size):
    seen = matrices("{}", "--size", size)
    corners = np.array([[x, y, z, 1] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]).T
    clip = seen[4] @ seen[3] @ np.hstack([seen[0] @ corners, seen[1] @ corners])
    x, y, z = clip[:3] / clip[3]
    assert 1 / 3 < max(abs(x).max(), abs(y).max()) < 1 and 0 < z.min() and z.max() < 1
