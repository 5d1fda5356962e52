import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readShaderSpec } from "../../../src/quake3/formats/read-shader-spec.js";
import { parseShaderScripts } from "../../../src/quake3/formats/shader-script.js";
import { SORT } from "../../../src/quake3/formats/shader-spec.js";

function read(body: string) {
  const { scripts, warnings } = parseShaderScripts(`t/a {\n${body}\n}`, "a.shader");
  const spec = readShaderSpec(scripts[0], (warning) => warnings.push(warning));
  return { spec, warnings: warnings.map(({ message }) => message) };
}

const wave = { form: "sin", base: 1, amplitude: 2, phase: 3, frequency: 4 };

describe("a stage", () => {
  test.each<[string, object]>([
    ["", { blend: undefined, depthWrite: true, depthTest: "lequal", coords: { type: "base" } }],
    ["map $LightMap", { source: { type: "lightmap" }, coords: { type: "lightmap" } }],
    ["map $whiteimage", { source: { type: "white" } }],
    ["clampMap b.tga", { source: { names: ["b.tga"], clamp: true } }],
    ["animMap 5 1 2 3 4 5 6 7 8 9", { source: { rate: 5, names: "12345678".split("") } }],
    ["blendFunc Filter", { blend: { source: "dst_color", target: "zero" }, depthWrite: false }],
    ["blendFunc GL_ONE GL_ZERO", { blend: undefined, depthWrite: true }],
    ["depthWrite\nblendFunc add", { depthWrite: true }],
    ["rgbGen const (.5 0 1)", { color: { type: "constant", color: [0.5, 0, 1] } }],
    ["rgbGen wave SIN 1 2 3 4f", { color: { type: "wave", wave } }],
    ["rgbGen vertex", { alpha: { type: "vertex" } }],
    ["rgbGen exactVertex", { color: { type: "vertex" }, alpha: { type: "constant", alpha: 1 } }],
    ["alphaGen portal 64 depthWrite", { alpha: { type: "portal", range: 64 } }],
    ["tcGen vector ( 1 0 0 ) ( 0 2 0 )", { coords: { s: [1, 0, 0], t: [0, 2, 0] } }],
    ["tcMod turb 1 2 3 4\ntcMod rotate 9", { coordChanges: [{ type: "turb", wave }, { degreesPerSecond: 9 }] }],
    ["tcMod transform 1 2 3 4 5 6", { coordChanges: [{ matrix: [1, 2, 3, 4], offset: [5, 6] }] }],
    ["alphaFunc GE128 depthFunc equal", { alphaTest: "ge128", depthTest: "equal" }],
    ["blendFunc add\rrgbGen vertex tcGen lightmap", { color: { type: "vertex" }, coords: { type: "lightmap" } }],
    ["tcMod scale 7 7\ralphaGen vertex", { alpha: { type: "constant" } }],
    ["novel 1 2\ndetail", { source: { names: ["a"] } }],
  ])("reads %j", (lines, stage) => {
    expect(read(`{ map a\n${lines}\n}`)).toMatchObject({ spec: { stages: [stage] }, warnings: [] });
  });
});

describe("a shader", () => {
  test.each<[string, object]>([
    ["{ map a }\n{ // map b\n}", { cull: "back", sort: SORT.opaque, stages: [{}] }],
    ["cull Disable nomipmaps polygonOffset", { cull: "none", mipmaps: false, sort: SORT.decal }],
    ["{ map a blendFunc add }", { sort: SORT.additive }],
    ["{ map a blendFunc blend depthWrite }", { sort: SORT.seeThrough }],
    ["sort portal", { sort: SORT.portal, portal: false }],
    ["sort 10 portal", { sort: 10, portal: true }],
    ["skyParms env/a - -", { sort: SORT.sky, sky: { box: "env/a", cloudHeight: 512 } }],
    ["fogParms ( 1 0 .5 ) 64", { fog: { color: [1, 0, 0.5], opaqueAt: 64 } }],
    ["deformVertexes wave 8 sin 1 2 3 4", { deforms: [{ type: "wave", spread: 1 / 8, wave }] }],
    ["deformVertexes move 0 0 2 sin 1 2 3 4", { deforms: [{ direction: [0, 0, 2], wave }] }],
    ["deformVertexes autoSprite2 cull none", { deforms: [{ type: "autosprite2" }], cull: "none" }],
  ])("reads %j", (body, spec) => {
    expect(read(body)).toMatchObject({ spec, warnings: [] });
  });

  test.each([
    ["{ map a\nrgbGen sparkle\ntcMod scale }", 'a.shader:3: in the shader t/a, rgbgen does not take "sparkle".'],
    ["{ map a\ntcMod scroll 0,5 1 }", 'a.shader:3: in the shader t/a, tcmod needs a decimal point in "0,5".'],
    [
      "{ map a }\n{ videoMap a.roq }",
      "a.shader:3: in the shader t/a, videomap names a film, and films are not played.",
    ],
  ])("survives %j, with one warning", (body, warning) => {
    expect(read(body)).toMatchObject({ spec: { stages: [{}] }, warnings: [warning] });
  });

  test.each(["{ blendFunc add }", "{ map a }".repeat(9)])("is lost to %j", (body) => {
    expect(read(body)).toEqual({ spec: undefined, warnings: [expect.stringMatching(/^a.shader:\d: .* ignored/)] });
  });

  test("holds only finite numbers, whatever it says", () => {
    const start = fc.constantFrom("rgbGen", "alphaGen", "tcMod", "deformVertexes", "sort", "fogParms", "skyParms");
    const word = fc.constantFrom("wave", "sin", "turb", "0", "-1", "1e99", "1e-44", "Infinity", "constructor", "(");
    const lines = fc.array(fc.tuple(start, fc.array(word)).map((line) => line.flat().join(" ")));
    const property = fc.property(lines, (list) => {
      const { spec, warnings } = read(`${list.join("\n")}\n{ map a\n${list.join("\n")}\n}`);
      expect(warnings.length).toBeLessThan(2);
      JSON.stringify(spec, (_, value) => {
        if (typeof value === "number") expect(Math.abs(Math.fround(value))).toBeLessThan(Infinity);
        return value;
      });
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });
});
