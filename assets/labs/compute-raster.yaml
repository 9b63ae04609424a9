title: A rasterizer written in compute shaders, beside the fixed-function one
about: >
  Both knots come from the same buffer. The left one goes through the graphics pipeline. For the
  right one, compute shaders do that work by hand: projection, culling, edge functions, the fill
  rule, a depth test by `atomicMin` in a tile of shared memory, and perspective-correct blending.
  A last pass counts the pixels on which they agree. Compare the passes' times, then change
  `atomicMin` to `atomicExchange`, or try another `TILE`.

size: [800, 450]

params:
  along: {default: 120, min: 12, max: 200} # 13 bits number at most 8,192 triangles
  around: {default: 12, min: 3, max: 20}
  heading: {default: 0.1, min: -3.14, max: 3.14} # radians
  image_size: [400, 450]

cameras:
  lens: {eye: [4 * sin(heading + time / 3), 0.5, 4 * cos(heading + time / 3)], target: [0, 0, 0],
         fov: 37, near: 2, far: 6}

buffers:
  vertices: {count: 6 * along * around, fields: {}}
  projected: {count: 6 * along * around, fields: {}}
  covered: {type: u32, count: 1}
  agreeing: {type: u32, count: 1}

images:
  drawn: {size: image_size}
  computed: {size: image_size}
  labels: {file: ../textures/compute-raster-labels.png}

passes:
  - {name: mesh, compute: ../../shaders/graphics/compute-raster-mesh.comp,
     threads: 6 * along * around, once: true}

  - name: fixed_function
    draw: [../../shaders/graphics/compute-raster.vert, ../../shaders/graphics/compute-raster.frag]
    mesh:
      position: {buffer: vertices, field: position}
      normal: {buffer: vertices, field: normal}
    camera: lens
    cull: back
    target: drawn
    clear: [0, 0, 0, 0]

  - {name: project, compute: ../../shaders/graphics/compute-raster-project.comp,
     threads: 6 * along * around}
  - {name: rasterize, compute: ../../shaders/graphics/compute-raster.comp, threads: image_size}

  # The counts add up over all the frames.
  - {name: compare, compute: ../../shaders/graphics/compute-raster-compare.comp,
     threads: image_size}

  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    depth: {test: always, write: false}

  - name: show
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/side-by-side.frag]
    vertices: 3
    bind: {left: drawn, right: computed}
    depth: {test: always, write: false}
    blend: alpha

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  - {buffer: agreeing, equals: {buffer: covered}, tolerance: {relative: 0.01}}
  # Empty pictures would agree too. At 165 pixels a unit, the tube is 0.38 thick, and goes twice
  # round a circle of radius 0.62: it covers more than one such ring.
  - {buffer: covered, at_least: floor(2 * pi * 0.62 * 0.38 * 165 * 165)}
