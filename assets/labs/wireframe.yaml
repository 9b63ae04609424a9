title: A wireframe over a solid surface in one pass, by a geometry shader
about: >
  No line is drawn here. The geometry shader sees whole triangles, and gives each corner its distance
  from the opposite side; the rasterizer blends those, so every pixel knows how near an edge it is.
  The wires come out smooth, of any `width`, and hidden where the surface hides them. Compare with
  `polygon: line`, or `discard` the pixels between the wires.

size: [800, 450]

params:
  width: {default: 1.2, min: 0.2, max: 8} # pixels
  light: [-0.48, 0.64, 0.6]

camera: {eye: [0, 0, 10], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: wires
    draw:
      - ../../shaders/graphics/mesh.vert
      - ../../shaders/graphics/wireframe.geom
      - ../../shaders/graphics/wireframe.frag
    objects:
      - {mesh: {shape: sphere, detail: 16}, scale: 1.3, rotate: [0, 20 * time, 0],
         translate: [-2.4, -0.005, 0],
         set: {tint: [1, 0.7, 0.3, 1]}}
      - {mesh: ../meshes/knot.obj, scale: 1.92, rotate: [0, 20 * time, 0],
         translate: [1.45, -0.1, 0],
         set: {tint: [0.3, 0.85, 1, 1]}}
    cull: back
    samples: 4

expect:
  - {pass: wires, counter: geometry_primitives, equals: {counter: input_primitives}}
  # The sphere's equator is an edge along the middle of row 225. Three pixels above it is the face,
  # which has at most 40% of the wire's colour.
  - {image: screen, at: [185, 225], equals: [1, 0.7, 0.3, 1], tolerance: {absolute: 0.1}}
  - {image: screen, at: [185, 222], at_most: [0.4, 0.4 * 0.7, 0.4 * 0.3, 1]}
