"""Every demo passes as a student's copy, and fails when its technique is taken out."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import yaml
from PIL import Image

from conftest import PROGRAM, Lockstep

LISTING = subprocess.run([PROGRAM, "list", "--json"], capture_output=True, check=True).stdout
LABS = [lab["name"] for lab in json.loads(LISTING)["labs"] if "/" not in lab["name"]]

# For each lab, named ways to take its technique out: (file, text, replacement).
SABOTAGES = {
    "blend-order": {
        "no blending": ("lab.yaml", "blend: alpha", "blend: none"),
        "far disc in front": ("lab.yaml", "[-2.2, -0.1, -1]", "[-2.2, -0.1, 2]"),
    },
    "blinn-phong": {
        "no cosine": ("blinn-phong.frag", "max(dot(normal, to_light), 0)", "1"),
        "no halfway vector": ("blinn-phong.frag", "normalize(to_light + to_eye)",
                              "reflect(-to_light, normal)"),
    },
    "blur": {
        "no blur down": ("blur.comp", "lane + offset]", "lane + offset * axis.x]"),
        "no halo": ("blur.comp", "(i - RADIUS)", "clamp(i - RADIUS, 0, TILE - 1)"),
    },
    "compute-raster": {
        "no depth test": ("compute-raster.comp", "uint(depth * DEPTH_STEPS)", "0u"),
        "nothing in view": ("lab.yaml", "near: 2, far: 6", "near: 1, far: 2"),
    },
    "depth-fighting": {
        "near plane not moved": ("lab.yaml", "near: 1,", "near: close_near,"),
        "no bias": ("lab.yaml", "bias: [-16, -1]", "bias: [0, 0]"),
        "no fighting": ("lab.yaml", "near: close_near", "near: 1"),
    },
    "divergence": {
        "no third level": ("divergence.comp", "DEPTH > 2", "DEPTH > 3"),
        "warps agree": ("divergence.comp", "path = i / run_length", "path = i / 32"),
    },
    "instancing": {
        "one instance": ("lab.yaml", "instances: columns * rows", "instances: 1"),
        "no attribute": ("instancing.vert", ", hue)", ", 0 * hue)"),
    },
    "mipmaps": {
        "no mipmaps": ("lab.yaml", "mipmaps: true", "mipmaps: false"),
        "never linear": ("lab.yaml", "filter: linear}", "filter: nearest}"),
    },
    "multisampling": {
        "one sample": ("lab.yaml", "samples: 4", "samples: 1"),
    },
    "n-body": {
        "a tile missed": ("n-body-pull.comp", "first = 0", "first = TILE"),
        "no motion": ("n-body-move.comp", "+= time_step", "+= 0 * time_step"),
        "not drawn": ("lab.yaml", "field: position}}", "field: velocity}}"),
    },
    "normal-mapping": {
        "no map": ("normal-mapping.frag", "strength * bump.xy", "0, 0"),
        "no tangent space": ("normal-mapping.frag", "to_world * vec3", "vec3"),
    },
    "normals": {
        "not along the normal": ("normals.geom", "normalize(corner[i].normal)", "vec3(0, 1, 0)"),
    },
    "pbr": {
        "no distribution": ("pbr.frag", "d = distribution(dot(n, h), alpha)", "d = 1 / PI"),
        "no masking": ("pbr.frag", "cosine / mix(cosine, 1, alpha / 2)", "1"),
    },
    "pipeline": {
        "no texture": ("pipeline.frag", "texture(scales, fragment.uv).rgb", "vec3(0.8)"),
        "no diffuse light": ("pipeline.frag", "1.15 * diffuse", "0"),
        "no shading": ("pipeline.frag", "1.15 * diffuse", "1.15"),
        "no highlight": ("pipeline.frag", "0.7 * highlight", "0"),
        "nothing breaks loose": ("pipeline.geom", "+ drift", ""),
    },
    "shadow-map": {
        "no shadows": ("shadow-map.frag", " * sunlit(surface.world)", ""),
        "no bias": ("lab.yaml", "bias: [2, slope_bias]", "bias: [0, 0]"),
    },
    "skybox": {
        "no sky": ("lab.yaml", "test: less_equal", "test: never"),
        "no reflection": ("mirror.frag", "reflect(sight, normalize(surface.normal))", "sight"),
    },
    "sprites": {
        "not facing the camera": ("sprites.geom",
                                  "view * vec4(point[0].world, 1) + vec4(radius * offset, 0, 0)",
                                  "view * vec4(point[0].world + vec3(radius * offset, 0), 1)"),
    },
    "stencil-outline": {
        "no stencil test": ("lab.yaml", "test: not_equal", "test: always"),
        "hidden parts unmarked": ("lab.yaml", "depth_fail: replace", "depth_fail: keep"),
    },
    "topologies": {
        "no strip": ("lab.yaml", "topology: triangle_strip", "topology: triangles"),
        "no fan": ("lab.yaml", "topology: triangle_fan", "topology: triangles"),
    },
    "transforms": {
        "no rotation": ("transforms.vert", " * rotation_about_y(radians(turn))", ""),
        "wrong order": ("transforms.vert", "to_world * link", "link * to_world"),
    },
    "triangle": {
        "no interpolation": ("varying-color.frag", "in vec3", "flat in vec3"),
    },
    "unified": {
        f"{stage.lower()} stage uncounted": (f"unified.{suffix}", f"count_invocation({stage});", "")
        for stage, suffix in [("VERTEX", "vert"), ("GEOMETRY", "geom"), ("FRAGMENT", "frag"),
                              ("COMPUTE", "comp")]
    },
    "wireframe": {
        "no distances": ("wireframe.geom", " * twice_area / base", ""),
    },
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    return Lockstep(tmp_path_factory.mktemp("originals"))


@pytest.fixture
def copy(lockstep, originals, lab):
    """The test's own copy of a lab. `new` compiles every shader, so it runs only once for each."""
    if not (originals.folder / lab).exists():
        originals("new", lab, lab)
    return shutil.copytree(originals.folder / lab, lockstep.folder / "copy")


