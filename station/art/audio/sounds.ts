import { Random } from "guff";
import { Track } from "./track.js";
import { bell, clang, fading, hiss, swelling, sweep, thump } from "./voices.js";

function chime(notes: number[], gap: number, ring: number): Track {
  const track = new Track(notes.length * gap + 4 * ring);
  for (const [index, note] of notes.entries()) track.play(index * gap, 4 * ring, 1, bell(note, ring));
  return track;
}

/** Scatters bubbles over the first `seconds` of a track. A bubble rises in pitch as it bursts. */
function bubbling(track: Track, seconds: number, count: number, pitch: number): Track {
  const random = new Random(pitch);
  for (let bubble = 0; bubble < count; bubble++) {
    const start = pitch * random.float(0.6, 1.8);
    track.play(random.float(0, seconds), 0.12, random.float(0.1, 0.6), fading(0.025, sweep(start, 2 * start, 0.08)));
  }
  return track;
}

function valve(): Track {
  const track = new Track(1.3)
    .play(0, 0.8, 0.12, swelling(0.8, sweep(620, 900, 0.5, 2)))
    .play(0.4, 0.9, 0.2, swelling(0.9, hiss("steam", 3000)))
    .play(0.85, 0.45, 1, clang(190, 0.18));
  for (let tooth = 0; tooth < 8; tooth++) track.play(tooth * 0.1, 0.08, 0.5, clang(700 + 25 * tooth, 0.025));
  return track;
}

function pump(): Track {
  const track = new Track(1).drone(55, 0.15).drone(110, 0.12).drone(221, 0.05);
  for (const stroke of [0, 0.5]) {
    track.play(stroke, 0.3, 1, thump(60)).play(stroke, 0.3, 0.4, clang(170 + 40 * stroke, 0.1));
    track.play(stroke + 0.2, 0.28, 0.22, swelling(0.28, hiss(`stroke ${stroke}`, 1500)));
  }
  return track;
}

function hoist(): Track {
  const track = new Track(1).drone(73, 0.3).drone(147, 0.25).drone(294, 0.12).drone(586, 0.04);
  for (let link = 0; link < 6; link++) track.play(link / 6, 0.12, 0.3, clang(480 + 60 * (link % 2), 0.04));
  return track.bed(0.2, hiss("hoist", 400));
}

function robotHum(): Track {
  const track = new Track(1).drone(92, 0.5).drone(94, 0.3).drone(186, 0.2).drone(740, 0.03);
  return track.play(0, 0.5, 0.1, swelling(0.5, sweep(380, 720, 0.25, 1.5)));
}

function robotDie(): Track {
  return new Track(1.6)
    .play(0, 1.3, 0.5, fading(0.5, sweep(900, 40, 0.3, 2.5)))
    .play(0, 0.5, 0.7, fading(0.12, hiss("sparks", 2400)))
    .play(0.95, 0.4, 1, thump(50))
    .play(0.95, 0.6, 0.9, clang(150, 0.25))
    .play(1.2, 0.35, 0.4, clang(330, 0.12));
}

function shot(pitch: number, edge: number): Track {
  return new Track(0.4)
    .play(0, 0.4, 0.8, fading(0.08, sweep(pitch, pitch / 10, 0.05, edge)))
    .play(0, 0.25, 0.6, fading(0.04, hiss("shot", 2200)))
    .play(0, 0.3, 0.8, thump(65));
}

function door(): Track {
  return new Track(1)
    .play(0, 0.4, 0.8, clang(140, 0.12))
    .play(0, 0.6, 0.4, fading(0.18, hiss("seal", 2600)))
    .play(0.05, 0.95, 0.3, swelling(0.95, sweep(70, 115, 0.3, 2)))
    .play(0.05, 0.95, 0.3, swelling(0.95, hiss("rollers", 300)));
}

function groan(seconds: number): Track {
  return new Track(seconds)
    .play(0, 0.25, 1, thump(55))
    .play(0, 0.2, 0.5, fading(0.05, hiss("blow", 700)))
    .play(0, seconds, 0.7, fading(seconds / 4, sweep(210, 60, seconds / 2, 1.5)));
}

function alarm(): Track {
  const track = new Track(0.6);
  for (const start of [0, 0.18, 0.36]) track.play(start, 0.16, 1, sweep(400, 800 + 900 * start, 0.04, 1.2));
  return track;
}

function step(): Track {
  return new Track(0.16).play(0, 0.16, 0.7, thump(80)).play(0, 0.12, 0.6, fading(0.025, hiss("sole", 1000)));
}

function splash(): Track {
  return bubbling(new Track(0.8), 0.6, 16, 500).play(0, 0.8, 1, fading(0.16, hiss("splash", 1700, 1.3)));
}

/** Each sound, with the peak that sets it among the others. */
export function sounds(): Record<string, Track> {
  return {
    shot: shot(1900, 1).normalize(0.7),
    hit: new Track(0.3).play(0, 0.3, 1, clang(620, 0.1)).play(0, 0.1, 0.5, thump(140)).normalize(0.6),
    hurt: groan(0.35).normalize(0.8),
    death: groan(1.2).normalize(0.8),
    step: step().normalize(0.3),
    splash: splash().normalize(0.6),
    valve: valve().normalize(0.7),
    door: door().normalize(0.7),
    click: new Track(0.08).play(0, 0.08, 1, bell(86, 0.015)).normalize(0.35),
    key: chime([74, 81, 86, 90], 0.07, 0.18).normalize(0.55),
    heal: chime([69, 74, 78], 0.06, 0.1).normalize(0.5),
    objective: chime([81, 86], 0.13, 0.2).normalize(0.4),
    win: chime([62, 69, 74, 78, 81, 86], 0.14, 0.35).normalize(0.6),
    robot_alert: alarm().normalize(0.4),
    robot_shot: shot(950, 3).normalize(0.7),
    robot_die: robotDie().normalize(0.85),
    robot_hum: robotHum().normalize(0.3),
    water: bubbling(new Track(2), 2, 60, 260).bed(0.6, hiss("drain", 500)).normalize(0.6),
    pump: pump().normalize(0.55),
    hoist: hoist().normalize(0.45),
    hum: new Track(1.5).drone(50, 1).drone(100, 0.8).drone(151, 0.3).bed(0.5, hiss("air", 260)).normalize(0.25),
  };
}
