import { Cache, Scope } from "guff";
import { describe, expect, test, vi } from "vitest";

describe("Scope", () => {
  test("releases in reverse order, once, even when some throw", () => {
    const log = [];
    const scope = new Scope();
    const first = scope.own({ dispose: () => log.push("first") });
    scope.own(first);
    scope.defer(() => {
      throw new Error("one");
    });
    scope.own({ [Symbol.dispose]: () => log.push("second") });
    scope.defer(() => {
      throw new Error("two");
    });

    expect(() => scope.dispose()).toThrow("two; one");
    scope.dispose();
    expect(log).toEqual(["second", "first"]);
  });

  test("releases what arrives after its end", async () => {
    const scope = new Scope();
    const late = { dispose: vi.fn() };
    const adopting = scope.adopt(Promise.resolve(late));
    scope.dispose();
    await expect(adopting).rejects.toMatchObject({ code: "disposed" });
    expect(late.dispose).toHaveBeenCalledOnce();
    expect(scope.signal.aborted).toBe(true);
  });

  test("works with using, and ends its listeners and children", () => {
    const target = new EventTarget();
    const heard = vi.fn();
    let child;
    {
      using scope = new Scope();
      child = scope.child();
      child.listen(target, "ping", heard);
      target.dispatchEvent(new Event("ping"));
    }
    target.dispatchEvent(new Event("ping"));
    expect(heard).toHaveBeenCalledOnce();
    expect(child.disposed).toBe(true);
  });

  test("refuses what it could not release", () => {
    expect(() => new Scope().own(Promise.resolve())).toThrow(expect.objectContaining({ code: "bad-argument" }));
  });

  test("skips a cleanup that was cancelled", () => {
    const scope = new Scope();
    const cleanup = vi.fn();
    scope.defer(cleanup)();
    scope.dispose();
    expect(cleanup).not.toHaveBeenCalled();
  });
});

describe("Cache", () => {
  test("loads once for requests in flight, and releases with the last handle", async () => {
    const load = vi.fn(async (key) => ({ key }));
    const release = vi.fn();
    const cache = new Cache({ load, release });
    const [first, second] = await Promise.all([cache.acquire("a"), cache.acquire("a")]);
    expect(load).toHaveBeenCalledOnce();
    expect(first.value).toBe(second.value);

    first.dispose();
    first.dispose();
    expect(cache.references("a")).toBe(1);
    expect(release).not.toHaveBeenCalled();
    second.dispose();
    expect(release).toHaveBeenCalledExactlyOnceWith({ key: "a" });
    expect(cache.size).toBe(0);
  });

  test("forgets a failure", async () => {
    const load = vi.fn().mockRejectedValueOnce(new Error("offline")).mockResolvedValue(7);
    const cache = new Cache({ load });
    await expect(cache.acquire("a")).rejects.toThrow("offline");
    using handle = await cache.acquire("a");
    expect(handle.value).toBe(7);
  });

  test("when disposed, releases what is held and what is still loading, once each", async () => {
    const release = vi.fn();
    const cache = new Cache({ load: async (key) => key, release });
    const held = await cache.acquire("held");
    const loading = cache.acquire("loading");
    cache.dispose();
    await expect(loading).rejects.toMatchObject({ code: "disposed" });
    held.dispose();
    expect(release.mock.calls).toEqual([["held"], ["loading"]]);
  });
});
