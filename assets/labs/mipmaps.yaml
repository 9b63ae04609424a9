title: Texture filtering and mipmaps, on a floor that runs to the horizon
about: >
  The texture is 8 by 8 texels. Nearby, a texel covers many pixels: `nearest` shows hard edges, and
  `linear` blends four texels. Far away, a pixel covers many texels, and both break into false
  patterns. Mipmaps hold the averages ready, so the right third fades to an even tone. Raise
  `level_bias` to blur it sooner, lower it to bring the patterns back, and vary `repeats`.

size: [800, 450]

params:
  repeats: {default: 1.0, min: 0.1, max: 8} # of the texture, in a unit of floor
  level_bias: {default: 0.0, min: -4, max: 4}

camera: {eye: [0, 3, 4], target: [0, 0, 0], fov: 80, near: 0.5, far: 500}

images:
  nearest: {file: ../textures/checker.png, filter: nearest}
  bilinear: {file: ../textures/checker.png, filter: linear}
  trilinear: {file: ../textures/checker.png, filter: linear, mipmaps: true}
  labels: {file: ../textures/mipmaps-labels.png}

passes:
  - name: floor
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/mipmaps.frag]
    objects: [{mesh: {shape: grid, detail: 64}, scale: 250, set: {tint: [0.6, 0.9, 1, 1]}}]
    clear: [0.05, 0.07, 0.13]

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # Row 233 shows z = 0.25, the middle of a row of squares, at 0.143 texels a pixel. A white square
  # starts at every whole x. Pixel 177 is 0.15 texels into one, where `nearest` is already white.
  - {image: screen, at: [177, 233], equals: [0.6, 0.9, 1, 1], tolerance: {absolute: 0.01}}
  # Pixel 401 is 0.215 texels into one, so white has the weight 0.5 + 0.215.
  - {image: screen, at: [401, 233], equals: [0.6 * 0.715, 0.9 * 0.715, 0.715, 1],
     tolerance: {absolute: 0.06}}
  # Above row 55 a pixel spans the whole texture, whose last level is half white.
  - {image: screen, at: [600, 45], equals: &even [0.3, 0.45, 0.5, 1], tolerance: {absolute: 0.01}}
  - {image: screen, at: [661, 48], equals: *even, tolerance: {absolute: 0.01}}
  - {image: screen, at: [733, 42], equals: *even, tolerance: {absolute: 0.01}}
