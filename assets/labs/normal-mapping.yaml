title: "Normal mapping: relief without more triangles"
about: >
  Both squares are two flat triangles. The second takes its normals from a texture, so it catches
  the light as if it had bevels and studs. The texture holds them in the surface's own axes, which is
  why the same one wraps round the torus. Its smooth outline gives the trick away. Move `light`, or
  make `strength` negative to turn the studs into dents.

size: [800, 450]

params:
  strength: {default: 1.0, min: -2, max: 2}
  light: [-0.48, 0.64, 0.6]

camera: {eye: [0, 0, 1000], target: [0, 0, 0], ortho: 4.5, near: 990, far: 1010} # 100 pixels a unit

images:
  studs: {file: ../textures/studs-normals.png, mipmaps: true} # not sRGB: these are not colours
  labels: {file: ../textures/normal-mapping-labels.png}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: surfaces
    draw: [../../shaders/graphics/normal-mapping.vert, ../../shaders/graphics/normal-mapping.frag]
    set: {repeats: [3, 3]}
    objects: # The squares lie on their sides, so that their own axes are not the world's.
      - {mesh: {shape: plane}, scale: 1.05, rotate: [90, 0, 90], translate: [-2.7, 0.2, 0],
         set: {strength: 0}}
      - {mesh: {shape: plane}, scale: 1.05, rotate: [90, 0, 90], translate: [-0.35, 0.2, 0]}
      - {mesh: {shape: torus, detail: 96}, scale: 1.5, rotate: [58 + 20 * time, 0, 25],
         translate: [2.35, 0.2, 0],
         set: {repeats: [16, 7]}}
    cull: back
    samples: 4

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

# A tile's bevels lean outward by (0.6, 0.8). The middle tile is 70 pixels wide, about (365, 205).
# The colour is (copper * (0.04 + cosine to the light)) ^ (1 / 2.2).
expect:
  - {image: screen, at: [130 - 30, 205], tolerance: {absolute: 0.015}, # unmapped: 0.6
     equals: [pow(0.8 * 0.64, 1 / 2.2), pow(0.3 * 0.64, 1 / 2.2), pow(0.1 * 0.64, 1 / 2.2), 1]}
  - {image: screen, at: [365 - 30, 205],
     tolerance: {absolute: 0.015}, # left: 0.8 * 0.6 + 0.6 * 0.48
     equals: [pow(0.8 * 0.808, 1 / 2.2), pow(0.3 * 0.808, 1 / 2.2), pow(0.1 * 0.808, 1 / 2.2), 1]}
  - {image: screen, at: [365, 205 + 29],
     tolerance: {absolute: 0.015}, # bottom: 0.8 * 0.6 - 0.6 * 0.64
     equals: [pow(0.8 * 0.136, 1 / 2.2), pow(0.3 * 0.136, 1 / 2.2), pow(0.1 * 0.136, 1 / 2.2), 1]}
