title: A drawn picture, blurred by compute passes in shared memory
about: >
  A draw fills an image, and two compute passes blur it, first across and then down: 50 terms a pixel
  in place of 625. Each workgroup loads its pixels and a halo round them into shared memory, waits at
  a barrier, and sums from there. Vary `sigma`. Then leave the halo out to see seams between the
  tiles, or remove the barrier and look for what a race does.

size: [800, 450]

params:
  sigma: {default: 4.0, min: 0.3, max: 6} # pixels
  light: [-0.48, 0.64, 0.6]

camera: {eye: [0, 0, 10], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

images:
  scales: {file: ../textures/scales.png, mipmaps: true}
  sharp: {size: [400, 450]}
  halfway: {size: [400, 450]}
  blurred: {size: [400, 450]}
  labels: {file: ../textures/blur-labels.png}

passes:
  - name: knot
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/textured.frag]
    objects: [{mesh: ../meshes/knot.obj, scale: 1.6, rotate: [0, 20 * time, 0], translate: [0, 0.25, 0]}]
    set: {tint: [1.3, 1.3, 1.3, 1]}
    bind: {pattern: scales}
    target: sharp
    samples: 4

  - name: bar
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/solid.frag]
    objects: [{mesh: {shape: cube}, scale: [1.36, 0.15, 0.1], translate: [0, -1.74, 0]}]
    set: {tint: [1, 1, 1, 1]}
    target: sharp
    samples: 4

  - name: across
    compute: ../../shaders/graphics/blur.comp
    threads: [400, 450]
    set: {axis: [1, 0]}
    bind: {source: sharp, result: halfway}

  - name: down
    compute: ../../shaders/graphics/blur.comp
    threads: [450, 400]
    set: {axis: [0, 1]}
    bind: {source: halfway, result: blurred}

  - name: show
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/side-by-side.frag]
    vertices: 3
    bind: {left: sharp, right: blurred}

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # The bar starts at x = 64 and y = 384, where tiles start too, so the pixels just outside it see
  # it only through the halo. They get half of the weights other than the central one.
  - {image: blurred, at: [63, 399], tolerance: {absolute: 0.01},
     equals: [&spill "(1 - 1 / (sigma * pow(2 * pi, 0.5))) / 2", *spill, *spill, 1]}
  - {image: blurred, at: [200, 383], equals: [*spill, *spill, *spill, 1],
     tolerance: {absolute: 0.01}}
  # The weights add up to 1, so its middle stays white.
  - {image: blurred, at: [200, 399], equals: 1, tolerance: {absolute: 0.005}}
