title: The same six vertices as points, lines, triangles, a strip and a fan
about: >
  Input assembly groups vertices into primitives, and `topology` says how. A list uses each vertex
  once. A strip or a fan reuses the vertices before, so six give four triangles rather than two.
  Compare `input_primitives` among the passes. Then take away the strip's `indices`, which zigzag
  across the hexagon, or put -1 among them to restart the strip.

size: [800, 450]

params:
  radius: {default: 80.0, min: 20, max: 110}
  point_size: {default: 10.0, min: 1, max: 32}

images:
  labels: {file: ../textures/topologies-labels.png}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: points
    topology: points
    set: {cell: [150, 105]}
    draw: &shaders [../../shaders/graphics/topologies.vert, ../../shaders/graphics/topologies.frag]
    mesh: &hexagon
      color: &colors [[1, 0.45, 0.2], [1, 0.8, 0.3], [0.3, 0.8, 0.6],
                      [0.2, 0.6, 1], [0.7, 0.5, 1], [1, 0.5, 0.7]]
    samples: 4

  - {name: lines, topology: lines, set: {cell: [400, 105]}, draw: *shaders, mesh: *hexagon,
     samples: 4}
  - {name: line_strip, topology: line_strip, set: {cell: [650, 105]}, draw: *shaders,
     mesh: *hexagon, samples: 4}
  - {name: triangles, topology: triangles, set: {cell: [150, 325]}, draw: *shaders, mesh: *hexagon,
     samples: 4}
  - {name: strip, topology: triangle_strip, set: {cell: [400, 325]}, draw: *shaders, samples: 4,
     mesh: {color: *colors, indices: [0, 1, 5, 2, 4, 3]}}
  - {name: fan, topology: triangle_fan, set: {cell: [650, 325]}, draw: *shaders, mesh: *hexagon,
     samples: 4}

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # n vertices make n points, n / 2 lines, n - 1 joined lines, n / 3 triangles, n - 2 joined ones.
  - {pass: points, counter: input_primitives, equals: 6}
  - {pass: lines, counter: input_primitives, equals: 3}
  - {pass: line_strip, counter: input_primitives, equals: 5}
  - {pass: triangles, counter: input_primitives, equals: 2}
  - {pass: strip, counter: input_primitives, equals: 4}
  - {pass: fan, counter: input_primitives, equals: 4}
  # The hexagon's area is 2.598 r^2, at 4 samples a pixel. The list covers a third of it.
  - {pass: triangles, counter: samples_passed, equals: 4 * 2.598 * radius * radius / 3,
     tolerance: {relative: 0.02}}
  - {pass: strip, counter: samples_passed, equals: 4 * 2.598 * radius * radius,
     tolerance: {relative: 0.02}}
  - {pass: fan, counter: samples_passed, equals: 4 * 2.598 * radius * radius,
     tolerance: {relative: 0.02}}
