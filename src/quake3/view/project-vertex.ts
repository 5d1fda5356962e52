/**
 * Sets `gl_Position` from `mvPosition`. A software renderer divides a triangle's corners by their depth before it clips
 * them, and paints the triangle one flat colour if a corner is in the camera's own plane, as a grid's corners often are.
 * Such a corner is moved back by too little to see.
 */
export const PROJECT_VERTEX = /* glsl */ `
  gl_Position = projectionMatrix * mvPosition;
  float leastDepth = max(abs(gl_Position.x), abs(gl_Position.y)) / 4096.0;
  if (!isOrthographic && abs(gl_Position.w) < leastDepth) {
    gl_Position += projectionMatrix[2] * (gl_Position.w + leastDepth);
  }
`;
