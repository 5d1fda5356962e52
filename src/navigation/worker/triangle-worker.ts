import { TriangleLevel, type TriangleLevelData } from "../../level/triangles/triangle-level.js";
import { serveBuild } from "./serve-build.js";

serveBuild((data: TriangleLevelData) => new TriangleLevel(data));
