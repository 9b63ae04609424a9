title: An outline cut out by the stencil test
about: >
  The knot and the ball write 1 into the stencil image wherever they lie, even behind the bar. They
  are then drawn again, inflated and in one colour, only where the stencil is not 1. That leaves a
  rim which shows through anything, as round a selected object in an editor. Vary `thickness`. Then
  change `not_equal` to `always` to see the whole inflated mesh, or remove `depth_fail`.

size: [800, 450]

params:
  thickness: {default: 0.06, min: 0, max: 0.3}
  ink: [1, 0.7, 0.2]
  light: [-0.48, 0.64, 0.6]

camera: {eye: [0, 0, 10], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: bar
    draw: &lit [../../shaders/graphics/mesh.vert, ../../shaders/graphics/matte.frag]
    objects: [{mesh: {shape: cube}, scale: [3.6, 0.25, 0.25], rotate: [25, 0, 0], translate: [0, -0.6, 3]}]
    set: {tint: [0.4, 0.44, 0.55, 1]}
    samples: 4

  - name: mark
    draw: *lit
    objects: &selected
      - {mesh: ../meshes/knot.obj, scale: 1.8, rotate: [0, 20 * time, 0],
         translate: [-1.3, -0.1, 0]}
      - {mesh: {shape: sphere, detail: 64}, scale: 1.1, translate: [2.1, 0, 0]}
    set: {tint: [0.1, 0.7, 0.8, 1]}
    samples: 4
    stencil: {test: always, reference: 1, pass: replace, depth_fail: replace}

  - name: outline
    draw: [../../shaders/graphics/stencil-outline.vert, ../../shaders/graphics/varying-color.frag]
    objects: *selected
    samples: 4
    depth: {test: always, write: false}
    stencil: {test: not_equal, reference: 1}

expect:
  # The ball is about (610, 225), with a radius of 110 pixels. The outline takes the next 6.
  - {image: screen, at: [610 + 112, 225], equals: [1, 0.7, 0.2, 1], tolerance: {absolute: 0.01}}
  - {image: screen, at: [610 + 120, 225], at_most: [0.25, 0.25, 0.25, 1]}
  # Its middle keeps its own colour, lit by 0.3 + 0.7 * 0.6.
  - {image: screen, at: [610, 225], equals: [0.72 * 0.1, 0.72 * 0.7, 0.72 * 0.8, 1],
     tolerance: {absolute: 0.015}}
  # So does the bar in front of it, whose face has the cosine 0.6 cos 25 - 0.64 sin 25 = 0.273.
  - {image: screen, at: [610, 295], equals: [0.491 * 0.4, 0.491 * 0.44, 0.491 * 0.55, 1],
     tolerance: {absolute: 0.01}}
