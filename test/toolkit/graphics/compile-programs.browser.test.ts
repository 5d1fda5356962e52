import { Mesh, MeshBasicMaterial, PerspectiveCamera, PlaneGeometry, Scene, ShaderMaterial, WebGLRenderer } from "three";
import { expect, onTestFinished, test } from "vitest";
import { compilePrograms } from "../../../src/toolkit/graphics/compile-programs.js";

function compile(material) {
  const renderer = new WebGLRenderer();
  onTestFinished(() => renderer.dispose());
  const scene = new Scene().add(Object.assign(new Mesh(new PlaneGeometry(), material), { frustumCulled: false }));
  const camera = new PerspectiveCamera();
  compilePrograms(renderer, scene, camera, scene);
  return { renderer, gl: renderer.getContext(), draw: () => renderer.render(scene, camera) };
}

test("a material that never draws leaves no shader behind", () => {
  const material = new MeshBasicMaterial();
  const { renderer, gl } = compile(material);
  const [{ vertexShader, fragmentShader }] = renderer.info.programs;
  material.dispose();
  expect([gl.isShader(vertexShader), gl.isShader(fragmentShader)]).toEqual([false, false]);
});

test("a faulty shader is still explained when it first draws", () => {
  const { renderer, gl, draw } = compile(new ShaderMaterial({ fragmentShader: "void main() { misspelt; }" }));
  const logs = [];
  renderer.debug.onShaderError = (_gl, _program, _vertex, fragment) => logs.push(gl.getShaderInfoLog(fragment));
  draw();
  expect(logs).toEqual([expect.stringContaining("misspelt")]);
});
