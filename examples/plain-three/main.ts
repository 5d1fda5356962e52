import { LevelView, loadLevel, openFiles } from "guff/quake3";
import { Mesh, MeshNormalMaterial, PerspectiveCamera, Scene, TorusKnotGeometry, WebGLRenderer } from "three";
import { LEVEL } from "../shared/level.js";

const files = await openFiles(["../files/"]);
const level = await loadLevel(files, LEVEL);
const scene = new Scene().add(await LevelView.load(level, files));

const [spawn] = level.spawns;
const camera = new PerspectiveCamera(70, 1, 0.1, 1000);
camera.position.copy(spawn.position).y += 0.8;
camera.rotation.y = spawn.yaw;

// Your own objects share the scene with the level.
const knot = new Mesh(new TorusKnotGeometry(0.4, 0.13, 120, 16), new MeshNormalMaterial());
camera.getWorldDirection(knot.position).multiplyScalar(3).add(camera.position);
scene.add(knot);

const renderer = new WebGLRenderer();
renderer.domElement.style.display = "block";
document.body.append(renderer.domElement);

function fit(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener("resize", fit);
fit();

renderer.setAnimationLoop((milliseconds) => {
  knot.rotation.y = milliseconds / 1000;
  camera.rotation.y = spawn.yaw + 0.4 * Math.sin(milliseconds / 5000);
  renderer.render(scene, camera);
});
