import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { Contents, Surface } from "../../../src/level/flags.js";
import { loadShaders } from "../../../src/quake3/formats/shader-library.js";
import { parseShaderScripts } from "../../../src/quake3/formats/shader-script.js";
import { surfaceLook, type SurfaceLook } from "../../../src/quake3/formats/surface-look.js";
import { openFiles } from "../../../src/toolkit/files/open-files.js";

describe("the parser", () => {
  test("takes odd braces, any case, comments and unknown keywords", () => {
    const text = `/* a\n{ */ Textures\\A.tga{ Novel 1 "two words"// note
      fogParms ( 1 0 0.5) 64\r
      {MAP $Lightmap blendFunc add}{
        map b.tga
      }}`;
    const { scripts, warnings } = parseShaderScripts(text, "a.shader");
    expect(warnings).toEqual([]);
    expect(scripts).toEqual([
      {
        name: "textures/a",
        file: "a.shader",
        line: 2,
        directives: [
          { keyword: "novel", args: ["1", "two words"], line: 2 },
          { keyword: "fogparms", args: ["1", "0", "0.5", "64"], line: 3 },
        ],
        stages: [
          [
            { keyword: "map", args: ["$Lightmap"], line: 4 },
            { keyword: "blendfunc", args: ["add"], line: 4 },
          ],
          [{ keyword: "map", args: ["b.tga"], line: 5 }],
        ],
      },
    ]);
  });

  test.each(["t/bad {\n{ map a }\n", "t/bad {\n{ map a\n", "t/bad { { { } } }\n", "t/bad\n", "}\n", "{ { map a } }\n"])(
    "loses only the broken part of %j",
    (broken) => {
      const { scripts, warnings } = parseShaderScripts(`t/first { }\n${broken}t/last\n{\n{ map c }\n}`, "a.shader");
      expect(scripts.map(({ name }) => name)).toEqual(["t/first", "t/last"]);
      expect(warnings).toEqual([{ code: "bad-shader-script", message: expect.stringContaining("a.shader:2:") }]);
    },
  );

  test.each(["bad {\n{ map a }\n", "bad {\n{ map a\n", "bad { } { map a } }\n", "stray words here\n"])(
    "finds a name with no slash after %j, and warns once",
    (broken) => {
      const { scripts, warnings } = parseShaderScripts(`${broken}flare\n{\ncull none\n{ map c }\n}`, "a.shader");
      expect(scripts.at(-1)).toMatchObject({
        name: "flare",
        directives: [{ keyword: "cull" }],
        stages: [[{ args: ["c"] }]],
      });
      expect(warnings).toHaveLength(1);
    },
  );

  test("reads a file whose lines end in carriage returns alone", () => {
    const text = "// note\nt/a\n{\n{\nanimMap 1 a b\ntcMod scale 1 2\n}\n}";
    expect(parseShaderScripts(text.replaceAll("\n", "\r"), "a")).toEqual(parseShaderScripts(text, "a"));
  });

  test("takes unbreakable spaces and byte order marks for spaces", () => {
    expect(parseShaderScripts("\ufefft/a {\u00a0cull\u00a0none }", "a")).toEqual(
      parseShaderScripts("t/a { cull none }", "a"),
    );
  });

  test("keeps a good definition that stands before any text", () => {
    const piece = fc.constantFrom("{", "}", "\n", " ", '"', "//", "/*", "*/", "map", "a/b", "(", "\0");
    const property = fc.property(fc.array(piece, { size: "medium" }), (pieces) => {
      expect(parseShaderScripts(`good { }\n${pieces.join("")}`, "a.shader").scripts[0].name).toBe("good");
    });
    fc.assert(property, { seed: 2, numRuns: 300 });
  });
});

test("duplicates resolve as in the game", async () => {
  const pk3 = (scripts: Record<string, string>) =>
    zipSync(
      Object.fromEntries(Object.entries(scripts).map(([name, text]) => [`scripts/${name}.shader`, strToU8(text)])),
    );
  using files = await openFiles([
    {
      "pak0.pk3": pk3({ a: "x { }\ny { }", b: "y { }\ny { }", c: "gone { }" }),
      "pak1.pk3": pk3({ z: "x { }", C: "kept { }", "old/d": "deep { }" }),
    },
  ]);
  const shaders = await loadShaders(files);
  expect(shaders.definitions("X.jpg").map(({ file }) => file)).toEqual(["scripts/a.shader", "scripts/z.shader"]);
  expect(shaders.get("y")).toMatchObject({ file: "scripts/b.shader", line: 1 });
  expect(["gone", "kept", "deep"].filter((name) => shaders.get(name))).toEqual(["kept"]);
});

describe("a surface's look", () => {
  const shader = { name: "t/name", surfaceFlags: 0, contents: 0 };

  test.each<[string, Partial<SurfaceLook>]>([
    ["{ map $lightmap } { map a\nblendFunc filter }", { images: ["a", "t/name"], lit: true, blend: "opaque" }],
    ["{ map e\ntcGen environment } { map a\nblendFunc blend }", { images: ["a", "e", "t/name"], blend: "opaque" }],
    ["{ map d\ndetail } { animMap 5 a b }", { images: ["a", "d", "t/name"], lit: false }],
    ["{ map fire\ntcMod scroll 1 1 } { map a\nblendFunc blend }", { images: ["a", "fire", "t/name"] }],
    ["qer_editorImage q\n{ map $whiteimage }", { images: ["q", "t/name"], drawn: true }],
    ["cull disable\n{ map a\nalphaFunc GE128\nrgbGen vertex }", { blend: "cutout", cull: "none", lit: true }],
    ["cull back\n{ map a\nblendFunc GL_ONE GL_ONE }", { blend: "add", cull: "front", lit: false }],
    ["polygonOffset\n{ map a\nblendFunc GL_DST_COLOR GL_ZERO }", { blend: "multiply", decal: true }],
    ["{ map a\nblendFunc GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA }", { blend: "alpha", cull: "back" }],
    ["skyParms - 512 -\n{ map clouds }", { sky: true, lit: false, images: ["clouds", "t/name"] }],
    ["skyParms env/box - -", { sky: true, drawn: true, images: expect.arrayContaining(["env/box_up"]) }],
    ["surfaceparm fog\nfogParms ( 1 1 1 ) 9", { drawn: false }],
    ["qer_editorimage q", { drawn: false }],
  ])("follows %j", (body, look) => {
    const [script] = parseShaderScripts(`t/name {\n${body}\n}`, "a.shader").scripts;
    expect(surfaceLook(shader, script)).toMatchObject(look);
  });

  test("follows the map's flags where there is no script", () => {
    expect(surfaceLook(shader)).toMatchObject({ drawn: true, images: ["t/name"], lit: true, blend: "opaque" });
    expect(surfaceLook({ ...shader, surfaceFlags: Surface.noDraw }).drawn).toBe(false);
    expect(surfaceLook({ ...shader, contents: Contents.fog }).drawn).toBe(false);
  });
});
