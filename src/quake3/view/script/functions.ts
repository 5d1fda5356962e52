/** What the GLSL of stages and deforms calls, in either kind of shader. A wave's argument is in cycles. */
export const SCRIPT_FUNCTIONS = /* glsl */ `
uniform float time;
const float UNITS_PER_METRE = 32.0;

vec3 toMapAxes(vec3 v) { return vec3(v.x, -v.z, v.y); }
vec3 fromMapAxes(vec3 v) { return vec3(v.x, v.z, -v.y); }
vec3 unitOrZero(vec3 v) { return v / max(length(v), 1e-8); }

float sinWave(float x) { return sin(fract(x) * PI2); }
float triangleWave(float x) { return 1.0 - 4.0 * abs(fract(x + 0.25) - 0.5); }
float squareWave(float x) { return fract(x) < 0.5 ? 1.0 : -1.0; }
float sawtoothWave(float x) { return fract(x); }
float inversesawtoothWave(float x) { return 1.0 - fract(x); }
float noiseWave(float x) {
  float cell = mod(floor(x), 256.0);
  return mix(rand(vec2(cell, 0.5)), rand(vec2(mod(cell + 1.0, 256.0), 0.5)), fract(x)) * 2.0 - 1.0;
}

// The terms of \`tcMod turb\`, which repeats every 1024 map units.
vec4 ripplesAt(vec3 mapPoint) {
  vec2 cycles = vec2(mapPoint.x + mapPoint.z, mapPoint.y) / 1024.0;
  return sin(fract(cycles.xxyy + vec4(0.0, 0.25, 0.0, 0.25)) * PI2);
}

vec2 environmentCoords(vec3 towardsEye, vec3 facing) {
  vec3 mirrored = toMapAxes(reflect(-towardsEye, facing));
  return 0.5 + 0.5 * vec2(mirrored.y, -mirrored.z);
}

float highlight(vec3 towardsEye, vec3 towardsLight, vec3 facing) {
  return pow4(max(dot(reflect(-towardsLight, facing), towardsEye), 0.0));
}
`;