def judge(lockstep, *options, validate=True):
    """Tests the copy, and returns the exit status and the expectations that were judged."""
    done = lockstep("test", "copy", "--json", *options, status=None, validate=validate)
    report = json.loads(done.stdout)
    if done.returncode == 3:
        pytest.skip(report["error"]["message"])
    assert done.returncode in (0, 1), done.stderr
    return done.returncode, [each for each in report["expectations"] if not each.get("skipped")]


def test_every_lab_has_a_sabotage():
    assert sorted(LABS) == sorted(lab for lab, sabotages in SABOTAGES.items() if sabotages)


@pytest.mark.parametrize("lab", LABS)
def test_a_copy_describes_itself_and_passes(lockstep, copy, lab):
    description = yaml.safe_load((copy / "lab.yaml").read_text())
    assert description["title"] and description["about"] and description["expect"]
    status, judged = judge(lockstep)
    assert [each["message"] for each in judged if not each["passed"]] == []
    assert judged and status == 0


@pytest.mark.parametrize("lab, name", [(lab, name) for lab in SABOTAGES for name in SABOTAGES[lab]])
def test_sabotage_fails_an_expectation(lockstep, copy, lab, name):
    file, text, replacement = SABOTAGES[lab][name]
    path = copy / file
    source = path.read_text()
    assert text in source
    path.write_text(source.replace(text, replacement))
    device = "sim" if name == "warps agree" else 0  # which shows in a counter alone
    status, judged = judge(lockstep, "--device", device, validate=False)
    assert status == 1 and not all(each["passed"] for each in judged)


@pytest.mark.parametrize("heading", [0.1, -2.6])
def test_compute_raster_agrees_with_fixed_function(lockstep, heading):
    lockstep("run", "compute-raster", "--set", f"heading={heading}",
             "--save", "drawn=drawn.png", "--save", "computed=computed.png",
             "--save", "covered=covered.npy", "--save", "agreeing=agreeing.npy")
    drawn, computed = (np.asarray(Image.open(lockstep.folder / name), dtype=int)
                       for name in ("drawn.png", "computed.png"))
    covered = (drawn[..., 3] > 0) | (computed[..., 3] > 0)
    agreeing = covered & (np.abs(drawn - computed).max(axis=-1) <= 2)
    assert covered.mean() > 0.2
    assert agreeing.sum() >= 0.99 * covered.sum()
    assert np.load(lockstep.folder / "covered.npy").item() == covered.sum()
    assert np.load(lockstep.folder / "agreeing.npy").item() == agreeing.sum()
