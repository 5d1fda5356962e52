// Directions here are in the level's own axes, with Y up, and may have any length.

/** In map units. The eye stands on a globe of this radius, and clouds are a shell around it. */
const GLOBE_RADIUS = 4096;

/** `cloudCoords` gives a cloud layer's texture coordinates, before its `tcMod`s. The height is in map units. */
export const CLOUD_CHUNK = /* glsl */ `
vec2 cloudCoords(vec3 direction, float cloudHeight) {
  // In globe radii, from the globe's middle.
  vec3 ray = normalize(direction);
  float height = cloudHeight / ${GLOBE_RADIUS}.0;
  float span = sqrt(ray.y * ray.y + height * (2.0 + height)) - ray.y;
  vec3 onShell = normalize(ray * span + vec3(0.0, 1.0, 0.0));
  // The angles from the map's X and Y axes.
  return acos(clamp(vec2(onShell.x, -onShell.z), -1.0, 1.0));
}
`;

/** `skyBoxColor` gives a sky box's colour, in gamma space. The layers are those of `createSkyBox`. */
export const SKY_BOX_CHUNK = /* glsl */ `
uniform sampler2DArray skyBox;

vec4 skyBoxColor(vec3 ray) {
  vec3 size = abs(ray);
  float reach = max(size.x, max(size.y, size.z));
  // Rightwards, downwards, and the side.
  vec3 place;
  if (reach == size.x) place = ray.x > 0.0 ? vec3(ray.z, -ray.y, 0.0) : vec3(-ray.z, -ray.y, 1.0);
  else if (reach == size.z) place = ray.z < 0.0 ? vec3(ray.x, -ray.y, 2.0) : vec3(-ray.x, -ray.y, 3.0);
  else place = ray.y > 0.0 ? vec3(ray.z, ray.x, 4.0) : vec3(ray.z, -ray.x, 5.0);
  // Coordinates jump at the box's edges, so the mip level comes from the ray, which does not.
  vec3 onBox = ray / reach;
  float texels = max(length(dFdx(onBox)), length(dFdy(onBox))) * float(textureSize(skyBox, 0).x) * 0.5;
  return vec4(textureLod(skyBox, vec3(place.xy / reach * 0.5 + 0.5, place.z), log2(texels)).rgb, 1.0);
}
`;
