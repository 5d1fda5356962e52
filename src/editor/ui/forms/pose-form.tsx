import { type ReactNode, use } from "react";
import { t } from "../../../components/types/t.js";
import type { Vec3 } from "../../../components/types/property-type.js";
import type { Pose } from "../../../world/wiring/wiring.js";
import type { Placer, PlacerMode } from "../../view-tools.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { Labelled } from "./labelled.js";
import { ValueField } from "./value-field.js";
import { ViewToolsContext } from "./view-tools-context.js";

const POSITION = t.vec3();
const ANGLE = t.double();
const MODES: readonly (readonly [PlacerMode, label: string, help: string])[] = [
  ["click", "Place", "The next click in the game puts it there"],
  ["move", "Move", "Drag its arrows in the game"],
  ["turn", "Turn", "Drag its ring in the game"],
];

/** Where an entity starts in its level. */
export function PoseForm({ node, pose }: { node: string; pose: Required<Pose> }): ReactNode {
  const { edits } = useSession();
  const { attempt } = useFrame();
  const placer = use(ViewToolsContext)?.placer;
  const change = (next: Pose): void => attempt(() => edits.changePose(node, next));
  const [x, y, z] = pose.position;
  return (
    <>
      <h3>Place, in metres and degrees</h3>
      {placer && <PlacerButtons placer={placer} onChange={change} />}
      <div className="labelled wide">
        <ValueField
          type={POSITION}
          value={{ x, y, z }}
          label="position"
          onChange={(value) => {
            const next = value as unknown as Vec3;
            change({ position: [next.x, next.y, next.z] });
          }}
        />
      </div>
      <div className="side-by-side">
        {(["yaw", "pitch"] as const).map((angle) => (
          <Labelled key={angle} name={angle} type={ANGLE}>
            <ValueField
              type={ANGLE}
              value={pose[angle]}
              label={angle}
              onChange={(value) => change({ [angle]: value })}
            />
          </Labelled>
        ))}
      </div>
    </>
  );
}

/** Says that a click is awaited. It stands at the top of the form, where it is seen. */
export function PlacingNote({ placer }: { placer: Placer }): ReactNode {
  return useStore(placer.mode) === "click" && <p className="form-note">Click in the game to put it there.</p>;
}

function PlacerButtons({ placer, onChange }: { placer: Placer; onChange: (pose: Pose) => void }): ReactNode {
  const mode = useStore(placer.mode);
  return (
    <div className="row button-row">
      {MODES.map(([each, label, help]) => (
        <button key={each} type="button" title={help} aria-pressed={each === mode} onClick={() => placer.setMode(each)}>
          {label}
        </button>
      ))}
      <button
        type="button"
        title="Put it at the camera, looking the same way"
        onClick={() => onChange(placer.cameraPose())}
      >
        At my eyes
      </button>
    </div>
  );
}
