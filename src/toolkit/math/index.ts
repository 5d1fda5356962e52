export { Box3, Euler, Frustum, MathUtils, Matrix3, Matrix4, Plane, Quaternion, Ray, Sphere } from "three";
export { Vector2, Vector3, Vector4 } from "three";
export { boxInFrustum, type Containment, cubeInFrustum, frustumOf, sphereInFrustum } from "./frustum.js";
