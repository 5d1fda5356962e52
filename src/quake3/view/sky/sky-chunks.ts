/** In map units. The eye stands on a globe of this radius, and clouds are a shell around it. */
const GLOBE_RADIUS = 4096;
/** How many cells of the clouds' mesh lie between the middle of a cube's side and its edge. */
const CELLS_FROM_MIDDLE = 4;

/** `meetCube` finds where a ray leaves a cube around the eye. The ray is in the level's own axes, and of any length. */
export const CUBE_CHUNK = /* glsl */ `
struct CubePlace {
  vec3 point; // From -1 to 1.
  vec3 right, up; // As the side's image lies.
  int side; // In the order of a sky box's images.
};

CubePlace meetCube(vec3 ray) {
  const vec3 X = vec3(1.0, 0.0, 0.0), Y = vec3(0.0, 1.0, 0.0), Z = vec3(0.0, 0.0, 1.0);
  vec3 size = abs(ray);
  float reach = max3(size);
  vec3 point = ray / reach;
  if (reach == size.x) return CubePlace(point, Z * sign(ray.x), Y, ray.x > 0.0 ? 0 : 1);
  if (reach == size.z) return CubePlace(point, -X * sign(ray.z), Y, ray.z < 0.0 ? 2 : 3);
  return CubePlace(point, Z, -X * sign(ray.y), ray.y > 0.0 ? 4 : 5);
}
`;

/** `cloudCoords` gives a cloud layer's texture coordinates, before its `tcMod`s. */
export const CLOUD_CHUNK = /* glsl */ `
uniform float cloudHeight; // In map units.

vec2 shellCoords(vec3 direction) {
  // In globe radii, from the globe's middle.
  vec3 ray = normalize(direction);
  float height = cloudHeight / ${GLOBE_RADIUS}.0;
  float span = sqrt(ray.y * ray.y + height * (2.0 + height)) - ray.y;
  vec3 onShell = normalize(ray * span + vec3(0.0, 1.0, 0.0));
  // The angles from the map's X and Y axes.
  return acos(clamp(vec2(onShell.x, -onShell.z), -1.0, 1.0));
}

// The game's clouds lie on coarse triangles, which shifts them visibly. So these too are exact only at the corners.
vec2 cloudCoords(CubePlace place) {
  vec3 point = place.point * ${CELLS_FROM_MIDDLE}.0;
  vec2 within = fract(vec2(dot(point, place.right), dot(point, place.up)));
  // The nearer of the two corners that the cell's diagonal does not join.
  float isUpper = step(1.0, within.x + within.y);
  vec2 offset = within - isUpper;
  vec3 corner = point - place.right * offset.x - place.up * offset.y;
  float inwards = 1.0 - 2.0 * isUpper;
  vec2 coords = shellCoords(corner);
  vec2 across = shellCoords(corner + place.right * inwards) - coords;
  vec2 along = shellCoords(corner + place.up * inwards) - coords;
  return coords + across * abs(offset.x) + along * abs(offset.y);
}
`;

/** `skyBoxColor` gives a sky box's colour, in gamma space. Its uniforms are those of `createSkyBox`. */
export const SKY_BOX_CHUNK = /* glsl */ `
uniform sampler2DArray skyBox;
uniform int skyLayers;

vec3 skyBoxColor(CubePlace place) {
  vec2 coords = vec2(dot(place.point, place.right), -dot(place.point, place.up)) * 0.5 + 0.5;
  // Coordinates jump at the box's edges, so the mip level comes from the point, which does not.
  float stride = max(length(dFdx(place.point)), length(dFdy(place.point))) * 0.5;
  int layer = (skyLayers >> (place.side * 3)) & 7;
  return textureLod(skyBox, vec3(coords, layer), log2(stride * float(textureSize(skyBox, 0).x))).rgb;
}
`;
