import { defineAssetKind, type Plugin, Services } from "guff";
import { Color, DirectionalLight, Float32BufferAttribute, Fog, HemisphereLight, MathUtils, Mesh } from "three";
import { MeshLambertMaterial, PlaneGeometry, Vector3 } from "three";
import { Place } from "./place.js";

const WIDTH = 300;
const HEIGHT = 50;
/** From the valleys to the peaks. */
const COLORS = ["#3f7a3a", "#6b9a45", "#7d8050", "#85796b", "#f4f6f8"].map((hex) => new Color(hex));

const Terrain = defineAssetKind<Mesh>("terrain");

const place: Place = {
  async build({ assets, scene }) {
    const sun = new DirectionalLight("#fff1d6", 2.2);
    sun.position.set(3, 2, 1);
    scene.add(await assets.load(Terrain, "terrain/hills.raw"), sun, new HemisphereLight("#bcd8ff", "#443"));
    scene.background = new Color("#a9cbee");
    scene.fog = new Fog(scene.background, 40, WIDTH);
    return { eye: new Vector3(0, 22, 0), yaw: 0 };
  },
};

export const outdoor: Plugin = {
  name: "outdoor",
  needs: [Services.files],
  provides: [Place],
  start(context) {
    const files = context.use(Services.files);
    context.addLoader(Terrain, { load: async ({ path }) => terrain(await files.read(path)) });
    context.provide(Place, place);
  },
};

/** A mesh from a square height map, a byte to a point. */
function terrain(heights: Uint8Array): Mesh {
  const cells = Math.sqrt(heights.length) - 1;
  const geometry = new PlaneGeometry(WIDTH, WIDTH, cells, cells).rotateX(-Math.PI / 2);
  const colors: number[] = [];
  heights.forEach((height, index) => {
    geometry.attributes.position.setY(index, (height / 255) * HEIGHT);
    const band = MathUtils.mapLinear(height, 0, 256, 0, COLORS.length - 1);
    const lower = Math.floor(band);
    colors.push(...new Color().lerpColors(COLORS[lower], COLORS[lower + 1], band - lower));
  });
  geometry.setAttribute("color", new Float32BufferAttribute(colors, 3));
  return new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, flatShading: true }));
}
