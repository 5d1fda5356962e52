import { type Playlist, State } from "guff";
import { type CurvePath, MathUtils, Vector3 } from "three";
import { findRoute } from "./route.js";

/** Metres a second. */
const SPEED = 5;
const LOOK_AHEAD = 5;
/** How quickly the view catches up with the route, per second. */
const TURN_RATE = 2;

export class Tour extends State {
  /** How many times it has been round. */
  laps = 0;
  route!: CurvePath<Vector3>;
  playlist!: Playlist;
  readonly #ahead = new Vector3();

  override async onLoad({ map, music }: { map: string; music: string[] }): Promise<void> {
    const level = await this.assets.level(map);
    this.scene.add(await this.assets.levelView(level));
    this.route = findRoute(level);
    this.playlist = await this.assets.playlist(music);
  }

  override onEnter(): void {
    this.#move(1);
    this.playlist.play();
  }

  override onUpdate(delta: number): void {
    this.laps += (SPEED * delta) / this.route.getLength();
    this.#move(1 - Math.exp(-TURN_RATE * delta));
  }

  /** Puts the camera on the route, and turns it a fraction of the way towards what lies ahead. */
  #move(turn: number): void {
    const { position, rotation } = this.camera;
    this.route.getPoint(this.laps % 1, position);
    this.route.getPoint((this.laps + LOOK_AHEAD / this.route.getLength()) % 1, this.#ahead);
    const { x, z } = this.#ahead.sub(position);
    const shortestTurn = MathUtils.euclideanModulo(Math.atan2(-x, -z) - rotation.y + Math.PI, 2 * Math.PI) - Math.PI;
    rotation.y += shortestTurn * turn;
  }
}
