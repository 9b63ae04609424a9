title: A field of columns from one cube and one draw
about: >
  The mesh has 12 triangles, and the draw asks for many instances of it. The vertex shader finds each
  copy's place from `gl_InstanceIndex`, and its colour from a buffer that input assembly reads once
  an instance. Raise `columns` and `rows` and watch the counters grow while the number of draws stays
  at one. Then fill `hues` with `random: [0, 1]`.

size: [800, 450]

params:
  columns: {default: 49, min: 2, max: 201}
  rows: {default: 33, min: 1, max: 201}
  swell: {default: 1.2, min: 0, max: 2}
  light: [-0.48, 0.8, 0.36]

camera: {eye: [0, 6, 8], target: [0, 0, 0], fov: 30}

buffers:
  hues: {type: f32, count: columns * rows, series: [0, 1.0 / (columns * rows - 1)]}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: field
    draw: [../../shaders/graphics/instancing.vert, ../../shaders/graphics/matte.frag]
    mesh: {shape: cube}
    instances: columns * rows
    per_instance: {hue: {buffer: hues}}
    cull: back
    samples: 4

# This camera shows (x, y, z) at the pixel (400 + 840 x / d, 225 - 840 (0.8 y - 0.6 z) / d), where
# d = 10 - 0.6 y - 0.8 z. The top of a column is lit by 0.3 + 0.7 * 0.8 = 0.86.
expect:
  - {pass: field, counter: input_primitives, equals: 12 * columns * rows}
  # The middle instance has hue 1/2, and its top at (0, 1.3, 0). The last: 1, at (3.36, 0.37, 2.24).
  - {image: screen, at: [400, 130], equals: [0.86 * 0.65, 0.86 * 0.6, 0.86 * 0.8, 1],
     tolerance: {absolute: 0.01}}
  - {image: screen, at: [753, 335], equals: [0.86 * 0.1, 0.86 * 0.9, 0.86 * 1.1, 1],
     tolerance: {absolute: 0.01}}
