// How shadows are laid out in their one texture, for the pass that draws them and the programs that read them.

/** How many lights cast shadows at once. Each has one cell of a square, two cells a side. */
export const SHADOW_CELLS = 4;
/** In texels. */
export const CELL_SIDE = 1024;
/** A light that shines all around has six pictures in its cell, in rows of three. */
export const CUBE_SIDE = 341;

/** How a light sees what blocks it. */
export const Projection = Object.freeze({ cube: 0, cone: 1, parallel: 2 });

/** For each picture of a cube: its right, up and forward, as the light's own, counted from 1. A minus turns one round. */
export const CUBE_FACES = [
  [1, 2, 3],
  [-1, 2, -3],
  [-3, 2, 1],
  [3, 2, -1],
  [1, -3, 2],
  [1, 3, -2],
] as const;

/** A picture holds the distance ahead of the light, as a share of its range, in three bytes. Any device can draw to that. */
export const ENCODE_DISTANCE = /* glsl */ `
vec4 encodeDistance(float share) {
  uint steps = uint(clamp(share, 0.0, 0.9999) * 16777215.0);
  return vec4(vec3(uvec3(steps >> 16, steps >> 8, steps) & 255u) / 255.0, 1.0);
}
`;

export const SHADOW_CHUNK = /* glsl */ `
uniform highp sampler2D dynamicShadows;

float isUnblocked(vec2 texel, float share) {
  vec3 bytes = floor(texelFetch(dynamicShadows, ivec2(texel), 0).rgb * 255.0 + 0.5);
  return step(share, dot(bytes, vec3(65536.0, 256.0, 1.0) / 16777215.0));
}

// The share of a light that reaches a point. The point and its normal are along the light's right, up and forward.
// The lens is the light's projection, its cell, half its picture's width, and one over its range.
float shadowAt(vec3 point, vec3 facing, vec4 lens) {
  bool isCube = lens.x == ${Projection.cube}.0, isParallel = lens.x == ${Projection.parallel}.0;
  float side = isCube ? ${CUBE_SIDE}.0 : ${CELL_SIDE}.0;
  // A surface would shade itself, were it not looked up from a little way off.
  float texelWidth = 2.0 * lens.z / side * (isParallel ? 1.0 : length(point));
  point += facing * texelWidth * 1.5;
  vec2 corner = vec2(mod(lens.y, 2.0), floor(lens.y / 2.0)) * ${CELL_SIDE}.0;
  if (isCube) {
    vec3 size = abs(point);
    float face;
    if (size.z >= max(size.x, size.y)) {
      face = float(point.z < 0.0);
      point = vec3(point.x * sign(point.z), point.y, size.z);
    } else if (size.x >= size.y) {
      face = 2.0 + float(point.x < 0.0);
      point = vec3(-point.z * sign(point.x), point.y, size.x);
    } else {
      face = 4.0 + float(point.y < 0.0);
      point = vec3(point.x, -point.z * sign(point.y), size.y);
    }
    corner += vec2(face < 3.0 ? face : face - 3.0, float(face >= 3.0)) * side;
  }
  vec2 across = point.xy / (lens.z * (isParallel ? 1.0 : max(point.z, 1e-4)));
  vec2 place = corner + clamp((across * 0.5 + 0.5) * side - 0.5, 0.0, side - 1.01);
  float share = min((point.z - texelWidth) * lens.w, 1.0 - 1e-5);
  vec2 blend = fract(place);
  float below = mix(isUnblocked(place, share), isUnblocked(place + vec2(1.0, 0.0), share), blend.x);
  float above = mix(isUnblocked(place + vec2(0.0, 1.0), share), isUnblocked(place + 1.0, share), blend.x);
  return mix(below, above, blend.y);
}
`;
