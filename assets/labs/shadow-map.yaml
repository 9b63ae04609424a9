title: Shadows from a depth image drawn by the light
about: >
  The first pass draws only depth, as the sun sees it; the inset shows the result. The second asks,
  for each pixel, whether the sun saw something nearer. Set `slope_bias` to 0 and surfaces shadow
  themselves in stripes; make it large and shadows come loose from their objects. Lower `map_size` to
  see the texels, and raise `softness` to blur them.

size: [800, 450]

params:
  map_size: {default: 768, min: 32, max: 2048}
  slope_bias: {default: 3.0, min: 0, max: 40}
  softness: {default: 1.0, min: 0, max: 4} # texels
  sun_position: [-6, 8, 0]

camera: {eye: [0, 6, 8], target: [0, 0, 0], fov: 30}
cameras:
  sun: {eye: sun_position, target: [0, 0, 0], ortho: 6.4, near: 6, far: 14}

images:
  shadow_map: {size: [map_size, map_size], format: d32, wrap: clamp}

passes:
  - name: from_the_sun
    draw: [../../shaders/graphics/mesh.vert]
    camera: sun
    objects: &scene
      - {mesh: {shape: cube}, scale: [3.6, 0.1, 2.5], translate: [0, -0.1, 0],
         set: {tint: [0.8, 0.8, 0.85, 1]}}
      - {mesh: {shape: sphere, detail: 48}, scale: 0.55, translate: [1.6, 1.2, 1],
         set: {tint: [1, 0.5, 0.2, 1]}}
      - {mesh: {shape: cube}, scale: [0.3, 0.6, 0.3], rotate: [0, 35, 0],
         translate: [-2.4, 0.6, 1.3],
         set: {tint: [1, 0.8, 0.3, 1]}}
      - {mesh: ../meshes/knot.obj, scale: 1.2, rotate: [-60, 20 * time - 25, 0],
         translate: [-0.8, 1.15, -0.1],
         set: {tint: [0.1, 0.75, 0.85, 1]}}
    target: none
    depth: {image: shadow_map, bias: [2, slope_bias]}

  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: from_the_eye
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/shadow-map.frag]
    objects: *scene
    cull: back
    samples: 4

  - name: inset
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/show-depth.frag]
    vertices: 3
    bind: {depths: shadow_map}
    viewport: [668, 12, 120, 120]
    depth: {test: always, write: false}

expect:
  # The sun's ray through the ball's centre meets the floor at (2.5, 0, 1), which has ambient light only.
  - {image: screen, at: [628, 280], equals: [0.35 * 0.8, 0.35 * 0.8, 0.35 * 0.85, 1],
     tolerance: {absolute: 0.01}}
  # The open floor, at (0, 0, 2) and beneath the ball, has 0.35 + 0.65 * 0.8.
  - {image: screen, at: [400, 345], equals: &lit [0.87 * 0.8, 0.87 * 0.8, 0.87 * 0.85, 1],
     tolerance: {absolute: 0.01}}
  - {image: screen, at: [540, 280], equals: *lit, tolerance: {absolute: 0.01}}
