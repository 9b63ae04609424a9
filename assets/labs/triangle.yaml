title: A first triangle, its colours blended by the rasterizer
about: >
  Three vertices go in, each with a position and a colour. The vertex shader runs three times. The
  fragment shader runs for each of the 72,000 pixels between them, and receives a blend of the three
  colours. Move a corner, and note that y points down. Then raise `zoom` until the corners are
  clipped, or write `flat` before `blended` in both shaders.

size: [800, 450]

params:
  zoom: {default: 1.0, min: 0.1, max: 3}

passes:
  - name: triangle
    draw: [../../shaders/graphics/triangle.vert, ../../shaders/graphics/varying-color.frag]
    mesh:
      position: [[0, -0.8], [-0.5, 0.8], [0.5, 0.8]]
      color: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]
    clear: [0.05, 0.07, 0.13]

expect:
  # Half the base of 400 pixels times the height of 360.
  - {pass: triangle, counter: samples_passed, equals: 400 * 360 / 2 * zoom * zoom,
     tolerance: {relative: 0.01}}
  # The centroid has a third of each colour. Halfway from there to the top, red has two thirds.
  - {image: screen, at: [400, 285], equals: [1 / 3.0, 1 / 3.0, 1 / 3.0, 1],
     tolerance: {absolute: 0.01}}
  - {image: screen, at: [400, 165], equals: [2 / 3.0, 1 / 6.0, 1 / 6.0, 1],
     tolerance: {absolute: 0.01}}
