title: A model through all six stages of the graphics pipeline
about: >
  Input assembly fetches the knot's triangles. The vertex shader places them in the world, and the
  geometry shader breaks loose those on the right. Rasterization finds their pixels, the fragment
  shader lights and textures each one, and output merge keeps the nearest and blends it in.
  Compare the counters of the stages. Then move `edge`, or change `cull` to back and see the
  inside of the tube vanish.

size: [1280, 640]

params:
  edge: {default: 0.22, min: -1.2, max: 1.2} # where the surface starts to break up
  scatter: {default: 1.0, min: 0, max: 2}
  light: [-0.6, 0.8, 0.7]

camera: {eye: [0.4, 0.3, 4.1], target: [0.55, 0.04, 0], fov: 32}

images:
  scales: {file: ../textures/scales.png, srgb: true, mipmaps: true}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: knot
    draw:
      - ../../shaders/graphics/pipeline.vert
      - ../../shaders/graphics/pipeline.geom
      - ../../shaders/graphics/pipeline.frag
    objects:
      - {mesh: ../meshes/knot.obj, rotate: [-12, 18 + 20 * time, 0]}
    cull: none
    samples: 4
    depth: {test: less, write: true}
    blend: alpha

expect:
  # The file has 132 x 14 quads, and the geometry shader gives back one triangle for each it takes.
  - {pass: knot, counter: input_primitives, equals: 2 * 132 * 14}
  - {pass: knot, counter: geometry_primitives, equals: {counter: input_primitives}}
  - {pass: knot, counter: samples_passed, at_least: 500000}
  # A gold rim of the texture, (0.95, 0.78, 0.42), that faces the light: 0.08 + 1.15 times as
  # bright, which is 1.1 times after gamma.
  - {image: screen, at: [223, 289], equals: [1, 1.1 * 0.78, 1.1 * 0.42, 1],
     tolerance: {absolute: 0.1}}
  # No glaze has more red than 0.35, unless a highlight adds its white. Within 7 degrees of the
  # halfway vector, that is 0.7 cos^60 = 0.45 or more.
  - {image: screen, at: [222, 362], at_most: [1.1 * 0.35, 1, 1, 1]}
  - {image: screen, at: [426, 417], at_least: "pow(0.45, 1 / 2.2)"}
  # Turned away from the light, even white would have only the ambient 0.08 and some of the rim.
  - {image: screen, at: [300, 385], at_most: [&dim "pow(0.08 + 0.04, 1 / 2.2)", *dim, *dim, 1]}
  # The knot ends near x = 800. Beyond it a loose triangle glows; the wall's red is at most 0.11.
  - {image: screen, at: [876, 135], at_least: [0.3, 0, 0, 1]}
