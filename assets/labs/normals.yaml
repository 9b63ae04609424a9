title: Normals made visible by a geometry shader
about: >
  The meshes are drawn twice. The second time, a geometry shader takes each triangle and emits lines
  in its place, one along each corner's normal: a stage can change both the kind and the number of
  primitives. Compare `input_primitives` with `geometry_primitives`, and vary `reach` and `detail`.
  Then emit a single line from each triangle's centre, along the cross product of two sides.

size: [800, 450]

params:
  reach: {default: 0.3, min: 0, max: 1}
  detail: {default: 28, min: 8, max: 64}
  light: [-0.48, 0.64, 0.6]
  tint: [0.1, 0.55, 0.7, 1]

camera: {eye: [0, 0, 10], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: surfaces
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/matte.frag]
    objects: &objects
      - {mesh: {shape: sphere, detail: detail}, scale: 1.3, rotate: [25, 20 * time, 0],
         translate: [-2.1, -0.005, 0]}
      - {mesh: {shape: torus, detail: detail}, scale: 1.65, rotate: [52 + 20 * time, 0, 25],
         translate: [1.8, 0, 0]}
    samples: 4

  - name: hairs
    draw:
      - ../../shaders/graphics/mesh.vert
      - ../../shaders/graphics/normals.geom
      - ../../shaders/graphics/varying-color.frag
    objects: *objects
    samples: 4

expect:
  - {pass: hairs, counter: geometry_primitives, equals: {counter: input_primitives, times: 3}}
  # The sphere's leftmost vertex is at x = 60, in the middle of row 225, and its normal runs 30
  # pixels further. Halfway along, the colour is halfway from root to tip. Past the tip is the wall.
  - {image: screen, at: [45, 225], equals: [1, 0.7, 0.4, 1], tolerance: {absolute: 0.04}}
  - {image: screen, at: [26, 225], at_most: [0.25, 0.25, 0.25, 1]}
