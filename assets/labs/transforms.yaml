title: Scaling, rotation and translation, composed into a spiral
about: >
  Every cube is the same mesh. One matrix, a translation times a rotation times a scaling, leads
  from each cube to the next, as from one joint of an arm to the next; `view` and `projection` then
  take the world to the screen. Move `turn`, `shrink` and `stride`. Then swap the translation and
  the rotation in the shader: matrices do not commute.

size: [800, 450]

params:
  stride: {default: 1.3, min: 0, max: 2}
  turn: {default: 30.0, min: -90, max: 90} # degrees
  shrink: {default: 0.92, min: 0.7, max: 1}
  cubes: {default: 36, min: 1, max: 64}
  light: [-0.36, 0.8, 0.48]

camera: {eye: [0, 6, 8], target: [0, 0, 0], fov: 30}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: floor
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/floor-grid.frag]
    objects: [{mesh: {shape: plane}, scale: 6, set: {tint: [0.25, 0.32, 0.48, 1]}}]
    samples: 4
    depth: {write: false}
    blend: alpha

  - name: chain
    draw: [../../shaders/graphics/transforms.vert, ../../shaders/graphics/matte.frag]
    objects: [{mesh: {shape: cube}, translate: [-1.3, 0, 2]}]
    instances: cubes
    cull: back
    samples: 4

# This camera shows (x, y, z) at the pixel (400 + 840 x / d, 225 - 840 (0.8 y - 0.6 z) / d), where
# d = 10 - 0.6 y - 0.8 z. Cube k stands at the sum over j < k of 1.3 * 0.92^j (cos 30j, 0, -sin 30j)
# from the first, and is 0.92^k high. Its top is lit by 0.3 + 0.7 * 0.8 = 0.86.
expect:
  # The top of cube 3 is at (1.59, 0.78, 0.45), and that of cube 9 at (-1.24, 0.47, -0.86).
  - {image: screen, at: [545, 193], tolerance: {absolute: 0.01},
     equals: [0.86 * (0.6 + 0.4 * cos(0.9)), 0.86 * (0.6 + 0.4 * cos(5.4)), 0.86 * (0.6 + 0.4 * cos(3.9)), 1]}
  - {image: screen, at: [300, 153], tolerance: {absolute: 0.01},
     equals: [0.86 * (0.6 + 0.4 * cos(2.7)), 0.86 * (0.6 + 0.4 * cos(7.2)), 0.86 * (0.6 + 0.4 * cos(5.7)), 1]}
