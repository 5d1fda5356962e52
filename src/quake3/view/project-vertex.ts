/**
 * Sets `gl_Position` from `mvPosition`. SwiftShader divides a triangle's corners by their depth before it clips them, and
 * paints the triangle one flat colour if a corner is in the camera's own plane, as happens when both stand on the grid.
 * Such a corner is moved back, by the least that its arithmetic can hold. A camera in motion all but never meets one.
 */
export const PROJECT_VERTEX = /* glsl */ `
  gl_Position = projectionMatrix * mvPosition;
  float distanceAside = max(abs(gl_Position.x), abs(gl_Position.y));
  float isInPlane = float(!isOrthographic) * float(abs(gl_Position.w) < distanceAside / 65536.0);
  gl_Position += projectionMatrix[2] * (isInPlane * distanceAside / 512.0);
`;
