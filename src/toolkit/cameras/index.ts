export type { CameraOptions, CameraRig, Projection } from "./camera-rig.js";
export { FreeCamera, type FreeCameraOptions } from "./free-camera.js";
export { OrbitCamera, type OrbitCameraOptions } from "./orbit-camera.js";
export { TrackingCamera, type TrackingCameraOptions } from "./tracking-camera.js";
