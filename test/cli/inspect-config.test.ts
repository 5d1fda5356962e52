import { expect, test } from "vitest";
import { guff, temporaryFolder } from "../support/commands.js";

const cwd = temporaryFolder({
  "config.lua": 'video = { width = 800 }\nprint("hello")\ngame.lives = 3',
  "wrong.lua": "\nvideo.hieght = 600",
});

test("prints the settings in effect, and warnings apart", async () => {
  const { status, stdout, stderr } = await guff(["inspect", "config.lua", "--json"], { cwd });
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ video: { width: 800, vsync: true }, tickRate: 60, game: { lives: 3 } });
  expect(stderr).toBe("guff: warning: config.lua:2: hello\n");
  expect((await guff(["inspect", "config.lua"], { cwd })).stdout).toContain("video.width = 800\n");
});

test.each([
  ["wrong.lua", /^guff: wrong.lua:2: .*Did you mean "height"/],
  ["absent.lua", /^guff: absent.lua does not exist/],
])("%s fails", async (name, message) => {
  const outcome = await guff(["inspect", name, "--json"], { cwd });
  expect(outcome).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(message) });
});
