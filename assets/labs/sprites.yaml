title: Points grown into sprites by a geometry shader
about: >
  The vertex shader makes only points. The geometry shader turns each into two triangles that face
  the camera, and the fragment shader paints a star on them. Their light is added, so they need no
  sorting. Change `count` and `radius`, and set `blend` to none to see the squares. Then add the
  offset before `view` rather than after it, and the sprites stop turning to face you.

size: [800, 450]

params:
  count: {default: 500, min: 1, max: 5000}
  radius: {default: 0.17, min: 0.02, max: 0.3}

camera: {eye: [0, 6, 8], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

passes:
  - name: stars
    draw:
      - ../../shaders/graphics/sprites.vert
      - ../../shaders/graphics/sprites.geom
      - ../../shaders/graphics/sprites.frag
    vertices: count
    topology: points
    depth: {test: always, write: false}
    blend: add
    clear: [0.02, 0.03, 0.07]

expect:
  - {pass: stars, counter: geometry_primitives, equals: 2 * count}
  # A square that faces the camera is not foreshortened: each covers (200 radius)^2 pixels.
  - {pass: stars, counter: samples_passed, equals: count * pow(200 * radius, 2),
     tolerance: {relative: 0.02}}
  # The first point is at the origin, and the heart of a star is white.
  - {image: screen, at: [400, 225], at_least: 0.95}
