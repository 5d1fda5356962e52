import { type ReactNode, useEffect, useState } from "react";
import type { Runtime } from "../../game/runtime.js";
import type { RunningWorld } from "../../game/running-world.js";
import type { Load } from "./loads.js";
import { type CycleProfile, type Profile, Profiler } from "./profiler.js";

const REFRESH_MILLISECONDS = 1000;
/** Rows below this would show as nothing but noughts. */
const LEAST_MILLISECONDS = 0.005;

interface ProfilePaneProps {
  game: Runtime;
  running: RunningWorld | undefined;
  loads: readonly Load[];
}

/** The time of a tick and of a frame, what is drawn, and what is loading. It measures only while it is shown. */
export function ProfilePane({ game, running, loads }: ProfilePaneProps): ReactNode {
  const [profile, setProfile] = useState<Profile>();
  useEffect(() => {
    const profiler = new Profiler(game, running);
    const timer = setInterval(() => setProfile(profiler.take()), REFRESH_MILLISECONDS);
    return () => {
      clearInterval(timer);
      profiler.dispose();
    };
  }, [game, running]);
  const { render, programs } = game.screen!.renderer.info;

  return (
    <section className="profile-pane" aria-label="Profile">
      <Times title="A tick" profile={profile?.tick} />
      <Times title="A frame, without its ticks" profile={profile?.frame} />
      <h3>The last frame</h3>
      <Row name="draws">{render.calls}</Row>
      <Row name="triangles">{render.triangles.toLocaleString("en")}</Row>
      <Row name="shader programs">{programs?.length ?? 0}</Row>
      <h3>Loading</h3>
      {loads.length === 0 && <p className="muted">No file has been read since the editor opened.</p>}
      {loads.toReversed().map((load, index) => (
        <Row key={index} name={load.path}>
          {describeLoad(load)}
        </Row>
      ))}
    </section>
  );
}

function Times({ title, profile }: { title: string; profile: CycleProfile | undefined }): ReactNode {
  const rows = profile?.rows.filter(({ milliseconds }) => milliseconds >= LEAST_MILLISECONDS) ?? [];
  return (
    <div role="group" aria-label={title}>
      <h3>{title}</h3>
      {profile?.perSecond ? (
        <Row name={<b>{Math.round(profile.perSecond)} a second</b>}>
          <b>{profile.milliseconds.toFixed(2)} ms</b>
        </Row>
      ) : (
        <p className="muted">{profile ? "None has run in the last second." : "Measuring…"}</p>
      )}
      {rows.map(({ name, milliseconds }) => (
        <Row key={name} name={name} share={milliseconds / profile!.milliseconds}>
          {milliseconds.toFixed(2)} ms
        </Row>
      ))}
    </div>
  );
}

function Row({ name, share = 0, children }: { name: ReactNode; share?: number; children: ReactNode }): ReactNode {
  return (
    <div className="profile-row" style={{ backgroundSize: `${100 * share}%` }}>
      <span>{name}</span>
      <span className="mono">{children}</span>
    </div>
  );
}

function describeLoad({ began, milliseconds, bytes }: Load): string {
  if (milliseconds === undefined) return `loading, ${((performance.now() - began) / 1000).toFixed(1)} s`;
  return bytes === undefined ? "failed" : `${Math.ceil(bytes / 1000)} kB, ${Math.round(milliseconds)} ms`;
}
