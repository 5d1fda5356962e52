import { BoxGeometry, Color, CylinderGeometry, DirectionalLight, Group, HemisphereLight, Mesh } from "three";
import { MeshStandardMaterial } from "three";

/** Something to look at: lit towers on a round plate. */
export function buildTown(): Group {
  const sun = new DirectionalLight("#fff2dd", 2.2);
  sun.position.set(-3, 8, 5);
  const plate = new Mesh(new CylinderGeometry(10, 10, 0.4, 64), new MeshStandardMaterial({ color: "#33415c" }));
  plate.position.y = -0.2;
  const town = new Group().add(sun, new HemisphereLight("#bcd4ff", "#20283a", 1.2), plate);

  for (let x = -4; x <= 4; x += 2) {
    for (let z = -4; z <= 4; z += 2) {
      const height = 4.6 - 0.6 * Math.hypot(x, z) + Math.sin(3 * x + 5 * z) * 0.7;
      const color = new Color().setHSL(0.62 - height * 0.035, 0.5, 0.5);
      const tower = new Mesh(new BoxGeometry(1.3, height, 1.3), new MeshStandardMaterial({ color }));
      tower.position.set(x, height / 2, z);
      town.add(tower);
    }
  }
  return town;
}
